//! Groups shader files into the programs that passes run.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::SHADERS;
use crate::compile::Stage;
use crate::reflect::{Interface, Structs};

/// The folder whose hit and miss shaders every ray-tracing program shares.
pub const HIT_FOLDER: &str = "hit/";
/// The folder of programs that only tests run.
const TEST_FOLDER: &str = "tests/";

/// The files that differ only in their extension, and what they need to run.
#[derive(Default)]
pub struct Program<'a> {
    pub stages: Vec<&'a Stage>,
    pub interface: Interface,
    pub test_only: bool,
}

impl<'a> Program<'a> {
    /// The programs, by their path without an extension.
    pub fn group(stages: &[&'a Stage], structs: &mut Structs) -> Result<BTreeMap<&'a str, Self>> {
        let mut programs = BTreeMap::<_, Self>::new();
        let mut stages: Vec<_> = stages.iter().copied().filter(|stage| !stage.name.starts_with(HIT_FOLDER)).collect();
        // A struct is for tests only if it is first met in one.
        stages.sort_by_key(|stage| stage.name.starts_with(TEST_FOLDER));
        for stage in stages {
            let program = programs.entry(stage.name.rsplit_once('.').map_or("", |(stem, _)| stem)).or_default();
            program.stages.push(stage);
            program.test_only = stage.name.starts_with(TEST_FOLDER);
            let reflected = program.interface.add(&stage.annotated, structs, program.test_only);
            reflected.with_context(|| format!("{SHADERS}/{}", stage.name))?;
        }
        Ok(programs)
    }
}
