//! The renderer's own thread. Whenever the GPU has room, it asks the client for a frame and draws it.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use glam::UVec2;
use sconce_renderer::{Error, Renderer};
use sconce_scene::{Camera, Stage};
use winit::event_loop::EventLoopProxy;

use super::{queue, viewfinder::Viewfinder};
use crate::{
    cli::PlayArgs,
    graphics,
    photo::{Optics, Photo},
    picture::PictureFile,
    profile,
    saves::thumbnail,
    terminal,
    video::{SETTLING_FRAMES, Video},
};

/// While there is nothing to draw into, nothing else holds the loop back.
const MINIMISED_INTERVAL: Duration = Duration::from_millis(50);
/// A thumbnail is so small that it needs few frames to settle.
const THUMBNAIL_FRAMES: u32 = 4;
/// In photo mode, reference mode takes over once the view has been still for this long.
const STILLNESS: Duration = Duration::from_millis(300);

/// What the window asks of the render thread.
pub enum Order {
    /// A zero side means that the window is minimised.
    Resize(UVec2),
    /// The player's choices, and the refresh rate of the window's display if it gives one.
    Video(Video, Option<f32>),
    /// Photo mode's choices, or that it is off.
    Photo(Option<Photo>),
    /// The player's screenshot: the next frame, as it is.
    Snapshot(PictureFile),
    /// A script's screenshot: it waits for the picture to settle, and is answered by [`Signal::ScreenshotTaken`].
    Screenshot(PictureFile),
    /// The picture for a save.
    Thumbnail(PathBuf),
}

/// What the render thread tells the window.
pub enum Signal {
    WantsFrame,
    /// The wait for the driver to compile the shaders is over.
    FirstFrameShown,
    ScreenshotTaken(Result<()>),
    /// Of a snapshot.
    Saved(PictureFile),
    /// How many samples each pixel has in photo mode. There are none while the view moves.
    Gathered(u32),
    /// It can draw no more. This comes before it lets go of the GPU, which a broken driver may never do.
    Failed(Error),
    /// It has let go of the GPU, and can be joined without a wait.
    Stopped,
}

pub struct RenderThread {
    orders: Sender<Order>,
    thread: JoinHandle<Result<()>>,
}

struct Worker {
    renderer: Renderer,
    video: Video,
    photo: Option<Photo>,
    /// How the picture has been set up in photo mode, and since when.
    still: Option<((Camera, Optics), Instant)>,
    delay: Duration,
    size: UVec2,
    frames_since_cut: u32,
    /// A script's screenshot, and the number of the first frame that could serve.
    screenshot: Option<(PictureFile, u64)>,
    /// The same for a thumbnail.
    thumbnail: Option<(PathBuf, u64)>,
    /// When the frame cap lets the next frame begin.
    due: Instant,
    /// Dropped after the renderer.
    window: Signals,
}

/// Says [`Signal::Stopped`] when dropped, so that even a panic closes the window.
struct Signals(EventLoopProxy<Signal>);

impl RenderThread {
    /// Draws what comes from `frames`, until its sender is dropped or drawing fails.
    pub fn start(
        renderer: Renderer,
        size: UVec2,
        video: Video,
        args: &PlayArgs,
        frames: queue::Receiver,
        window: EventLoopProxy<Signal>,
    ) -> Result<Self> {
        let worker = Worker {
            renderer,
            video,
            photo: None,
            still: None,
            delay: Duration::from_millis(args.draw_delay),
            size,
            frames_since_cut: 0,
            screenshot: None,
            thumbnail: None,
            due: Instant::now(),
            window: Signals(window),
        };
        let (orders, inbox) = mpsc::channel();
        let thread = thread::Builder::new().name("renderer".into()).spawn(move || worker.run(&frames, &inbox))?;
        Ok(Self { orders, thread })
    }

    pub fn order(&self, order: Order) {
        // If the thread has ended, `join` says why.
        let _ = self.orders.send(order);
    }

    /// Leaves the thread running, if it still is.
    pub fn abandon(self) -> Result<()> {
        if self.thread.is_finished() {
            return self.join();
        }
        graphics::abandon_driver();
        Ok(())
    }

    pub fn join(self) -> Result<()> {
        self.thread.join().map_err(|_| anyhow!("the renderer crashed"))?
    }
}

impl Worker {
    fn run(mut self, frames: &queue::Receiver, orders: &Receiver<Order>) -> Result<()> {
        Ok(self.draw_all(frames, orders).inspect_err(|failure| self.window.send(Signal::Failed(failure.clone())))?)
    }

