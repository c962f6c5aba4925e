//! From a face's paint and flags to a material.

use glam::{Vec2, Vec3};
use sconce_scene::{Alpha, Material, Texture};

use super::daylight::Daylight;
use super::lights::{face_radiance, hue};
use crate::level::face::Surface;
use crate::paint::{Kind, Paint};
use crate::{Contents, SurfaceFlags};

/// Water's index of refraction, which serves for every liquid.
const LIQUID_IOR: f32 = 1.33;
/// What is left of white light after a metre of pure water, whose colour shows if its texture has none.
const PURE_WATER: Vec3 = Vec3::new(0.74, 0.93, 0.96);
/// The same for slime.
const PURE_SLIME: Vec3 = Vec3::new(0.25, 0.6, 0.08);
/// Water takes on its texture's hue over this many metres: by its flags, a third opaque, two thirds, or wholly.
const WATER_TINT_METRES: [f32; 3] = [4.0, 2.0, 1.0];
/// The share of slime's surface that is scum, which shows its texture.
const SCUM: f32 = 0.5;
/// The colour of lava whose texture is missing.
const PLAIN_LAVA: Vec3 = Vec3::new(1.0, 0.2, 0.02);
/// Lava that is not flagged as a light glows as one of this `value`.
const LAVA_VALUE: i32 = 150;
/// The reflectance of a household mirror, whose glass is faintly green.
const SILVERING: Vec3 = Vec3::new(0.88, 0.91, 0.9);
/// Quake II's rates, in repeats a second: of a flowing face, and of one that also warps.
const FLOW: [f32; 2] = [-1.6, -0.5];
/// How far a warping texture strays, in repeats. Quake II's is twice this, which is harsh at today's resolutions.
const SWAY: f32 = 1.0 / 16.0;
/// A face's light is gathered into the part of it that glows, as if that were at least this share of it.
const LEAST_GLOWING_SHARE: f32 = 0.02;

/// `None` if nothing of the surface can be seen.
pub fn material(surface: &Surface, faces_up: bool, paint: &Paint, daylight: Daylight) -> Option<Material<Texture>> {
    let Surface { mut flags, mut medium, mut value, .. } = *surface;
    match paint.recipe.kind {
        Kind::Invisible => return None,
        Kind::Sky => flags |= SurfaceFlags::SKY,
        Kind::Water => medium = Contents::WATER,
        Kind::Slime => medium = Contents::SLIME,
        Kind::Lava => (medium, flags) = (Contents::LAVA, flags | SurfaceFlags::WARP),
        Kind::Transparent if !flags.intersects(SurfaceFlags::TRANSLUCENT) => flags |= SurfaceFlags::TRANS66,
        _ => {}
    }
    if flags.contains(SurfaceFlags::SKY) {
        return Some(sky_window(value, paint, daylight));
    }
    if surface.is_mirror() {
        return Some(Material::metal(SILVERING, 0.0));
    }

    // A liquid that is opaque and glows is there to be seen by.
    let is_clear = flags.intersects(SurfaceFlags::TRANSLUCENT) || value == 0;
    let mut material = match medium {
        Contents::LAVA => paint.material.clone(),
        Contents::WATER if faces_up && is_clear => water(flags, paint, PURE_WATER),
        Contents::SLIME if faces_up && is_clear => slime(flags, paint),
        _ => scattering(flags, medium, paint)?,
    };
    if medium.contains(Contents::LAVA) && value == 0 {
        value = LAVA_VALUE;
    }
    glow(&mut material, value, paint);
    if medium.contains(Contents::LAVA) && material.emission_texture.is_none() {
        material.emission *= PLAIN_LAVA;
    }
    material.double_sided = !medium.is_empty();
    let warps = flags.contains(SurfaceFlags::WARP);
    material.uv_sway = if warps { SWAY } else { 0.0 };
    material.uv_flow = Vec2::X * if flags.contains(SurfaceFlags::FLOWING) { FLOW[usize::from(warps)] } else { 0.0 };
    Some(material)
}

