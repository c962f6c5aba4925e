//! Renders the listed views and compares each with its stored picture. `cargo xtask capture` runs it.

mod difference;
mod picture;
mod showcase;
mod views;

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use image::RgbImage;

use crate::{difference::Difference, views::View};

/// Compares the views of captures/views.toml with their stored pictures, by FLIP.
#[derive(Parser)]
#[command(bin_name = "cargo xtask capture")]
struct Args {
    /// The views to render; all of them if none is named
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Store the new pictures instead of comparing them
    #[arg(long)]
    bless: bool,
    /// Make the README's pictures instead, from the scripts in captures/showcase/
    #[arg(long, conflicts_with = "bless")]
    showcase: bool,
    /// The program that renders
    #[arg(long, hide = true)]
    sconce: PathBuf,
    /// The folder of views.toml and the stored pictures
    #[arg(long, hide = true)]
    captures: PathBuf,
    /// The folder for the pictures of failures
    #[arg(long, hide = true)]
    out: PathBuf,
}

fn main() -> ExitCode {
    match capture_all(&Args::parse()) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Returns how many views failed.
fn capture_all(args: &Args) -> Result<usize> {
    if args.showcase {
        return showcase::make(&args.names, &args.sconce, &args.captures).map(|()| 0);
    }
    let views = views::read(&args.captures.join("views.toml"), &args.names)?;
    let mut failed = 0;
    for view in &views {
        let start = Instant::now();
        match capture(view, args) {
            Ok(verdict) => println!("{:<20} {verdict} in {:.1} s", view.name, start.elapsed().as_secs_f32()),
            Err(error) => {
                println!("{:<20} FAILED: {error:#}", view.name);
                failed += 1;
            }
        }
    }
    println!("captures: {} passed, {failed} failed", views.len() - failed);
    Ok(failed)
}

fn capture(view: &View, args: &Args) -> Result<String> {
    let stored = args.captures.join(format!("{}.png", view.name));
    let evidence = ["old", "new", "difference"].map(|kind| args.out.join(format!("{}.{kind}.png", view.name)));
    for stale in evidence.iter().filter(|path| path.exists()) {
        fs::remove_file(stale).with_context(|| format!("cannot remove {}", stale.display()))?;
    }
    let new = picture::render(view, &args.sconce, &args.captures)?;
    if args.bless {
        picture::save(&new, &stored)?;
        return Ok("blessed".to_owned());
    }

    let accept = format!("`cargo xtask capture --bless {}` accepts the new picture", view.name);
    let old = match load_stored(&stored, &new) {
        Ok(old) => old,
        Err(error) => {
            picture::save(&new, &evidence[1])?;
            bail!("{error:#}\n    {}\n    {accept}", evidence[1].display());
        }
    };
    let difference = Difference::between(&old, &new);
    let (mean, tile, limit) = (difference.mean(), difference.worst_tile(), view.tolerance);
    let scores = format!("mean {mean:.4} of {}, worst tile {tile:.4} of {}", limit.mean, limit.tile);
    if mean <= limit.mean && tile <= limit.tile {
        return Ok(format!("ok: {scores}"));
    }
    for (image, path) in [old, new, difference.heat_map()].iter().zip(&evidence) {
        picture::save(image, path)?;
    }
    let paths: String = evidence.iter().map(|path| format!("\n    {}", path.display())).collect();
    bail!("{scores}{paths}\n    {accept}")
}

/// Reads the stored picture that `new` is to be compared with.
fn load_stored(path: &Path, new: &RgbImage) -> Result<RgbImage> {
    let old = image::open(path).with_context(|| format!("cannot read {}", path.display()))?.into_rgb8();
    let [old_size, new_size] = [&old, new].map(|image| format!("{}x{}", image.width(), image.height()));
    ensure!(old_size == new_size, "{} is {old_size}, and the view is {new_size}", path.display());
    Ok(old)
}
