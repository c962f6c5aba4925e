//! A module's side of the boundary.

use std::backtrace::Backtrace;
use std::ffi::{CString, c_char};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};
use std::{mem, panic};

use puffin::{FrameData, GlobalProfiler, Reader, ScopeCollection, Stream};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::FormatFields;
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::Game;
use crate::boundary::{Fingerprint, Host, Opened, Severity, Span, Track};

/// Makes this library a game module. It takes a constant [`Game`], and goes once in the crate's root.
///
/// It also declares the system's allocator as the global one: the program frees what the module allocates.
#[macro_export]
macro_rules! export {
    ($game:expr) => {
        const _: () = {
            static GAME: $crate::Game = $game;

            #[global_allocator]
            static ALLOCATOR: ::std::alloc::System = ::std::alloc::System;

            // SAFETY: no other symbol has this name.
            #[unsafe(no_mangle)]
            extern "C" fn sconce_module_fingerprint() -> *const ::std::ffi::c_char {
                $crate::export::fingerprint()
            }

            // SAFETY: nor this.
            #[unsafe(no_mangle)]
            fn sconce_module_open(host: &'static dyn $crate::boundary::Host) -> $crate::boundary::Opened {
                $crate::export::open(&GAME, host)
            }

            let _: ($crate::boundary::FingerprintEntry, $crate::boundary::OpenEntry) =
                (sconce_module_fingerprint, sconce_module_open);
        };
    };
}

/// The frames that this library's profiler has finished, and the names of their scopes.
static PROFILE: LazyLock<Mutex<(Vec<Arc<FrameData>>, ScopeCollection)>> = LazyLock::new(Mutex::default);

pub fn fingerprint() -> *const c_char {
    static TEXT: LazyLock<CString> = LazyLock::new(|| CString::new(Fingerprint::own().to_string()).unwrap_or_default());
    TEXT.as_ptr()
}

pub fn open(game: &'static Game, host: &'static dyn Host) -> Opened {
    static WIRING: Once = Once::new();
    WIRING.call_once(|| {
        panic::set_hook(Box::new(|panic| {
            host.crash(&format!("a game module {panic}\n\n{}", Backtrace::force_capture()))
        }));
        // It fails only if the mod has set a subscriber of its own.
        let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(ToHost(host)));
        puffin::set_scopes_on(host.is_profiling());
        let keep = |frame| PROFILE.lock().unwrap_or_else(PoisonError::into_inner).0.push(frame);
        GlobalProfiler::lock().add_sink(Box::new(keep));
    });
    Opened { maker: game, take_profile }
}

struct ToHost(&'static dyn Host);

impl<S: Subscriber> Layer<S> for ToHost {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let severity = match *event.metadata().level() {
            Level::ERROR => Severity::Error,
            Level::WARN => Severity::Warning,
            Level::INFO => Severity::Info,
            _ => Severity::Debug,
        };
        let mut message = String::new();
        if DefaultFields::new().format_fields(Writer::new(&mut message), event).is_ok() {
            self.0.log(severity, event.metadata().target(), &message);
        }
    }
}

fn take_profile() -> Vec<Track> {
    GlobalProfiler::lock().new_frame();
    let (frames, names) = &mut *PROFILE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut tracks = Vec::new();
    for frame in mem::take(frames) {
        frame.scope_delta.iter().for_each(|details| drop(names.insert(details.clone())));
        for (thread, scopes) in frame.unpacked().iter().flat_map(|frame| &frame.thread_streams) {
            let spans = spans(&scopes.stream, 0, names);
            tracks.push(Track { thread: thread.name.clone(), thread_start_ns: thread.start_time_ns, spans });
        }
    }
    tracks
}

/// The scopes that follow one another from `offset`.
fn spans(stream: &Stream, offset: u64, names: &ScopeCollection) -> Vec<Span> {
    let span = |scope: puffin::Scope| Span {
        name: names.fetch_by_id(&scope.id).map(|details| details.name().to_string()).unwrap_or_default(),
        start_ns: scope.record.start_ns,
        stop_ns: scope.record.stop_ns(),
        children: spans(stream, scope.child_begin_position, names),
    };
    Reader::with_offset(stream, offset).into_iter().flatten().map_while(Result::ok).map(span).collect()
}
