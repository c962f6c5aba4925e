//! From a face's texture and flags to a material.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use sconce_scene::{Alpha, Material, Texture};

use super::lights::{Daylight, face_radiance, hue};
use super::paints::{Paint, Paints};
use crate::level::face::Surface;
use crate::{Contents, SurfaceFlags};

/// Water's index of refraction, which serves for every liquid.
const LIQUID_IOR: f32 = 1.33;
/// What is left of white light after a metre of pure water, whose colour shows if its texture has none.
const PURE_WATER: Vec3 = Vec3::new(0.74, 0.93, 0.96);
/// Water takes on its texture's hue over this many metres: by its flags, a third opaque, two thirds, or wholly.
const WATER_TINT_METRES: [f32; 3] = [4.0, 2.0, 1.0];
/// The reflectance of a household mirror, whose glass is faintly green.
const SILVERING: Vec3 = Vec3::new(0.88, 0.91, 0.9);

/// What a face needs to know of its material.
#[derive(Clone, Copy)]
pub struct Finish {
    /// Its index among the level's materials.
    pub material: usize,
    pub texture_size: Vec2,
}

/// The materials made so far, one for each way a face can look.
pub struct Materials<'a> {
    paints: Paints<'a>,
    daylight: Daylight,
    /// By surface, and by whether it is the top of some water.
    finishes: HashMap<(Surface, bool), Option<Finish>>,
    materials: Vec<Material<usize>>,
}

impl<'a> Materials<'a> {
    pub fn new(paints: Paints<'a>, daylight: Daylight) -> Self {
        Self { paints, daylight, finishes: HashMap::new(), materials: Vec::new() }
    }

    /// `None` if nothing of the surface can be seen.
    pub fn of(&mut self, surface: &Surface, faces_up: bool) -> Option<Finish> {
        let seen = SurfaceFlags::LIGHT | SurfaceFlags::SKY | SurfaceFlags::TRANSLUCENT | SurfaceFlags::ALPHA_TEST;
        let value = if surface.flags.contains(SurfaceFlags::LIGHT) { surface.value.max(0) } else { 0 };
        let surface = Surface { flags: surface.flags & seen, value, ..surface.clone() };
        // Water that is opaque and glows is there to be seen by, like lava.
        let is_clear = surface.flags.intersects(SurfaceFlags::TRANSLUCENT) || value == 0;
        let tops_water = faces_up && is_clear && surface.medium == Contents::WATER;
        *self.finishes.entry((surface, tops_water)).or_insert_with_key(|(surface, _)| {
            let (material, paint) = if surface.flags.contains(SurfaceFlags::SKY) {
                (sky_window(surface, self.daylight, &mut self.paints), Paint::PLAIN)
            } else if surface.is_mirror() {
                (Material::metal(SILVERING, 0.0), Paint::PLAIN)
            } else {
                let paint = self.paints.get(&surface.texture);
                let material = if tops_water { water(surface, paint) } else { scattering(surface, paint)? };
                (glowing(material, surface, paint), paint)
            };
            self.materials.push(material);
            Some(Finish { material: self.materials.len() - 1, texture_size: paint.size })
        })
    }

    pub fn finish(self, level: &str) -> (Vec<Material<usize>>, Vec<Texture>) {
        (self.materials, self.paints.finish(level))
    }
}

fn sky_window(surface: &Surface, daylight: Daylight, paints: &mut Paints) -> Material<usize> {
    let mut material = Material::lamp(daylight.ambient_radiance);
    material.sky_window = true;
    // The texture is never seen, so it is needed only to colour the light.
    if surface.value > 0 && daylight.sky_faces_shine {
        let mean = paints.get(&surface.texture).mean;
        material.emission += hue(mean) * face_radiance(surface.value, mean);
    }
    material
}

fn water(surface: &Surface, paint: Paint) -> Material<usize> {
    let flags = [SurfaceFlags::TRANS33, SurfaceFlags::TRANS66];
    let metres = WATER_TINT_METRES[flags.iter().position(|&flag| surface.flags.contains(flag)).unwrap_or(2)];
    // However pure the hue, some of every colour gets through.
    Material::water(PURE_WATER * hue(paint.mean).max(Vec3::splat(0.1)).powf(1.0 / metres), 1.0)
}

/// How a surface reflects and passes light. `None` if it is all hole.
fn scattering(surface: &Surface, paint: Paint) -> Option<Material<usize>> {
    let Surface { flags, medium, .. } = *surface;
    let mut material = Material::diffuse(Vec3::splat(paint.factor));
    material.base_color_texture = paint.texture;

    if paint.coverage < 1.0 && flags.intersects(SurfaceFlags::TRANSLUCENT | SurfaceFlags::ALPHA_TEST) {
        // Quake II had holes only in translucent faces, so that is how its fences and signs are flagged.
        material.alpha = Alpha::Mask(0.5);
        return (paint.coverage > 0.0).then_some(material);
    }
    if flags.intersects(SurfaceFlags::TRANSLUCENT) {
        let is_clearer = flags.contains(SurfaceFlags::TRANS33);
        let opacity = if is_clearer { 1.0 / 3.0 } else { 2.0 / 3.0 };
        if medium.intersects(Contents::LIQUID) {
            material = Material::glass(Vec3::ONE.lerp(hue(paint.mean), opacity), None);
            material.ior = LIQUID_IOR;
        } else if is_clearer && medium.is_empty() {
            // A third and two thirds together make stained glass.
            let tint = if flags.contains(SurfaceFlags::TRANSLUCENT) { 1.0 } else { opacity };
            material = Material::glass(Vec3::ONE.lerp(hue(paint.mean), tint), None);
        } else {
            material.base_color.w = opacity;
            material.alpha = Alpha::Blend;
        }
    }
    Some(material)
}

/// Adds a light face's glow, which keeps its texture's pattern.
fn glowing(mut material: Material<usize>, surface: &Surface, paint: Paint) -> Material<usize> {
    let brightest = paint.mean.max_element();
    if surface.value > 0 && brightest > 0.0 {
        material.emission = Vec3::splat(face_radiance(surface.value, paint.mean) / brightest);
        material.emission_texture = paint.texture;
        material.double_sided = !surface.medium.is_empty();
    }
    material
}