    fn draw_all(&mut self, frames: &queue::Receiver, orders: &Receiver<Order>) -> Result<(), Error> {
        for frames_drawn in 0u64.. {
            graphics::pace(&mut self.renderer)?;
            if frames_drawn == 1 {
                self.window.send(Signal::FirstFrameShown);
            }
            frames.pause(self.rest());
            let Some(batch) = frames.next(|| self.window.send(Signal::WantsFrame)) else { break };
            let mut snapshot = None;
            for order in orders.try_iter() {
                match order {
                    Order::Resize(size) => self.resize(size),
                    Order::Video(video, refresh_hz) => self.set_video(video, refresh_hz),
                    Order::Photo(photo) => self.photo = photo,
                    Order::Snapshot(file) => snapshot = Some(file),
                    // This batch may be older than the order, and so miss the script's last commands.
                    Order::Screenshot(file) => self.screenshot = Some((file, frames_drawn + 1)),
                    Order::Thumbnail(path) => self.thumbnail = Some((path, frames_drawn + 1)),
                }
            }

            self.draw(batch)?;
            if let Some(file) = snapshot {
                self.save(&file)
                    .map_or_else(|error| terminal::report(&error), |()| self.window.send(Signal::Saved(file)));
            }
            let settled = self.frames_since_cut >= SETTLING_FRAMES;
            if let Some((file, _)) = self.screenshot.take_if(|(_, earliest)| settled && frames_drawn >= *earliest) {
                let outcome = self.save(&file);
                self.window.send(Signal::ScreenshotTaken(outcome));
            }
            let settled = self.frames_since_cut >= THUMBNAIL_FRAMES && !self.is_minimised();
            if let Some((path, _)) = self.thumbnail.take_if(|(_, earliest)| settled && frames_drawn >= *earliest)
                && let Err(error) = self.save_thumbnail(&path)
            {
                tracing::warn!("the save has no picture: {error:#}");
            }
            profile::end_frame();
        }
        self.renderer.finish()
    }

    /// How long to wait before the next frame. One that wakes late is made up for, so the cap is met exactly.
    fn rest(&mut self) -> Duration {
        let (now, interval) = (Instant::now(), self.video.frame_interval());
        self.due = (self.due + interval).clamp(now, now + interval);
        (self.due - now).max(if self.is_minimised() { MINIMISED_INTERVAL } else { self.delay })
    }

    fn draw(&mut self, mut batch: queue::Batch) -> Result<(), Error> {
        puffin::profile_function!();
        batch.changes.into_iter().for_each(|change| self.renderer.apply(change));
        self.frames_since_cut = if batch.frame.camera.cut { 1 } else { self.frames_since_cut.saturating_add(1) };
        if batch.frame.camera.cut {
            tracing::debug!("GPU memory: {} MiB", self.renderer.gpu_memory_bytes() >> 20);
        }
        self.video.adjust(&mut batch.frame.camera);
        let Some(photo) = self.photo else {
            self.still = None;
            return self.renderer.render(&batch.frame);
        };

        Viewfinder::new(photo, self.size).show(&mut batch.frame);
        // The exposure can change without costing a sample.
        let camera = batch.frame.camera.with_exposure(Camera::default().exposure);
        let set_up = (camera, Optics { exposure_stops: 0.0, ..photo.optics });
        self.still.take_if(|(last, _)| *last != set_up);
        let samples = if self.still.get_or_insert((set_up, Instant::now())).1.elapsed() > STILLNESS {
            self.renderer.refine(&batch.frame, photo.reference())?
        } else {
            self.renderer.render(&batch.frame).map(|()| 0)?
        };
        self.window.send(Signal::Gathered(samples));
        Ok(())
    }

    fn resize(&mut self, size: UVec2) {
        (self.size, self.frames_since_cut) = (size, 0);
        self.renderer.resize(size);
    }

    fn set_video(&mut self, video: Video, refresh_hz: Option<f32>) {
        (self.video, self.frames_since_cut) = (video, 0);
        self.renderer.set_settings(video.window_settings(self.renderer.device().kind, refresh_hz));
    }

    fn save(&mut self, file: &PictureFile) -> Result<()> {
        anyhow::ensure!(!self.is_minimised(), "a minimised window has no picture to save");
        file.save(&mut self.renderer)
    }

    fn save_thumbnail(&mut self, path: &Path) -> Result<()> {
        let radiance = self.renderer.read_radiance()?;
        thumbnail::write(path, radiance.size, &radiance.rgb)
    }

    fn is_minimised(&self) -> bool {
        self.size.min_element() == 0
    }
}

impl Signals {
    fn send(&self, signal: Signal) {
        // With the event loop gone, the queue has closed too, and that ends the thread.
        let _ = self.0.send_event(signal);
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.send(Signal::Stopped);
    }
}
