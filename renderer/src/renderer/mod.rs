//! The renderer: the one type that callers drive.

mod reading;
mod reference;

use std::sync::Arc;
use std::time::Instant;

use glam::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use sconce_scene::{Change, Frame, Id, Stage};

use self::reference::Refinement;
use crate::governor::Governor;
use crate::gpu::{Adapter, Device, Graph, GraphCache, Instance, Queue, Reloader, Surface, Swapchain};
use crate::passes::{FirstHits, Output, RealTime};
use crate::world::{Scene, World};
use crate::{DeviceInfo, Error, FrameTimings, Options, Result, Settings};

/// A path tracer on one Vulkan device.
///
/// An error in the middle of a frame, such as running out of memory, stops it for good: every later call that can
/// fail returns that error. This is also how a failure in [`Stage::draw`] comes to light.
///
/// For work on the renderer's own shaders, the environment variable `SCONCE_SPIRV` may name the folder that they
/// are compiled to. They are then reloaded from it as they change, and it is trusted as native code would be.
pub struct Renderer {
    size: UVec2,
    settings: Settings,
    governor: Governor,
    reloader: Option<Reloader>,
    ids: Id,
    world: World,
    real_time: RealTime,
    refinement: Option<Refinement>,
    last: Option<Output>,
    last_hits: Option<FirstHits>,
    /// The size and scale of the last real-time frame.
    last_shape: Option<(UVec2, f32)>,
    failure: Option<Error>,
    passed_over: Vec<DeviceInfo>,
    swapchain: Option<Swapchain>,
    graph: GraphCache,
    queue: Queue,
    device: Arc<Device>,
}

impl Renderer {
    /// The longest side of a picture.
    pub const MAX_SIDE: u32 = 16_384;

    /// A renderer with no window, whose pictures are read back.
    pub fn headless(size: UVec2, options: &Options) -> Result<Self> {
        check_size(size)?;
        Self::new(Instance::new(&[], options.validation)?, None, size, options)
    }

    /// A renderer that shows each picture in `window`, whose inside is `size` pixels.
    /// Call this on the window's thread. The renderer may then move to any other.
    pub fn windowed<W>(window: Arc<W>, size: UVec2, options: &Options) -> Result<Self>
    where
        W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
    {
        let surface = Surface::new(window, options.validation)?;
        Self::new(surface.instance.clone(), Some(surface), size, options)
    }

    fn new(instance: Arc<Instance>, surface: Option<Arc<Surface>>, size: UVec2, options: &Options) -> Result<Self> {
        let (adapter, passed_over) = Adapter::choose(&instance, surface.as_deref(), options)?;
        let device = Device::new(instance, adapter, options.memory_limit_bytes)?;
        Ok(Self {
            size,
            settings: Settings::default(),
            governor: Governor::new(device.adapter.info.kind),
            reloader: Reloader::from_environment(),
            ids: Id::default(),
            world: World::default(),
            real_time: RealTime::default(),
            refinement: None,
            last: None,
            last_hits: None,
            last_shape: None,
            failure: None,
            passed_over,
            swapchain: surface.map(|surface| Swapchain::new(&device, surface)),
            graph: GraphCache::new(&device, options.cache_dir.as_deref())?,
            queue: Queue::new(&device)?,
            device,
        })
    }

    /// The device in use.
    pub fn device(&self) -> &DeviceInfo {
        &self.device.adapter.info
    }

    /// Whether it traces by ray queries, and not by the ray-tracing pipeline.
    pub fn uses_ray_queries(&self) -> bool {
        self.device.adapter.extras.ray_queries
    }

    /// The other devices, each with its problem if it has one.
    pub fn passed_over(&self) -> &[DeviceInfo] {
        &self.passed_over
    }

    /// Sets the size of the next pictures. While a side is zero, as a minimised window's is, rendering does nothing.
    pub fn resize(&mut self, size: UVec2) {
        self.size = size;
    }

    /// Changes the settings from the next frame on.
    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// The scale of the last real-time frame, which is [`Settings::scale`] unless there is a
    /// [`Settings::target_fps`]. Before the first frame there is none.
    pub fn scale(&self) -> Option<f32> {
        self.governor.scale()
    }

    /// Waits until fewer than two frames are in flight. Rendering does this anyway, but a caller that waits first
    /// and only then reads its input gets the least latency.
    pub fn wait_for_room(&mut self) -> Result<()> {
        self.guarded(|renderer| renderer.queue.wait_for_room())
    }

    /// Waits until every frame has been drawn.
    pub fn finish(&mut self) -> Result<()> {
        self.guarded(|renderer| renderer.queue.finish())
    }

