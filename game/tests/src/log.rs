//! What the game logs, kept apart for each test.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::Once;

thread_local! {
    static LINES: RefCell<Vec<String>> = RefCell::default();
}

/// The lines that have been logged on this thread since the last call, or since its first [`Match`](crate::Match).
pub fn logged() -> Vec<String> {
    LINES.take()
}

pub(crate) fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let plain = tracing_subscriber::fmt().without_time().with_level(false).with_target(false);
        tracing::subscriber::set_global_default(plain.with_writer(|| Keeper).finish()).unwrap();
    });
}

struct Keeper;

impl Write for Keeper {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        LINES.with_borrow_mut(|lines| lines.push(String::from_utf8_lossy(line).trim().into()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
