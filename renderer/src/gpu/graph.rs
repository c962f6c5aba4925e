//! The frame graph. Passes run in the order in which they are given, with one full barrier after each.
//!
//! The graph makes their pipelines, lends them images, keeps those that the next frame wants, and times them.
//! An image goes back to the pool when its last handle drops, so later passes of the same frame reuse its memory.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use ash::vk::{self, Format, ImageLayout as Layout};
use glam::UVec2;
use sconce_scene::{Filter, Wrap};

use super::image::{color_levels, extent};
use super::pipeline::DRAW_FORMAT;
use super::pipelines::Pipelines;
use super::{Arguments, Commands, Device, Image, Pass, Reloader, TextureTable};
use crate::Result;
use crate::shaders::PROGRAMS;

/// Names an image that is kept from one frame to the next. The number tells apart the runs of one technique.
pub type HistoryKey = (&'static str, u32);

/// An image is freed after this many frames unused. Effects and glass come and go, and their images should not.
const MOST_IDLE_FRAMES: u32 = 120;

/// What the graph keeps between frames.
pub struct GraphCache {
    textures: TextureTable,
    pipelines: Pipelines,
    /// Each with the number of frames that have ended since it was used.
    pool: Vec<(Image, u32)>,
    last_frame: HashMap<HistoryKey, Image>,
    this_frame: HashMap<HistoryKey, Image>,
}

/// Records passes.
pub struct Graph<'a> {
    pub commands: &'a mut Commands,
    cache: &'a mut GraphCache,
}

/// Some triangles of a rasterising pass.
pub struct Draw<P> {
    pub pass: P,
    pub vertices: Range<u32>,
    /// The first pixel that may be drawn, and the one just past the last.
    pub clip: [UVec2; 2],
}

/// Whether anything but the pool has it.
fn is_held(image: &Image) -> bool {
    Arc::strong_count(&image.0) > 1
}

impl GraphCache {
    /// Compiled pipelines are kept in `folder`, if there is one.
    pub fn new(device: &Arc<Device>, folder: Option<&Path>) -> Result<Self> {
        let (textures, pipelines) = (TextureTable::new(device)?, Pipelines::new(device, folder)?);
        let (pool, last_frame, this_frame) = Default::default();
        Ok(Self { textures, pipelines, pool, last_frame, this_frame })
    }

    pub fn record<'a>(&'a mut self, commands: &'a mut Commands) -> Graph<'a> {
        Graph { commands, cache: self }
    }

    /// Makes every pipeline now, so that the game does not stall at its first puff of smoke or pane of glass.
    pub fn prepare(&mut self) -> Result<()> {
        self.pipelines.make_all(PROGRAMS, &self.textures)
    }

    /// Makes the next frame start with no history.
    pub fn forget(&mut self) {
        self.last_frame.clear();
    }

    /// What was kept becomes history, and images that have long been of no use are freed.
    pub fn end_frame(&mut self) {
        self.last_frame.clear();
        std::mem::swap(&mut self.last_frame, &mut self.this_frame);
        self.pool.iter_mut().for_each(|(_, idle)| *idle = idle.saturating_add(1));
        self.pool.retain(|(image, idle)| *idle <= MOST_IDLE_FRAMES || is_held(image));
        self.pipelines.save();
    }

    /// Frees every image but the history.
    pub fn free_spares(&mut self) {
        self.pool.retain(|(image, _)| is_held(image));
    }

    /// Takes any new shaders that `reloader` has, and says if there were any. Call it between frames.
    pub fn reload(&mut self, reloader: &mut Reloader) -> bool {
        self.pipelines.reload(reloader, &self.textures)
    }
}

