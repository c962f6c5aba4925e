//! Tells the crate which compiler is building it, for its fingerprint.

use std::env;
use std::error::Error;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let version = String::from_utf8(Command::new(env::var("RUSTC")?).arg("--version").output()?.stdout)?;
    println!("cargo::rustc-env=SCONCE_COMPILER={} for {}", version.trim(), env::var("TARGET")?);
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
