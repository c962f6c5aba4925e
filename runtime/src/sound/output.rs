//! The system's default sound device, as a backend for kira.
//!
//! Kira's own backend lets ALSA write to the terminal, may panic when a device is unplugged, and does not look for
//! another. This one has a thread that keeps the stream, and opens a new one for as long as the last has failed.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result};
use kira::backend::{
    Backend, Renderer,
    cpal::cpal::{
        self, ErrorKind, Stream,
        traits::{DeviceTrait, HostTrait, StreamTrait},
    },
};

/// What kira is told until a device says otherwise.
const USUAL_RATE: u32 = 48_000;
/// How often the stream is checked, and how often a lost device is looked for.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A sound server that has hung must not keep the game from starting.
const OPENING_PATIENCE: Duration = Duration::from_secs(3);

pub struct Output {
    /// Of the device that it began on.
    pub description: String,
    /// Dropping this is what ends the thread.
    keeper: Option<Sender<()>>,
}

/// The mixer's far end, which passes from one stream to the next.
struct Source {
    renderer: Renderer,
    rate: u32,
}

struct Connection {
    _stream: Stream,
    has_failed: Arc<AtomicBool>,
    description: String,
}

impl Backend for Output {
    type Settings = ();
    type Error = Error;

    fn setup((): (), _: usize) -> Result<(Self, u32)> {
        Ok((Self { description: String::new(), keeper: None }, USUAL_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<()> {
        let ((keeper, kept), (report, outcome)) = (mpsc::channel(), mpsc::channel());
        let source = Arc::new(Mutex::new(Source { renderer, rate: USUAL_RATE }));
        thread::Builder::new().name("sound".into()).spawn(move || match Connection::open(&source) {
            Ok(connection) => {
                _ = report.send(Ok(connection.description.clone()));
                keep(connection, &source, &kept);
            }
            Err(error) => _ = report.send(Err(error)),
        })?;
        self.description = outcome.recv_timeout(OPENING_PATIENCE).context("the device does not answer")??;
        self.keeper = Some(keeper);
        Ok(())
    }
}

fn keep(first: Connection, source: &Arc<Mutex<Source>>, kept: &Receiver<()>) {
    let (mut connection, mut last_try) = (Some(first), Instant::now());
    while kept.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        connection.take_if(|connection| connection.has_failed.load(Ordering::Relaxed));
        if connection.is_none() && last_try.elapsed() > RETRY_INTERVAL {
            (connection, last_try) = (Connection::open(source).ok(), Instant::now());
        }
        if connection.is_none() {
            // Sounds run their course unheard, or they would all come at once from the next device.
            let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
            let frames = (CHECK_INTERVAL.as_secs_f32() * source.rate as f32) as usize;
            source.fill(&mut vec![0.0; frames], 1);
        }
    }
}

impl Source {
    fn fill(&mut self, samples: &mut [f32], channels: u16) {
        self.renderer.on_start_processing();
        self.renderer.process(samples, channels);
    }
}

impl Connection {
    fn open(source: &Arc<Mutex<Source>>) -> Result<Self> {
        hush();
        let device = cpal::default_host().default_output_device().context("the system has no device")?;
        let config = device.default_output_config()?.config();
        if let Ok(mut source) = source.lock() {
            source.rate = config.sample_rate;
            source.renderer.on_change_sample_rate(config.sample_rate);
        }
        let (source, mut is_hushed) = (source.clone(), false);
        let fill = move |samples: &mut [f32], _: &_| {
            if !std::mem::replace(&mut is_hushed, true) {
                hush();
            }
            // Nothing else takes this lock while there is a stream.
            source.lock().unwrap_or_else(PoisonError::into_inner).fill(samples, config.channels);
        };
        let has_failed = Arc::new(AtomicBool::new(false));
        let failure = has_failed.clone();
        let fail = move |error: cpal::Error| {
            let is_passing = matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged);
            failure.fetch_or(!is_passing, Ordering::Relaxed);
        };
        let stream = device.build_output_stream(config, fill, fail, None)?;
        stream.play()?;
        let description = format!("{device}, {} channels at {} Hz", config.channels, config.sample_rate);
        Ok(Self { _stream: stream, has_failed, description })
    }
}

/// Keeps what ALSA says on this thread off the terminal. With no sound card, that is eight lines for each try.
fn hush() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}
