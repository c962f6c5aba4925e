//! `cargo xtask bench`: the figures of docs/performance.md.

mod cases;
mod rig;
mod stress;

use std::ffi::OsString;

use anyhow::{Context, Result, bail};

use self::{cases::CASES, rig::Rig};

/// Runs the cases that `args` name, or all.
pub fn bench(args: &[OsString]) -> Result<()> {
    let (mut size, mut wanted) = ([640, 360], Vec::new());
    let mut args = args.iter().map(|arg| arg.to_string_lossy().into_owned());
    while let Some(arg) = args.next() {
        match (arg.as_str(), CASES.iter().find(|case| case.name == arg)) {
            (_, Some(case)) => wanted.push(case),
            ("--size", _) => {
                size = args.next().as_deref().and_then(parse_size).context("--size takes a size like 1920x1080")?
            }
            ("--list" | "--help" | "-h", _) => {
                CASES.iter().for_each(|case| println!("{:11}{}", case.name, case.about));
                println!("\nThose of city and wizs need SCONCE_SHARED: see docs/performance.md.");
                return Ok(());
            }
            _ => bail!("{arg:?} is neither --size nor a benchmark; `cargo xtask bench --list` names them"),
        }
    }
    if wanted.is_empty() {
        wanted.extend(CASES);
    }
    let rig = Rig::new(size)?;
    for case in wanted {
        println!("\n== {}: {}", case.name, case.about);
        (case.run)(&rig)?;
    }
    Ok(())
}

fn parse_size(text: &str) -> Option<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X'])?;
    Some([width.parse().ok()?, height.parse().ok()?])
}
