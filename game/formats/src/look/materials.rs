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
    finishes: HashMap<Surface, Option<Finish>>,
    materials: Vec<Material<usize>>,
}

impl<'a> Materials<'a> {
    pub fn new(paints: Paints<'a>, daylight: Daylight) -> Self {
        Self { paints, daylight, finishes: HashMap::new(), materials: Vec::new() }
    }

    /// `None` if nothing of the surface can be seen.
    pub fn of(&mut self, surface: &Surface) -> Option<Finish> {
        let seen = SurfaceFlags::LIGHT | SurfaceFlags::SKY | SurfaceFlags::TRANSLUCENT | SurfaceFlags::ALPHA_TEST;
        let value = if surface.flags.contains(SurfaceFlags::LIGHT) { surface.value.max(0) } else { 0 };
        let surface = Surface { flags: surface.flags & seen, value, ..surface.clone() };
        *self.finishes.entry(surface).or_insert_with_key(|surface| {
            let (material, paint) = if surface.flags.contains(SurfaceFlags::SKY) {
                (sky_window(surface, self.daylight, &mut self.paints), Paint::PLAIN)
            } else {
                let paint = self.paints.get(&surface.texture);
                (glowing(scattering(surface, paint)?, surface, paint), paint)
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
            material = Material::glass(Vec3::ONE.lerp(hue(paint.mean), opacity), None);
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
