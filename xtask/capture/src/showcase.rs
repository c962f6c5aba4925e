//! The README's pictures. Each is the game as it stands at the end of a console script, HUD and all.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::picture;

const SIZE: &str = "960x540";

/// Plays each script of `captures/showcase/` that is among `names`, or all of them, and writes `docs/pictures/NAME.jpg`.
pub fn make(names: &[String], sconce: &Path, captures: &Path) -> Result<()> {
    let folder = captures.join("showcase");
    let files = fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let stem = |file: fs::DirEntry| Some(file.file_name().to_str()?.strip_suffix(".cfg")?.to_owned());
    let known: Vec<_> = files.flatten().filter_map(stem).collect();
    for name in if names.is_empty() { &known } else { names } {
        ensure!(known.contains(name), "there is no picture {name:?}, only {known:?}");
        let script = fs::read_to_string(folder.join(format!("{name}.cfg")))?;
        let path = captures.join(format!("../docs/pictures/{name}.jpg"));
        picture::save(&play(&script, sconce).with_context(|| format!("{name}.cfg"))?, &path)?;
        println!("wrote docs/pictures/{name}.jpg");
    }
    Ok(())
}

/// In a folder of its own, so that nobody's settings count.
fn play(script: &str, sconce: &Path) -> Result<image::RgbImage> {
    let home = tempfile::tempdir()?;
    fs::write(home.path().join("play.cfg"), format!("{script}\nscreenshot view.png\n"))?;
    let mut command = Command::new(std::path::absolute(sconce)?);
    command.current_dir(home.path()).env("SCONCE_HOME", home.path());
    command.args(["--headless", "--exec", "play.cfg", "--size", SIZE, "--scale", "1"]);
    let output = command.output().with_context(|| format!("cannot start {}", sconce.display()))?;
    ensure!(
        output.status.success(),
        "the game failed ({})\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(image::open(home.path().join("view.png"))?.into_rgb8())
}
