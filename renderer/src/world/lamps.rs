//! Points, spots and suns, as shaders take them.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use sconce_scene::{Light, LightKind};

use super::light_bounds::LightBounds;
use super::packing::{self, BRIGHTEST, luminance, within};
use crate::shaders::{Lamp, Sun};

/// In metres: past any scene, and still finite when squared.
const LARGEST: f32 = 1e12;

/// The points and spots.
pub fn lamps(lights: impl Iterator<Item = Light>) -> impl Iterator<Item = (Lamp, LightBounds)> {
    lights.filter(|light| light.kind != LightKind::Sun).map(|light| {
        let (intensity, axis) = (packing::color(light.intensity, BRIGHTEST), light.direction.normalize_or(Vec3::NEG_Y));
        let [radius, core] = [light.radius, light.core].map(|length| within(length, 0.0, LARGEST));
        let range = within(light.range, 1e-6, f32::INFINITY);
        // glTF's ramp between the two cones. A point light's is 1 everywhere.
        let (slope, cone_offset, facing) = match light.kind {
            LightKind::Spot { inner_angle, outer_angle } => {
                let [inner, outer] = [inner_angle, outer_angle].map(|angle| within(angle, 0.0, PI));
                let slope = 1.0 / (inner.cos() - outer.cos()).max(1e-3);
                (slope, -outer.cos() * slope, (outer <= FRAC_PI_2).then_some(axis))
            }
            _ => (0.0, 1.0, None),
        };
        let lamp = Lamp {
            position: light.position,
            radius,
            intensity,
            inverse_range_squared: range.powi(-2),
            cone: axis * slope,
            cone_offset,
            core_squared: core * core,
        };
        (lamp, LightBounds::lamp(light.position, radius, facing, luminance(intensity), range, core))
    })
}

/// The suns that give any light, and the luminance of them all.
pub fn suns<'a>(lights: impl Iterator<Item = &'a Light> + Clone) -> (impl Iterator<Item = Sun>, f32) {
    let suns = lights.filter(|light| light.kind == LightKind::Sun).filter_map(|light| {
        let irradiance = packing::color(light.intensity, BRIGHTEST);
        let direction = (-light.direction).try_normalize().filter(|_| luminance(irradiance) > 0.0)?;
        let one_minus_cos_radius = 2.0 * (0.5 * within(light.radius, 0.0, FRAC_PI_2)).sin().powi(2);
        Some(Sun { direction, one_minus_cos_radius, irradiance, cumulative_share: 0.0 })
    });
    let total = suns.clone().fold(0.0, |sum, sun| sum + luminance(sun.irradiance));
    let with_shares = suns.scan(0.0, move |sum, sun| {
        *sum += luminance(sun.irradiance);
        Some(Sun { cumulative_share: *sum / total, ..sun })
    });
    (with_shares, total)
}