impl Graph<'_> {
    pub fn textures(&mut self) -> &mut TextureTable {
        &mut self.cache.textures
    }

    /// An image that a pass must write before any reads it.
    pub fn image(&mut self, format: Format, size: UVec2) -> Result<Image> {
        let is_free = |image: &Image| !is_held(image) && image.format() == format && image.size() == size;
        if let Some((image, idle)) = self.cache.pool.iter_mut().find(|(image, _)| is_free(image)) {
            *idle = 0;
            image.0.written.store(false, Ordering::Relaxed);
            return Ok(image.clone());
        }
        let drawable = if format == DRAW_FORMAT { vk::ImageUsageFlags::COLOR_ATTACHMENT } else { Default::default() };
        let name = format!("frame image {} ({format:?})", self.cache.pool.len());
        let image = Image::new(&self.commands.device, &name, format, size, 1, vk::ImageUsageFlags::STORAGE | drawable)?;
        self.commands.transition(image.0.raw, color_levels(0, 1), Layout::UNDEFINED, Layout::GENERAL);
        self.cache.pool.push((image.clone(), 0));
        Ok(image)
    }

    pub fn image_like(&mut self, other: &Image) -> Result<Image> {
        self.image(other.format(), other.size())
    }

    /// An image full of zeros.
    pub fn zeroed(&mut self, format: Format, size: UVec2) -> Result<Image> {
        let (image, commands) = (self.image(format, size)?, &mut *self.commands);
        let (zero, levels) = (vk::ClearColorValue::default(), [color_levels(0, 1)]);
        // SAFETY: recording, and the frame's images are in the general layout.
        unsafe {
            commands.device.raw.cmd_clear_color_image(commands.raw, image.0.raw, Layout::GENERAL, &zero, &levels)
        };
        commands.end_pass("clear");
        image.0.written.store(true, Ordering::Relaxed);
        Ok(image)
    }

    /// What the last frame kept as `key`. If it kept nothing of this size, zeros.
    pub fn previous(&mut self, key: HistoryKey, format: Format, size: UVec2) -> Result<Image> {
        let kept = self.cache.last_frame.remove(&key).filter(|image| image.size() == size);
        kept.map_or_else(|| self.zeroed(format, size), Ok)
    }

    /// What the last frame kept as `key`, whatever its size. If it kept nothing, one texel of zeros.
    pub fn previous_of_any_size(&mut self, key: HistoryKey, format: Format) -> Result<Image> {
        let size = self.cache.last_frame.get(&key).map_or(UVec2::ONE, Image::size);
        self.previous(key, format, size)
    }

    /// Keeps an image for the next frame.
    pub fn keep(&mut self, key: HistoryKey, image: &Image) {
        self.cache.this_frame.insert(key, image.clone());
    }

    /// Runs a compute or ray-tracing pass, with at least `size` invocations.
    pub fn run<P: Pass>(&mut self, pass: P, size: UVec2) -> Result<()> {
        self.bind::<P>()?;
        self.push(&pass)?;
        let (pipeline, commands) = (self.cache.pipelines.get(P::PROGRAM), &mut *self.commands);
        // SAFETY: recording, with the pipeline and all its arguments bound. No caller's size exceeds that of an image.
        unsafe {
            if pipeline.bind_point == vk::PipelineBindPoint::COMPUTE {
                let [across, down] = P::PROGRAM.workgroup;
                commands.device.raw.cmd_dispatch(commands.raw, size.x.div_ceil(across), size.y.div_ceil(down), 1);
            } else {
                let [generation, miss, hit] = &pipeline.regions;
                commands.device.rays.cmd_trace_rays(
                    commands.raw,
                    generation,
                    miss,
                    hit,
                    &Default::default(),
                    size.x,
                    size.y,
                    1,
                );
            }
        }
        commands.end_pass(P::PROGRAM.name);
        Ok(())
    }

    /// Rasterises over what `target` holds.
    pub fn draw<P: Pass>(&mut self, target: &Image, draws: impl IntoIterator<Item = Draw<P>>) -> Result<()> {
        assert_eq!(target.format(), DRAW_FORMAT);
        self.bind::<P>()?;
        let (device, raw, size) = (self.commands.device.clone(), self.commands.raw, target.size());
        let attachments =
            [vk::RenderingAttachmentInfo::default().image_view(target.0.view).image_layout(Layout::GENERAL)];
        let info = vk::RenderingInfo::default()
            .render_area(extent(size).into())
            .layer_count(1)
            .color_attachments(&attachments);
        let viewport = vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        // SAFETY: recording, and images of this format are made to be drawn to.
        unsafe {
            device.raw.cmd_begin_rendering(raw, &info);
            device.raw.cmd_set_viewport(raw, 0, &[viewport]);
        }
        for Draw { pass, vertices, clip } in draws {
            self.push(&pass)?;
            let [first, end] = clip.map(|corner| corner.min(size));
            let offset = vk::Offset2D { x: first.x as i32, y: first.y as i32 };
            // SAFETY: rendering, with the pipeline and its arguments bound, and the scissor inside the target.
            unsafe {
                device.raw.cmd_set_scissor(raw, 0, &[vk::Rect2D { offset, extent: extent(end.saturating_sub(first)) }]);
                device.raw.cmd_draw(raw, vertices.len() as u32, 1, vertices.start, 0);
            }
        }
        // SAFETY: rendering was begun above.
        unsafe { device.raw.cmd_end_rendering(raw) };
        self.commands.end_pass(P::PROGRAM.name);
        Ok(())
    }

    /// Binds a program's pipeline, making it on first use, and the texture table.
    fn bind<P: Pass>(&mut self) -> Result<()> {
        let (cache, commands) = (&mut *self.cache, &mut *self.commands);
        let pipeline = cache.pipelines.get_or_make(P::PROGRAM, &cache.textures)?;
        pipeline.upload_table(commands)?;
        let (device, sets) = (&commands.device.raw, [cache.textures.set]);
        // SAFETY: recording, and every pipeline's layout has the texture table as set 1.
        unsafe {
            device.cmd_bind_pipeline(commands.raw, pipeline.bind_point, pipeline.raw);
            device.cmd_bind_descriptor_sets(commands.raw, pipeline.bind_point, pipeline.layout, 1, &sets, &[]);
        }
        Ok(())
    }

    fn push<P: Pass>(&mut self, pass: &P) -> Result<()> {
        let sampler = self.cache.textures.sampler(Filter::Linear, [Wrap::Clamp; 2])?;
        Arguments::of(pass, sampler).push(self.commands, P::PROGRAM, self.cache.pipelines.get(P::PROGRAM));
        Ok(())
    }
}
