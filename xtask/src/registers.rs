//! `cargo xtask registers`: what AMD's compiler makes of every pipeline, with no AMD card.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    cargo::Programs,
    install::{radv, system},
    process,
};

/// The Radeon RX 6800 and 6900.
const RDNA_2: &str = "navi21";
const SPILLED: &str = "Spilled VGPRs";
/// RADV's names for the figures worth watching.
const COLUMNS: [&str; 6] = ["VGPRs", SPILLED, "Spilled SGPRs", "Scratch size", "Subgroups per SIMD", "Instructions"];

/// Prints a table for each way of tracing, and fails if any shader spills vector registers.
pub fn report() -> Result<()> {
    system::require(&[&[system::VULKAN_LOADER], system::GAME_BUILD].concat())?;
    // The shaders are the same in any build, so this is the one that the tests have made.
    let programs = Programs::build(&["--workspace", "--all-targets"])?;
    let environment = radv::posing_as(RDNA_2)?;
    let (mut shown, mut spilling) = (Vec::new(), Vec::new());
    for (heading, ray_queries) in [("With ray queries", "1"), ("Where the ray-tracing pipeline differs", "0")] {
        let mut doctor = Command::new(programs.path("sconce")?);
        doctor.args(["doctor", "--shaders"]).envs(environment.clone()).env("SCONCE_RAY_QUERIES", ray_queries);
        let shaders: Vec<Value> = serde_json::from_str(&process::read(doctor.env_remove("SCONCE_VALIDATE"))?)?;
        println!("\n{heading}\n{:48}{}", "", COLUMNS.join("  "));
        for shader in shaders.iter().filter(|shader| !shown.contains(*shader)) {
            let name = ["pass", "shader"].map(|key| shader[key].as_str().unwrap_or_default()).join(": ");
            let figure =
                |column: &str| shader["figures"][column].as_f64().with_context(|| format!("RADV gave no {column:?}"));
            let cells = COLUMNS.iter().map(|column| Ok(format!("{:1$}", figure(column)?, column.len())));
            println!("{name:48}{}", cells.collect::<Result<Vec<_>>>()?.join("  "));
            spilling.extend((figure(SPILLED)? > 0.0).then_some(name));
        }
        shown = shaders;
    }
    ensure!(spilling.is_empty(), "these spill vector registers: {}", spilling.join(", "));
    Ok(())
}
