//! A panic leaves a log, and says where.

use std::{
    backtrace::Backtrace,
    cell::Cell,
    fs,
    panic::{self, UnwindSafe},
    path::PathBuf,
    process,
    sync::Mutex,
    thread,
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow};

use crate::{about, home, logs, output, terminal};

/// What Rust's programs end with after a panic.
pub const STATUS: i32 = 101;
const PREFIX: &str = "crash-";
const MAX_KEPT: usize = 20;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

pub fn watch() {
    panic::set_hook(Box::new(|panic| {
        if !IS_CONTAINED.get() {
            let thread = thread::current();
            report(&format!("the thread {} {panic}\n\n{}", thread.name().unwrap_or("?"), Backtrace::force_capture()));
        }
    }));
}

/// For another crate's decoder, which may panic on a stranger's file. That is no crash of ours.
pub fn contained<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    IS_CONTAINED.set(true);
    let outcome = panic::catch_unwind(work).ok();
    IS_CONTAINED.set(false);
    outcome
}

/// `panic` is what happened, and after an empty line, its backtrace.
pub fn report(panic: &str) {
    // A thread that ends the process must not cut another's report short.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let failure = match write_log(panic) {
        Ok(path) => {
            let summary = panic.split("\n\n").next().unwrap_or_default();
            anyhow!("Sconce has crashed: {summary}\nA log for a bug report is in {}", path.display())
        }
        Err(error) => anyhow!("Sconce has crashed: {panic}\nThere is no log: {error:#}"),
    };
    terminal::report_last(&failure);
}

/// The logs of earlier crashes, oldest first.
pub fn all() -> Vec<PathBuf> {
    let entries = home::logs().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    let mut paths = Vec::from_iter(ours.map(|entry| entry.path()));
    paths.sort();
    paths
}

fn write_log(panic: &str) -> Result<PathBuf> {
    all().iter().rev().skip(MAX_KEPT - 1).for_each(|old| drop(fs::remove_file(old)));
    let milliseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let path = home::logs().context(home::HOMELESS)?.join(format!("{PREFIX}{milliseconds}-{}.log", process::id()));
    let text = format!(
        "{}\n\n{}\nThe last lines logged:\n{}",
        about::program_and_system(),
        terminal::escape(panic),
        logs::latest()
    );
    output::store(&path, text.as_bytes()).map(|()| path)
}
