//! Results to standard output; logs, errors and progress to standard error. The drop-down console gets a copy.

use std::{
    cell::RefCell,
    env, fmt,
    io::{self, ErrorKind, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sconce_shared::{ConsoleEvent, Tone};
use tracing::{Event, Level, Subscriber, level_filters::LevelFilter};
use tracing_subscriber::{
    filter::Targets,
    fmt::{FmtContext, FormatEvent, FormatFields, format::Writer},
    prelude::*,
    registry::LookupSpan,
};

use crate::{logs, transcript};

thread_local! {
    /// The results that are being kept for someone else.
    static CAPTURED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Sends `tracing` events to standard error. `SCONCE_LOG` names the most detailed level to show.
pub fn start_logging(shows_chat: bool) {
    let level = env::var("SCONCE_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(LevelFilter::INFO);
    // winit remarks on every oddity of a display, which is of use only in hunting a fault.
    let winit_level = if level > LevelFilter::INFO { level } else { level.min(LevelFilter::ERROR) };
    // Anyone can make quinn remark on a bad packet.
    let quinn_level = if level > LevelFilter::INFO { level } else { LevelFilter::OFF };
    let chat_level = if shows_chat { level } else { LevelFilter::OFF };
    let targets = [("winit", winit_level), ("quinn", quinn_level), ("chat", chat_level)];
    let filter = Targets::new().with_default(level).with_targets(targets);
    let log = tracing_subscriber::fmt::layer().log_internal_errors(false).with_writer(io::stderr).event_format(Plain);
    tracing_subscriber::registry().with(filter).with(log).init();
}

/// Prints a result and a line break. A reader that has gone away, as `head` does, is no failure.
pub fn print(result: impl fmt::Display) -> Result<()> {
    if CAPTURED.with_borrow_mut(|kept| kept.as_mut().map(|kept| *kept += &format!("{result}\n"))).is_some() {
        return Ok(());
    }
    match writeln!(io::stdout(), "{}", copied(Tone::Result, result.to_string())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Also returns what `act` would have printed as its results.
pub fn captured<T>(act: impl FnOnce() -> T) -> (T, String) {
    CAPTURED.set(Some(String::new()));
    (act(), CAPTURED.take().unwrap_or_default())
}

/// Prints a failure with its causes, whatever the log's level.
pub fn report(error: &anyhow::Error) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", copied(Tone::Error, format!("error: {}", describe(error))));
}

/// The same for one that ends the program, and so may leave nobody a terminal to read it in. It takes no lock of ours.
pub fn report_last(error: &anyhow::Error) {
    let message = escape(&describe(error));
    let _ = writeln!(io::stderr(), "error: {message}");
    #[cfg(all(windows, feature = "desktop"))]
    crate::desktop::double_click::alert(&message);
}

/// A failure with its causes.
pub fn describe(error: &anyhow::Error) -> String {
    let mut message = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        // Many errors already quote their source.
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    message
}

/// Gives a line to the log and the drop-down console, and returns it as a terminal should have it.
fn copied(tone: Tone, line: String) -> String {
    let escaped = escape(&line);
    logs::note(&escaped);
    transcript::record(ConsoleEvent::Print(tone, line));
    escaped
}

/// Names come from files that anyone may have written, and must not be able to steer the terminal.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' {
            // JSON's spelling, so that a result stays valid.
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Log lines as a command-line tool writes them: `warning: ...`, with no time or module.
struct Plain;

impl<S, N> FormatEvent<S, N> for Plain
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let (tone, prefix) = match *event.metadata().level() {
            Level::ERROR => (Tone::Error, "error: "),
            Level::WARN => (Tone::Warning, "warning: "),
            Level::INFO => (Tone::Remark, ""),
            _ => (Tone::Remark, "debug: "),
        };
        let mut message = String::from(prefix);
        context.format_fields(Writer::new(&mut message), event)?;
        writeln!(writer, "{}", copied(tone, message))
    }
}

/// How far a long job has come: a bar on a terminal, and a line now and then in a log.
pub struct Progress {
    job: &'static str,
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    const STEPS: u64 = 1000;
    const LINE_INTERVAL: Duration = Duration::from_secs(2);

    pub fn new(job: &'static str) -> Self {
        let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {percent}%, {eta} left")
            .expect("the template is well formed")
            .progress_chars("=> ");
        let bar = ProgressBar::new(Self::STEPS).with_style(style).with_prefix(job);
        Self { job, bar: bar.with_finish(ProgressFinish::AndClear), last_line: Instant::now().into() }
    }

    /// Shows that `share` of the job, from 0 to 1, is done.
    pub fn set(&self, share: f32) {
        self.bar.set_position((share * Self::STEPS as f32) as u64);
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if last_line.elapsed() >= Self::LINE_INTERVAL && !io::stderr().is_terminal() {
            *last_line = Instant::now();
            tracing::info!("{}: {:.0}%", self.job, 100.0 * share);
        }
    }
}
