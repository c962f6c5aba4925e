//! The debug views.

use glam::UVec2;

use super::camera::Surfaces;
use super::denoise::Denoised;
use super::{HALVES, Output};
use crate::gpu::{Format, Graph};
use crate::{Result, View, shaders};

/// One of the things that the main layer is made from, if `view` asks for one.
pub fn inspect(
    graph: &mut Graph,
    view: View,
    surfaces: &Surfaces,
    denoised: &Denoised,
    size: UVec2,
) -> Result<Option<Output>> {
    let view = match view {
        View::Albedo => shaders::VIEW_ALBEDO,
        View::Normals => shaders::VIEW_NORMALS,
        View::Motion => shaders::VIEW_MOTION,
        View::Direct => shaders::VIEW_DIRECT,
        View::Indirect => shaders::VIEW_INDIRECT,
        View::Variance => shaders::VIEW_VARIANCE,
        View::History => shaders::VIEW_HISTORY,
        View::Picture | View::Split => return Ok(None),
    };
    let (Surfaces { guides, albedos, motion, .. }, Denoised { light, mean, ages }) = (surfaces, denoised);
    let (values, display) = (&graph.image(HALVES, size)?, &graph.image(Format::R8G8B8A8_UNORM, size)?);
    graph.run(shaders::Inspect { guides, albedos, motion, light, mean, ages, values, display, view }, size)?;
    Ok(Some(Output { radiance: values.clone(), display: display.clone() }))
}
