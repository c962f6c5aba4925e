//! What a panic leaves behind, and where the program keeps its files.

use std::fs;

use crate::sandbox::{Run, Sandbox};

#[test]
fn a_panic_leaves_a_log_and_says_where() {
    let sandbox = Sandbox::new();
    sandbox.play("maps/yard.map", "crash").fails(1, &["developer 1"]);
    let run = sandbox.play("maps/yard.map", "echo last words; developer 1; crash").fails(101, &["has crashed"]);
    let path = run.stderr().trim().rsplit_once("is in ").unwrap().1;
    let log = fs::read_to_string(path).unwrap();
    for words in ["Built by: rustc", "the console asked for it", "developing.rs", "   0: ", "last words"] {
        assert!(log.contains(words), "{words:?} is not in:\n{log}");
    }
    let doctor = Run::of(&mut sandbox.command("doctor --device none"));
    assert!(doctor.stdout().contains(&format!("Last crash: {path}")));
}

#[test]
fn with_nowhere_to_write_a_panic_prints_its_backtrace() {
    let sandbox = Sandbox::new();
    sandbox.write("home/logs", "a file, where the folder would be");
    sandbox.play("maps/yard.map", "developer 1; crash").fails(101, &["   0: ", "There is no log"]);
}

#[cfg(target_os = "linux")]
#[test]
fn each_kind_of_file_goes_where_the_system_expects() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("maps/yard.map --headless +save a +developer 1 +crash");
    command.env_remove("SCONCE_HOME").env("HOME", sandbox.path("user"));
    Run::of(command.env_remove("XDG_DATA_HOME").env_remove("XDG_STATE_HOME"))
        .fails(101, &["user/.local/state/sconce/logs/"]);
    assert!(sandbox.path("user/.local/share/sconce/saves/a.sav").is_file());
}
