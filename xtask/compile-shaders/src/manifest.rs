//! The list by which a running renderer tells which shaders are new, and whether it can still run them.
//! renderer/src/gpu/reload.rs reads it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64;

use crate::SHADERS;
use crate::compile::Stage;
use crate::program::{HIT_FOLDER, Program};
use crate::reflect::{Interface, Structs};
use crate::rust;
use crate::sources::Sources;

pub const FILE: &str = "manifest.txt";
const FORMAT: &str = "Sconce SPIR-V manifest 1";

/// A hash of each thing that Rust is compiled against, then one of each file. What only tests use is left out.
pub fn generate(
    programs: &BTreeMap<&str, Program>,
    stages: &[&Stage],
    structs: &Structs,
    sources: &Sources,
) -> Result<String> {
    let mut out = format!("{FORMAT}\n");
    let mut add = |what: &str, name: &str, bytes: &[u8]| out += &format!("{:016x} {what} {name}\n", xxh3_64(bytes));
    for (name, value) in rust::shared_constants(sources) {
        add("constant", name, value.as_bytes());
    }
    for (name, shared) in structs.iter().filter(|(_, shared)| !shared.test_only) {
        add("struct", name, format!("{:?}", shared.fields).as_bytes());
    }
    let programs = || programs.iter().filter(|(_, program)| !program.test_only);
    for (name, program) in programs() {
        let kinds: Vec<_> = program.stages.iter().map(|stage| stage.flag).collect();
        add("interface of", name, format!("{kinds:?} {:?}", program.interface).as_bytes());
    }
    let hit_stages = || stages.iter().filter(|stage| stage.name.starts_with(HIT_FOLDER));
    for stage in hit_stages() {
        let mut interface = Interface::default();
        let reflected = interface.add(&stage.annotated, &mut Structs::default(), false);
        reflected.with_context(|| format!("{SHADERS}/{}", stage.name))?;
        add("interface of", &stage.name, format!("{interface:?}").as_bytes());
    }
    for stage in programs().flat_map(|(_, program)| &program.stages).chain(hit_stages()) {
        add("file", &stage.name, &stage.optimized);
    }
    Ok(out)
}