    /// Draws a frame in real-time mode. It returns once the GPU has the work, without waiting for the result.
    pub fn render(&mut self, frame: &Frame) -> Result<()> {
        puffin::profile_function!();
        self.refinement = None;
        self.rendering(frame, |renderer| {
            // Its images can serve the new frame.
            (renderer.last, renderer.last_hits) = (None, None);
            if renderer.swapchain.is_some() && renderer.last_shape.is_none() {
                renderer.graph.prepare()?;
            }
            let settings = renderer.governed_settings()?;
            renderer.make_room(settings)?;
            let mut graph = renderer.graph.record(renderer.queue.begin()?);
            let scene = renderer.world.update(&mut graph, frame, renderer.size)?;
            let output = renderer.real_time.draw(&mut graph, &scene, frame, renderer.size, settings)?;
            renderer.last_hits = first_hits(&mut graph, &scene, renderer.size, settings)?;
            renderer.queue.mark_scale(settings.scale);
            renderer.show(output)
        })
    }

    /// The times of what the GPU has finished since the last call, oldest first: one for each real-time frame,
    /// read-back, or piece of a reference frame. Only the last 1,024 are kept.
    pub fn take_timings(&mut self) -> Vec<FrameTimings> {
        self.queue.timings.frames.drain(..).collect()
    }

    /// The memory that the renderer has taken from Vulkan.
    pub fn gpu_memory_bytes(&self) -> u64 {
        self.device.memory_bytes()
    }

    /// Runs `work` unless the renderer has failed, and remembers if it does.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        work(self).inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// Runs `draw` if there are pixels to draw.
    fn rendering(&mut self, frame: &Frame, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if frame.camera.cut {
            self.graph.forget();
        }
        if self.size.min_element() == 0 {
            return self.guarded(|_| Ok(()));
        }
        check_size(self.size)?;
        if self.reloader.as_mut().is_some_and(|reloader| self.graph.reload(reloader)) {
            self.world.forget_computed();
            self.refinement = None;
        }
        self.guarded(draw)
    }

    /// The settings with the scale for the next frame, chosen on the latest times there can be.
    fn governed_settings(&mut self) -> Result<Settings> {
        self.queue.wait_for_room()?;
        self.queue.timings.loads.drain(..).for_each(|(scale, time)| self.governor.observe(scale, time));
        Ok(self.settings.with_scale(self.governor.choose(&self.settings, self.size)))
    }

    /// If the frame's images are to change size, frees the old ones first. At 4K, two sets would be gigabytes.
    fn make_room(&mut self, settings: Settings) -> Result<()> {
        let shape = (self.size, settings.scale);
        if self.last_shape.replace(shape).is_some_and(|last| last != shape) {
            self.graph.free_spares();
            self.queue.flush()?;
        }
        Ok(())
    }

    /// Ends the frame being recorded: submits it, and presents it if there is a window.
    fn show(&mut self, output: Output) -> Result<()> {
        let waiting = Instant::now();
        let acquired = self.swapchain.as_mut().map(|chain| chain.acquire(self.size, self.settings.vsync));
        let acquired = acquired.transpose()?.flatten();
        self.queue.discount(waiting.elapsed());
        if let Some(acquired) = &acquired {
            acquired.fill(self.queue.recording(), &output.display)?;
        }
        self.queue.submit(acquired.as_ref().map(|acquired| &acquired.sync))?;
        if let Some((swapchain, acquired)) = self.swapchain.as_mut().zip(acquired) {
            swapchain.present(&self.queue, acquired)?;
        }
        self.graph.end_frame();
        self.last = Some(output);
        Ok(())
    }
}

/// For [`Renderer::read_surfaces`], if the settings ask.
fn first_hits(graph: &mut Graph, scene: &Scene, size: UVec2, settings: Settings) -> Result<Option<FirstHits>> {
    if !settings.keeps_surfaces {
        return Ok(None);
    }
    let bound = scene.bind(graph.commands)?;
    FirstHits::of_view(graph, &bound, size).map(Some)
}

fn check_size(size: UVec2) -> Result<()> {
    let fits = size.min_element() > 0 && size.max_element() <= Renderer::MAX_SIDE;
    if fits { Ok(()) } else { Err(Error::Size { width: size.x, height: size.y }) }
}

impl Stage for Renderer {
    fn mint(&mut self) -> Id {
        self.ids.advance()
    }

    /// The id may have been minted by another stage, such as a queue that feeds this one.
    fn apply(&mut self, change: Change) {
        self.refinement.take_if(|refinement| !refinement.outlasts(&change));
        self.world.apply(change);
    }

    /// [`Renderer::render`], with any failure kept for the next call that can return it.
    fn draw(&mut self, frame: &Frame) {
        if let Err(error) = self.render(frame) {
            self.failure = Some(error);
        }
    }
}
