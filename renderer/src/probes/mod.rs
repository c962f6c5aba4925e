//! Tests that run the real GLSL piece by piece, through the small shaders in shaders/tests/.
//! All else is tested from outside, in tests/.

mod bsdf;
mod lights;
mod skinning;
mod statistics;
mod synchronisation;

use glam::{UVec2, Vec4};
use sconce_scene::{Change, Frame, Id, Stage};

use crate::gpu::{Adapter, Device, Format, Graph, GraphCache, Image, Instance, Queue};
use crate::world::{BoundScene, World};
use crate::{Options, Result};

/// A validated GPU with a world, and none of the renderer's passes.
struct Bench {
    world: World,
    ids: Id,
    frame: Frame,
    cache: GraphCache,
    queue: Queue,
}

impl Bench {
    fn new() -> Self {
        let instance = Instance::new(&[], true).unwrap();
        let (adapter, _) = Adapter::choose(&instance, None, &Options::default()).unwrap();
        let device = Device::new(instance, adapter, None).unwrap();
        let (cache, queue) = (GraphCache::new(&device, None).unwrap(), Queue::new(&device).unwrap());
        Self { world: World::default(), ids: Id::default(), frame: Frame::default(), cache, queue }
    }

    /// Brings the world up to the last frame drawn, lets `probe` fill `N` images, and reads them back.
    fn run<const N: usize>(
        &mut self,
        size: UVec2,
        probe: impl FnOnce(&mut Graph, &BoundScene, &[Image; N]) -> Result<()>,
    ) -> Result<[Vec<Vec4>; N]> {
        let mut graph = self.cache.record(self.queue.begin()?);
        let scene = self.world.update(&mut graph, &self.frame, size)?;
        let images = std::array::from_fn(|_| graph.image(Format::R32G32B32A32_SFLOAT, size).unwrap());
        let bound = scene.bind(graph.commands)?;
        probe(&mut graph, &bound, &images)?;
        let downloads = images.map(|image| graph.commands.download(&image).unwrap());
        self.queue.submit(None)?;
        self.queue.finish()?;
        Ok(downloads.map(|mut download| download.texels().to_vec()))
    }
}

impl Stage for Bench {
    fn mint(&mut self) -> Id {
        self.ids.advance()
    }

    fn apply(&mut self, change: Change) {
        self.world.apply(change);
    }

    fn draw(&mut self, frame: &Frame) {
        self.frame = frame.clone();
    }
}

/// A seeded stream of numbers from -1 to 1.
fn noise(seed: u64) -> impl FnMut() -> f32 {
    let mut count = 0u64;
    move || {
        count += 1;
        xxhash_rust::xxh3::xxh3_64_with_seed(&count.to_le_bytes(), seed) as i32 as f32 / 2f32.powi(31)
    }
}
