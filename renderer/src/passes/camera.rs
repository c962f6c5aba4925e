//! Camera rays: the surface that each pixel shows.

use glam::{UVec2, Vec2};

use super::{HALVES, PACKED};
use crate::gpu::{Format, Graph, Image};
use crate::world::BoundScene;
use crate::{Result, shaders};

/// Glass shows two things at once, and each is denoised by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// What is seen through glass, and everything that is not glass.
    Main,
    /// What glass and polish reflect.
    Forked,
}

/// See camera.rgen for what each image holds.
pub struct Surfaces {
    pub layer: Layer,
    pub guides: Image,
    pub albedos: Image,
    pub emission: Image,
    pub motion: Image,
    /// Only in a frame that has effects.
    pub veils: Option<Image>,
}

/// Where the paths that light a layer set off from. These are apart so that their memory can serve the denoiser.
pub struct Starts {
    pub hits: Image,
    pub rays: Image,
}

/// Traces the main layer or, given that, the forked one.
pub fn trace(
    graph: &mut Graph,
    scene: &BoundScene,
    main: Option<&Surfaces>,
    size: UVec2,
    jitter: Vec2,
    max_steps: u32,
) -> Result<(Surfaces, Starts)> {
    let (layer, main_emission) = match main {
        Some(main) => (Layer::Forked, &main.emission),
        None => (Layer::Main, &graph.zeroed(HALVES, UVec2::ONE)?),
    };
    let surfaces = Surfaces {
        layer,
        guides: graph.image(PACKED, size)?,
        albedos: graph.image(Format::R32G32_UINT, size)?,
        emission: graph.image(HALVES, size)?,
        motion: graph.image(HALVES, size)?,
        veils: scene.has_effects.then(|| graph.image(HALVES, size)).transpose()?,
    };
    let starts = Starts { hits: graph.image(PACKED, size)?, rays: graph.image(PACKED, size)? };
    let (Surfaces { guides, albedos, emission, motion, .. }, Starts { hits, rays }) = (&surfaces, &starts);
    // With no effects nothing is written there, and any image will do.
    let veils = surfaces.veils.as_ref().unwrap_or(emission);
    let (scene, tlas, is_forked_layer) = (&scene.constants, scene.tlas, u32::from(layer == Layer::Forked));
    graph.run(
        shaders::Camera {
            scene,
            tlas,
            hits,
            rays,
            guides,
            albedos,
            emission,
            motion,
            main_emission,
            veils,
            jitter,
            is_forked_layer,
            max_steps,
        },
        size,
    )?;
    Ok((surfaces, starts))
}
