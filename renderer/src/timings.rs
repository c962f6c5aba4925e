//! How long frames took, for the caller and for puffin.

use std::collections::VecDeque;
use std::time::Duration;

use puffin::{GlobalProfiler, NanoSecond, ScopeDetails, Stream, StreamInfo, ThreadInfo};

/// A caller that never takes the timings must not collect them for ever.
const MAX_KEPT: usize = 1024;
/// The pass that copies to the window. Its time includes any wait for the display.
pub(crate) const PRESENT: &str = "present";

/// The times of one finished frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameTimings {
    /// The CPU's time to prepare and record it, without waits.
    pub cpu: Duration,
    /// The GPU's time for each pass, in order. A name repeats if its pass ran more than once.
    pub passes: Vec<(&'static str, Duration)>,
    /// The scale that it was traced at, if it is a real-time frame.
    pub scale: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Timings {
    pub frames: VecDeque<FrameTimings>,
    /// The scale and the GPU's working time of each real-time frame that the governor has yet to hear of.
    pub loads: Vec<(f32, Duration)>,
    /// Where the last frame ended on puffin's GPU track.
    track_end_ns: NanoSecond,
}

impl Timings {
    pub fn record(&mut self, frame: FrameTimings, submitted_ns: NanoSecond) {
        if puffin::are_scopes_on() {
            self.report(submitted_ns, &frame.passes);
        }
        if let Some(scale) = frame.scale.filter(|_| !frame.passes.is_empty()) {
            let working = frame.passes.iter().filter(|(name, _)| *name != PRESENT);
            self.loads.push((scale, working.map(|(_, time)| time).sum()));
        }
        if self.frames.len() == MAX_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    /// The GPU has its own clock. A frame is drawn from when it was submitted, or when the one before it ended.
    fn report(&mut self, submitted_ns: NanoSecond, passes: &[(&'static str, Duration)]) {
        let mut profiler = GlobalProfiler::lock();
        let details: Vec<_> = passes.iter().map(|&(name, _)| ScopeDetails::from_scope_name(name)).collect();
        let mut stream = Stream::default();
        self.track_end_ns = self.track_end_ns.max(submitted_ns);
        for (id, (_, time)) in profiler.register_user_scopes(&details).into_iter().zip(passes) {
            let (scope, _) = stream.begin_scope(|| self.track_end_ns, id, "");
            self.track_end_ns += time.as_nanos() as NanoSecond;
            stream.end_scope(scope, self.track_end_ns);
        }
        if let Ok(stream) = StreamInfo::parse(stream) {
            let track = ThreadInfo { start_time_ns: None, name: "GPU".to_owned() };
            profiler.report_user_scopes(track, &stream.as_stream_into_ref());
        }
    }
}
