//! Sconce's automation: each task installs what it lacks, then does its job.

mod bench;
mod cargo;
mod dist;
mod install;
mod lint;
mod play;
mod process;
mod registers;
mod shaders;
mod test;

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

const USAGE: &str = "\
usage: cargo xtask TASK

  play [ARGS]                  build and run the game; with no display, render its first view to a PNG
  test [ARGS]                  run `cargo test ARGS` under the Vulkan validation layer, then the captures
  capture [--bless] [NAME...]  compare the views of captures/views.toml with their stored pictures
  lint                         check formatting, clippy's and rustdoc's warnings, and the dependencies' licences
  bench [--size WxH] [NAME...] time fixed views, a demo and stress scenes; `--list` names them
  registers                    compile every pipeline for AMD's RDNA 2, and print its registers and spills
  compile-shaders [--watch]    compile shaders/ to renderer/spirv/, once or whenever a file is saved
  dist [--target TRIPLE]       build the archives for players and for servers, in target/dist/
  content [START...]           make the generated files of game/data/, or those whose names start so
";

/// The exit status of a wrong call.
const WRONG_CALL: u8 = 2;

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1);
    let task = args.next().unwrap_or_default();
    let args: Vec<OsString> = args.collect();
    let outcome = match task.to_str() {
        Some("play") => play::play(&args),
        Some("test") => test::test(&args),
        Some("capture") => test::capture(&args),
        Some("lint") if args.is_empty() => lint::lint(),
        Some("bench") => bench::bench(&args),
        Some("registers") if args.is_empty() => registers::report(),
        Some("compile-shaders") => shaders::compile(&args),
        Some("dist") => dist::dist(&args),
        Some("content") => process::run(cargo::command("run").args(["--package", "xtask-content", "--"]).args(&args)),
        Some("help" | "--help" | "-h") => io::stdout().write_all(USAGE.as_bytes()).map_err(Into::into),
        _ => {
            eprint!("{USAGE}");
            return ExitCode::from(WRONG_CALL);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
