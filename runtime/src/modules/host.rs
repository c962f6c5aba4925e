//! The program's side of the boundary: it takes in a module's logs, scopes and panics.

use std::sync::{Mutex, PoisonError};

use puffin::{GlobalProfiler, ScopeDetails, Stream, StreamInfo, ThreadInfo};
use sconce_module::boundary::{Host, Maker, OpenEntry, Opened, Severity, Span, Track};

use crate::crash;

/// Every module so far. None is ever unloaded.
static OPENED: Mutex<Vec<Opened>> = Mutex::new(Vec::new());

struct Program;

impl Host for Program {
    fn log(&self, severity: Severity, target: &str, message: &str) {
        match severity {
            Severity::Error => tracing::error!("{message}"),
            Severity::Warning => tracing::warn!("{message}"),
            Severity::Info if target == "chat" => tracing::info!(target: "chat", "{message}"),
            Severity::Info => tracing::info!("{message}"),
            Severity::Debug => tracing::debug!("{message}"),
        }
    }

    fn is_profiling(&self) -> bool {
        puffin::are_scopes_on()
    }

    fn crash(&self, panic: &str) -> ! {
        crash::report(panic);
        signal_hook::low_level::exit(crash::STATUS)
    }
}

pub(super) fn welcome(open: OpenEntry) -> &'static dyn Maker {
    let opened = open(&Program);
    OPENED.lock().unwrap_or_else(PoisonError::into_inner).push(opened);
    opened.maker
}

/// Adds the modules' scopes to the frame that `profiler` is gathering.
pub fn gather_profiles(profiler: &mut GlobalProfiler) {
    let opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    for Track { thread, thread_start_ns, spans } in opened.iter().flat_map(|module| (module.take_profile)()) {
        let mut stream = Stream::default();
        write(&spans, &mut stream, profiler);
        if let Ok(stream) = StreamInfo::parse(stream) {
            let track = ThreadInfo { start_time_ns: thread_start_ns, name: format!("module {thread}").trim().into() };
            profiler.report_user_scopes(track, &stream.as_stream_into_ref());
        }
    }
}

fn write(spans: &[Span], stream: &mut Stream, profiler: &mut GlobalProfiler) {
    for Span { name, start_ns, stop_ns, children } in spans {
        let id = profiler.register_user_scopes(&[ScopeDetails::from_scope_name(name.clone())])[0];
        let (scope, _) = stream.begin_scope(|| *start_ns, id, "");
        write(children, stream, profiler);
        stream.end_scope(scope, *stop_ns);
    }
}
