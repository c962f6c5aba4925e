//! The tasks as a user runs them, on a pretend machine whose programs are scripts that log their calls.

use std::{
    fs,
    os::unix::fs::symlink,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixture;

/// Each program of the machine is a link to this script, and is steered by files in `$HOME`.
const STAND_IN: &str = "xtask/tests/xtask/stand-in.sh";

struct Machine(TempDir);

impl Machine {
    /// A machine with no GPU and no display. It has the Vulkan loader, what builds the game, and `programs`.
    fn with(programs: &[&str]) -> Self {
        let files = ["bin/libvulkan.so.1", "bin/libasound.so", "bin/libudev.so", "calls"];
        let machine = Self(fixture::tree(&files.map(|file| (file, ""))));
        for program in ["cargo", "pkg-config", "sconce", "xtask-capture", "id"].iter().chain(programs) {
            symlink(fixture::repository().join(STAND_IN), machine.path("bin").join(program)).unwrap();
        }
        machine
    }

    /// Adds what `test` needs from the system, apart from programs.
    fn with_x11(self) -> Self {
        let libraries = ["X11.so.6", "X11-xcb.so.1", "Xcursor.so.1", "Xi.so.6", "xcb.so.1"];
        for library in libraries.into_iter().chain(["xkbcommon.so.0", "xkbcommon-x11.so.0"]) {
            self.set(&format!("bin/lib{library}"));
        }
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn set(&self, flag: &str) {
        fs::write(self.path(flag), "").unwrap();
    }

    fn xtask(&self, args: &str) -> Output {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.env_clear().env("CARGO_MANIFEST_DIR", fixture::repository().join("xtask"));
        xtask.env("HOME", self.0.path()).env("PATH", self.path("bin")).env("LD_LIBRARY_PATH", self.path("bin"));
        xtask.args(args.split(' ')).output().unwrap()
    }

    /// Runs a task that must succeed, and returns what it printed.
    fn succeed(&self, args: &str) -> String {
        let output = self.xtask(args);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{text}");
        text
    }

    /// Runs a task that must fail, and returns its message.
    fn fail(&self, args: &str) -> String {
        let output = self.xtask(args);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    }

    fn calls(&self, start: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap();
        calls.lines().filter(|call| call.starts_with(start)).map(String::from).collect()
    }
}

#[test]
fn lavapipe_is_installed_once_and_recorded_for_the_game() {
    let machine = Machine::with(&["micromamba"]);
    assert!(machine.succeed("play").contains("Installing mesa-lavapipe"));
    assert!(!machine.succeed("play").contains("Installing"));
    assert_eq!(machine.calls("micromamba").len(), 1);

    let tools = machine.path(".cache/sconce/tools");
    let record: Value = serde_json::from_slice(&fs::read(tools.join("vulkan.json")).unwrap()).unwrap();
    let driver = tools.join("lavapipe/share/vulkan/icd.d/lvp_icd.json");
    assert_eq!(record, json!({ "version": 1, "driver": driver, "library_dirs": [tools.join("lavapipe/lib")] }));
}

#[test]
fn a_machine_with_a_gpu_gets_no_lavapipe() {
    let machine = Machine::with(&["micromamba"]);
    machine.set("has-gpu");
    assert!(!machine.succeed("play").contains("Installing"));
    assert_eq!(machine.calls("micromamba"), [""; 0]);
}

#[test]
fn an_interrupted_install_is_done_again_in_an_empty_folder() {
    let machine = Machine::with(&["micromamba"]);
    machine.set("interrupt");
    assert!(machine.fail("play").contains("cannot install mesa-lavapipe"));
    let (record, remnant) = (".cache/sconce/tools/vulkan.json", ".cache/sconce/tools/lavapipe/remnant");
    assert!(!machine.path(record).exists() && machine.path(remnant).exists());

    fs::remove_file(machine.path("interrupt")).unwrap();
    machine.succeed("play");
    assert!(machine.path(record).exists() && !machine.path(remnant).exists());
}

#[test]
fn with_no_display_play_renders_the_level_that_the_game_starts_in() {
    let machine = Machine::with(&[]);
    machine.set("has-gpu");
    assert!(machine.succeed("play").contains(machine.path("first-view.png").to_str().unwrap()));
    let level = machine.calls("sconce render")[0].split(' ').nth(2).unwrap().to_owned();
    let data = fs::read_to_string(fixture::repository().join("game/data/src/lib.rs")).unwrap();
    assert!(data.contains(&format!("START_LEVEL: &str = {level:?}")), "the game does not start in {level}");
}

#[test]
fn with_no_display_play_renders_a_named_level_and_passes_other_calls_through() {
    let machine = Machine::with(&[]);
    machine.set("has-gpu");
    machine.succeed("play --data mod city");
    assert_eq!(machine.calls("sconce render city --data mod --mode realtime").len(), 1);
    for args in ["city --headless +quit", "bench city"] {
        machine.succeed(&format!("play {args}"));
        assert_eq!(machine.calls("sconce").last().unwrap(), &format!("sconce {args}"));
    }
}

#[test]
fn tests_and_then_captures_run_under_the_validation_layer() {
    let machine = Machine::with(&["micromamba", "c++", "Xvfb", "xdotool", "initdb"]).with_x11();
    machine.succeed("test --no-fail-fast");
    let validated = machine.calls("validated");
    assert_eq!(validated[0], "validated cargo test --workspace --no-fail-fast");
    assert!(validated[1].starts_with("validated xtask-capture"));

    machine.set("tests-fail");
    assert!(machine.fail("test").contains("`cargo test --workspace` failed"));
}

#[test]
fn root_installs_just_the_missing_system_packages() {
    let machine = Machine::with(&["micromamba", "apt-get", "env", "c++", "initdb"]).with_x11();
    machine.set("is-root");
    assert!(machine.succeed("test").contains("Installing system packages with apt-get: xvfb xdotool"));
    assert!(machine.calls("env").last().unwrap().ends_with("install --yes --no-install-recommends xvfb xdotool"));
}

#[test]
fn without_root_or_sudo_the_user_is_given_the_command() {
    let machine = Machine::with(&["apt-get", "c++", "initdb"]).with_x11();
    assert!(machine.fail("test").contains("apt-get install --no-install-recommends xvfb xdotool"));
    assert_eq!(machine.calls("apt-get"), [""; 0]);
}

#[test]
fn each_task_that_builds_the_game_asks_for_what_links_it() {
    let machine = Machine::with(&[]);
    fs::remove_file(machine.path("bin/pkg-config")).unwrap();
    for task in ["play", "test", "capture", "lint"] {
        assert!(machine.fail(task).contains("pkg-config (in Debian: pkg-config)"), "{task}");
    }
    assert_eq!(machine.calls("cargo"), [""; 0]);
}

#[test]
fn another_distribution_is_told_what_to_install() {
    let machine = Machine::with(&[]).with_x11();
    assert!(machine.fail("test").contains("Xvfb (in Debian: xvfb)"));
    assert!(machine.fail("play").contains("install lavapipe from Mesa 24.1"));
}

#[test]
fn an_unknown_task_is_a_wrong_call() {
    let output = Machine::with(&[]).xtask("dance");
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"usage: cargo xtask"));
}
