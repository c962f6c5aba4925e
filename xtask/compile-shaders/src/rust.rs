//! Writes what was reflected as Rust: a struct for each shared struct, and one for each program's arguments.

use std::collections::BTreeMap;
use std::fmt::{Result, Write};

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use crate::compile::Stage;
use crate::program::{HIT_FOLDER, Program};
use crate::reflect::{Binding, Struct, Structs};
use crate::sources::Sources;

/// The file whose `const uint`s are shared.
const SHARED: &str = "lib/shared.glsl";

pub fn generate(
    programs: &BTreeMap<&str, Program>,
    stages: &[&Stage],
    structs: &Structs,
    sources: &Sources,
) -> anyhow::Result<String> {
    let mut out =
        String::from("// Written by `cargo xtask compile-shaders` from the GLSL, which has the comments.\n\n");
    for (name, value) in shared_constants(sources) {
        writeln!(out, "pub const {name}: u32 = {value};")?;
    }
    writeln!(out)?;
    for stage in stages.iter().filter(|stage| stage.name.starts_with(HIT_FOLDER)) {
        writeln!(out, "pub const {}: ShaderStage = {};", stage.name.to_shouty_snake_case(), embed(stage))?;
    }
    for (name, shared) in structs {
        write_struct(&mut out, name, shared)?;
    }
    for (name, program) in programs {
        write_program(&mut out, name, program)?;
    }
    writeln!(out, "\npub const PROGRAMS: &[&Program] = &[")?;
    for (name, _) in programs.iter().filter(|(_, program)| !program.test_only) {
        writeln!(out, "    {}::PROGRAM,", name.to_upper_camel_case())?;
    }
    writeln!(out, "];")?;
    Ok(out)
}

/// Names and values. SPIR-V does not keep the names of constants, so these come from the text.
pub fn shared_constants(sources: &Sources) -> impl Iterator<Item = (&str, &str)> {
    let lines = sources.get(SHARED).into_iter().flat_map(|text| text.lines());
    lines.filter_map(|line| line.strip_prefix("const uint ")?.split_once("u;")?.0.split_once(" = "))
}

fn embed(stage: &Stage) -> String {
    format!("ShaderStage {{ kind: Kind::{}, spirv: include_bytes!(\"../../spirv/{}.spv\") }}", stage.flag, stage.name)
}

fn cfg(test_only: bool) -> &'static str {
    if test_only { "#[cfg(test)]\n" } else { "" }
}

/// Deriving `Pod` refuses any padding on Rust's side, and reflection refused any on GLSL's: so the layouts agree.
fn write_struct(out: &mut String, name: &str, shared: &Struct) -> Result {
    writeln!(out, "\n{}#[repr(C)]", cfg(shared.test_only))?;
    writeln!(out, "#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]")?;
    writeln!(out, "pub struct {name} {{")?;
    for field in &shared.fields {
        writeln!(out, "    pub {}: {},", field.name, field.rust_type)?;
    }
    writeln!(out, "}}")
}

/// A binding's type as an argument, the `Arguments` method that takes it, and its `vk::DescriptorType`.
fn describe(binding: Binding) -> [&'static str; 3] {
    match binding {
        Binding::ReadImage => ["Image", "read", "STORAGE_IMAGE"],
        Binding::WriteImage => ["Image", "write", "STORAGE_IMAGE"],
        Binding::SampledImage => ["Image", "read", "COMBINED_IMAGE_SAMPLER"],
        Binding::Uniform => ["Staged", "uniform", "UNIFORM_BUFFER"],
        Binding::Tlas => ["Accel", "tlas", "ACCELERATION_STRUCTURE_KHR"],
    }
}

fn write_program(out: &mut String, name: &str, program: &Program) -> Result {
    let (type_name, cfg, interface) = (name.to_upper_camel_case(), cfg(program.test_only), &program.interface);
    let bindings = || interface.bindings.iter().map(|(number, (name, binding))| (number, name, describe(*binding)));
    let (declared, elided) = if interface.bindings.is_empty() { ("", "") } else { ("<'a>", "<'_>") };

    writeln!(out, "\n{cfg}pub struct {type_name}{declared} {{")?;
    for (_, name, [rust_type, ..]) in bindings() {
        writeln!(out, "    pub {name}: &'a {rust_type},")?;
    }
    for field in &interface.constants {
        writeln!(out, "    pub {}: {},", field.name, field.rust_type)?;
    }
    writeln!(out, "}}\n\n{cfg}impl Pass for {type_name}{elided} {{")?;
    writeln!(out, "    const PROGRAM: &'static Program = &Program {{\n        name: {name:?},\n        stages: &[")?;
    for stage in &program.stages {
        writeln!(out, "            {},", embed(stage))?;
    }
    writeln!(out, "        ],\n        bindings: &[")?;
    for (number, _, [.., descriptor]) in bindings() {
        writeln!(out, "            ({number}, Descriptor::{descriptor}),")?;
    }
    let constant_bytes = interface.constants.last().map_or(0, |last| last.offset + last.size);
    writeln!(out, "        ],\n        constant_bytes: {constant_bytes},")?;
    writeln!(out, "        workgroup: {:?},\n    }};\n", interface.workgroup)?;

    writeln!(out, "    fn bind(&self, arguments: &mut Arguments) {{")?;
    for (number, name, [_, method, _]) in bindings() {
        writeln!(out, "        arguments.{method}({number}, self.{name});")?;
    }
    for field in &interface.constants {
        writeln!(out, "        arguments.constant({}, &self.{});", field.offset, field.name)?;
    }
    writeln!(out, "    }}\n}}")
}
