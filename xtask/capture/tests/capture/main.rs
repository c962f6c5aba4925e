//! The comparison as a user runs it, with a renderer that hands back pictures made here.
#![cfg(unix)]

use std::{fs, path::PathBuf, process::Command};

use image::{Rgb, Rgb32FImage};
use tempfile::TempDir;

const VIEWS: &str = "[room]\nrender = 'room.exr'\nexposure = 2.0\ntolerance = { mean = 0.02, tile = 0.1 }";

struct Captures(TempDir);

impl Captures {
    /// One view, of a chequered wall, with its picture stored.
    fn blessed() -> Self {
        let captures = Self(tempfile::tempdir().unwrap());
        fs::write(captures.path("views.toml"), VIEWS).unwrap();
        captures.light(|_, _| 1.0);
        captures.run(&["--bless"]).unwrap();
        captures
    }

    /// Sets what the renderer draws: the wall, times `gain` at each pixel.
    fn light(&self, gain: impl Fn(u32, u32) -> f32) {
        let wall = |x: u32, y: u32| if (x / 8 + y / 8).is_multiple_of(2) { [0.3, 0.2, 0.1] } else { [0.1, 0.2, 0.3] };
        let radiance = Rgb32FImage::from_fn(128, 72, |x, y| Rgb(wall(x, y).map(|value| value * gain(x, y))));
        radiance.save(self.path("room.exr")).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What the tool printed, as an error if it failed.
    fn run(&self, args: &[&str]) -> Result<String, String> {
        let mut capture = Command::new(env!("CARGO_BIN_EXE_xtask-capture"));
        capture.arg("--sconce").arg(fs::canonicalize("tests/capture/stand-in.sh").unwrap());
        capture.arg("--captures").arg(self.0.path()).arg("--out").arg(self.path("out"));
        let output = capture.args(args).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        match output.status.code() {
            Some(0) => Ok(text),
            Some(1) => Err(text),
            _ => panic!("{}: {text}", output.status),
        }
    }
}

#[test]
fn faint_noise_passes() {
    let captures = Captures::blessed();
    captures.light(|x, y| if (x + y).is_multiple_of(2) { 1.02 } else { 0.98 });
    assert!(captures.run(&[]).unwrap().contains("1 passed, 0 failed"));
}

#[test]
fn a_picture_five_percent_too_dark_fails_with_evidence_until_it_is_blessed() {
    let captures = Captures::blessed();
    captures.light(|_, _| 0.95);
    let report = captures.run(&[]).unwrap_err();
    let [old, new, difference] = ["old", "new", "difference"].map(|kind| {
        let path = captures.path(&format!("out/room.{kind}.png"));
        assert!(report.contains(path.to_str().unwrap()), "{report}");
        image::open(path).unwrap()
    });
    assert!(old == image::open(captures.path("room.png")).unwrap() && new != old && difference != new);

    captures.run(&["--bless", "room"]).unwrap();
    captures.run(&[]).unwrap();
    assert!(!captures.path("out/room.difference.png").exists());
}

#[test]
fn a_fault_too_small_for_the_mean_fails_by_its_tile() {
    let captures = Captures::blessed();
    captures.light(|x, y| if (60..68).contains(&x) && (28..36).contains(&y) { 0.3 } else { 1.0 });
    assert!(captures.run(&[]).unwrap_err().contains("FAILED: mean 0.00"));
}

#[test]
fn a_render_with_a_nan_cannot_be_blessed() {
    let captures = Captures::blessed();
    captures.light(|x, y| if (x, y) == (3, 3) { f32::NAN } else { 1.0 });
    assert!(captures.run(&["--bless"]).unwrap_err().contains("NaN"));
}

#[test]
fn a_stored_picture_that_is_missing_or_of_another_size_fails() {
    let captures = Captures::blessed();
    image::RgbImage::new(4, 4).save(captures.path("room.png")).unwrap();
    assert!(captures.run(&[]).unwrap_err().contains("room.png is 4x4, and the view is 128x72"));
    fs::remove_file(captures.path("room.png")).unwrap();
    assert!(captures.run(&[]).unwrap_err().contains("--bless room"));
}

#[test]
fn a_failed_render_fails_its_view() {
    let captures = Captures::blessed();
    fs::remove_file(captures.path("room.exr")).unwrap();
    assert!(captures.run(&[]).unwrap_err().contains("`sconce render room.exr` failed"));
}

#[test]
fn a_list_saved_on_windows_reads_the_same() {
    let captures = Captures::blessed();
    fs::write(captures.path("views.toml"), format!("\u{feff}{}", VIEWS.replace('\n', "\r\n"))).unwrap();
    assert!(captures.run(&[]).unwrap().contains("1 passed, 0 failed"));
}

#[test]
fn mistakes_in_the_list_or_the_call_are_named() {
    let captures = Captures::blessed();
    assert!(captures.run(&["hall"]).unwrap_err().contains(r#"no view "hall", only ["room"]"#));
    for (list, cause) in [
        (String::new(), "lists no view"),
        (VIEWS.replace("exposure", "exposur"), "unknown field `exposur`"),
        (VIEWS.replace("2.0", "0.0"), "must be above 0"),
        (VIEWS.replace("[room]", "['../room']"), "only letters"),
    ] {
        fs::write(captures.path("views.toml"), list).unwrap();
        let message = captures.run(&[]).unwrap_err();
        assert!(message.contains("views.toml") && message.contains(cause), "{message}");
    }
}
