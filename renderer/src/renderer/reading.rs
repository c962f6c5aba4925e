//! Reading the last frame back.

use glam::{Vec4, Vec4Swizzles};

use super::Renderer;
use crate::gpu::{Graph, Image};
use crate::passes::{self, FirstHits, Output};
use crate::{Error, Picture, Result, Surfaces};

impl Renderer {
    /// The last frame's linear radiance, before exposure and tone mapping. This waits for the GPU.
    pub fn read_radiance(&mut self) -> Result<Picture<f32>> {
        let Output { radiance, display } = self.last_output()?;
        let rgb = self.read(|graph| passes::resample(graph, &radiance, display.size()), without_alpha)?;
        Ok(Picture { size: display.size(), rgb })
    }

    /// The last frame as a player sees it, in sRGB, with its overlay. This waits for the GPU.
    pub fn read_display(&mut self) -> Result<Picture<u8>> {
        let Output { display, .. } = self.last_output()?;
        Ok(Picture { size: display.size(), rgb: self.read(|_| Ok(display), without_alpha)? })
    }

    /// The last frame's depth, normals, albedo and motion, in either mode. It must have been rendered with
    /// [`Settings::keeps_surfaces`](crate::Settings::keeps_surfaces). This waits for the GPU.
    pub fn read_surfaces(&mut self) -> Result<Surfaces> {
        let size = self.last_output()?.display.size();
        let FirstHits { shapes, albedos, motion } = self.last_hits.clone().ok_or(Error::NoSurfaces)?;
        let vectors = |floats: &[f32]| Vec::from_iter(floats.chunks_exact(4).map(Vec4::from_slice));
        let shapes = self.read(|_| Ok(shapes), vectors)?;
        Ok(Surfaces {
            size,
            depth: shapes.iter().map(|shape| if shape.w > 0.0 { shape.w } else { f32::INFINITY }).collect(),
            normals: shapes.into_iter().map(Vec4::xyz).collect(),
            albedo: self.read(|_| Ok(albedos), vectors)?.into_iter().map(Vec4::xyz).collect(),
            motion: self.read(|_| Ok(motion), vectors)?.into_iter().map(Vec4::xy).collect(),
        })
    }

    fn last_output(&mut self) -> Result<Output> {
        self.guarded(|renderer| Ok(renderer.last.clone()))?.ok_or(Error::NoPicture)
    }

    /// What `convert` makes of the RGBA values of the image that `make` gives.
    fn read<T: bytemuck::Pod, U>(
        &mut self,
        make: impl FnOnce(&mut Graph) -> Result<Image>,
        convert: impl FnOnce(&[T]) -> U,
    ) -> Result<U> {
        self.guarded(|renderer| {
            let mut graph = renderer.graph.record(renderer.queue.begin()?);
            let image = make(&mut graph)?;
            let mut download = graph.commands.download(&image)?;
            renderer.queue.submit(None)?;
            renderer.queue.finish()?;
            Ok(convert(download.texels()))
        })
    }
}

fn without_alpha<T: Copy>(rgba: &[T]) -> Vec<T> {
    rgba.chunks_exact(4).flat_map(|texel| &texel[..3]).copied().collect()
}
