//! On Windows, Sconce is a console program, so that its commands work in a terminal. A double click gives such a program
//! a console of its own, which would stand behind the game, and vanish with any error that it showed.

use std::{
    env,
    io::{self, IsTerminal},
    os::windows::process::CommandExt,
    process::{Command, Stdio},
};

use rfd::{MessageDialog, MessageLevel};

/// Set for the second start.
const DETACHED: &str = "SCONCE_DETACHED";
/// Of `CreateProcess`: the new process has no console.
const DETACHED_PROCESS: u32 = 8;

/// If the game was given no arguments, starts it again with no console, and returns whether that was done.
/// Under cargo it stays, for whoever is reading its log.
pub fn detach() -> bool {
    let is_bare = env::args_os().len() == 1 && io::stderr().is_terminal();
    let is_wanted = is_bare && [DETACHED, "CARGO"].iter().all(|name| env::var_os(name).is_none());
    let start = |program| {
        let mut command = Command::new(program);
        command.env(DETACHED, "1").creation_flags(DETACHED_PROCESS);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    };
    is_wanted && env::current_exe().and_then(start).is_ok()
}

/// Shows a last message in a box, if there is no console to show it.
pub fn alert(message: &str) {
    if env::var_os(DETACHED).is_some() {
        MessageDialog::new().set_level(MessageLevel::Error).set_title("Sconce").set_description(message).show();
    }
}