pub fn is_liquid(surface: &Surface, paint: &Paint) -> bool {
    surface.medium.intersects(Contents::LIQUID) || matches!(paint.recipe.kind, Kind::Water | Kind::Slime)
}

fn sky_window(value: i32, paint: &Paint, daylight: Daylight) -> Material<Texture> {
    let mut material = Material::lamp(daylight.ambient_radiance);
    material.sky_window = true;
    // The texture is never seen, and only colours the light.
    if daylight.sky_faces_shine {
        material.emission += hue(paint.mean) * face_radiance(value, paint.mean);
    }
    material
}

fn water(flags: SurfaceFlags, paint: &Paint, pure: Vec3) -> Material<Texture> {
    let degrees = [SurfaceFlags::TRANS33, SurfaceFlags::TRANS66];
    let metres = WATER_TINT_METRES[degrees.iter().position(|&flag| flags.contains(flag)).unwrap_or(2)];
    // However pure the hue, some of every colour gets through.
    Material::water(pure * hue(paint.mean).max(Vec3::splat(0.1)).powf(1.0 / metres), 1.0)
}

fn slime(flags: SurfaceFlags, paint: &Paint) -> Material<Texture> {
    let mut material = water(flags, paint, PURE_SLIME);
    material.transmission = 1.0 - SCUM;
    material.base_color_texture = paint.material.base_color_texture.clone();
    let plain = PURE_SLIME.extend(1.0);
    material.base_color = if material.base_color_texture.is_some() { paint.material.base_color } else { plain };
    material
}

/// How a surface reflects and passes light. `None` if it is all hole.
fn scattering(flags: SurfaceFlags, medium: Contents, paint: &Paint) -> Option<Material<Texture>> {
    let mut material = paint.material.clone();
    // Quake II had holes only in translucent faces, so that is how its fences and signs are flagged.
    if paint.coverage < 1.0 && flags.intersects(SurfaceFlags::TRANSLUCENT | SurfaceFlags::ALPHA_TEST) {
        material.alpha = Alpha::Mask(0.5);
    }
    if material.alpha != Alpha::Opaque {
        return (paint.coverage > 0.0).then_some(material);
    }
    let is_glass = paint.recipe.kind == Kind::Glass;
    if !(is_glass || flags.intersects(SurfaceFlags::TRANSLUCENT)) {
        return Some(material);
    }

    let is_clearer = flags.contains(SurfaceFlags::TRANS33) || !flags.contains(SurfaceFlags::TRANS66);
    let opacity = if is_clearer { 1.0 / 3.0 } else { 2.0 / 3.0 };
    let pane = |tint: f32| Material::glass(Vec3::ONE.lerp(hue(paint.mean), tint), None);
    // Only a pattern can be seen to flow.
    let is_patterned = flags.contains(SurfaceFlags::FLOWING) || paint.recipe.kind == Kind::Transparent;
    if medium.intersects(Contents::LIQUID) && !is_patterned {
        material = pane(opacity);
        material.ior = LIQUID_IOR;
    } else if is_glass || (is_clearer && medium.is_empty() && !is_patterned) {
        // A third and two thirds together make stained glass.
        material = pane(if flags.contains(SurfaceFlags::TRANSLUCENT) { 1.0 } else { opacity });
        (material.normal_texture, material.normal_scale) =
            (paint.material.normal_texture.clone(), paint.material.normal_scale);
    } else {
        (material.alpha, material.base_color.w) = (Alpha::Blend, opacity);
    }
    Some(material)
}

/// A light face gives as much light as its compiler took it to, whichever part of its texture glows.
fn glow(material: &mut Material<Texture>, value: i32, paint: &Paint) {
    if value == 0 || paint.recipe.ignores_value {
        return paint.light(material);
    }
    let (texture, mean) = paint.pattern_of_light();
    let brightest = mean.max_element().max(LEAST_GLOWING_SHARE * paint.mean.max_element());
    if brightest > 0.0 {
        let factor = paint.recipe.emissive_factor.unwrap_or(1.0);
        material.emission = Vec3::splat(face_radiance(value, paint.mean) / brightest * factor);
        material.emission_texture = texture;
    }
}
