//! From a caller's numbers to ones that are safe on the GPU, packed as shaders/lib/math.glsl unpacks them.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use half::f16;

/// No light is brighter, so that products and squares of radiance stay finite.
pub const BRIGHTEST: f32 = 1e12;

/// `value` clamped, with NaN taken as `least`.
pub fn within(value: f32, least: f32, most: f32) -> f32 {
    if value >= least { value.min(most) } else { least }
}

/// Each channel clamped from 0 to `most`.
pub fn color(rgb: Vec3, most: f32) -> Vec3 {
    rgb.map(|channel| within(channel, 0.0, most))
}

pub fn luminance(rgb: Vec3) -> f32 {
    rgb.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// A true rotation, whatever the quaternion's length.
pub fn rotation(quaternion: Quat) -> Mat3 {
    Mat3::from_quat(Vec4::from(quaternion).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4))
}

/// GLSL's `Affine`, and Vulkan's transform.
pub fn rows(affine: Affine3A) -> [Vec4; 3] {
    let matrix = Mat4::from(affine);
    [0, 1, 2].map(|row| matrix.row(row))
}

/// Octahedral, 16 bits an axis; or 0 for a vector with no direction.
pub fn direction(vector: Vec3) -> u32 {
    let Some(unit) = vector.try_normalize() else { return 0 };
    let flat = unit.xy() / unit.abs().element_sum();
    let folded = if unit.z >= 0.0 { flat } else { (1.0 - Vec2::new(flat.y, flat.x).abs()) * flat.signum() };
    let [x, y] = folded.to_array().map(|axis| ((axis * 32767.0).round() + 32768.0) as u32);
    x | y << 16
}

/// A direction, with its lowest bit set if the bitangent is mirrored.
pub fn tangent(tangent: Vec4) -> u32 {
    match direction(tangent.truncate()) {
        0 => 0,
        packed => packed & !1 | u32::from(tangent.w < 0.0),
    }
}

/// RGBA8, with the square roots of R, G and B, which spends the bits where the eye wants them.
pub fn vertex_color(rgba: Vec4) -> u32 {
    let encoded = rgba.truncate().map(f32::sqrt).extend(rgba.w);
    u32::from_le_bytes(encoded.to_array().map(|channel| (channel * 255.0).round() as u8))
}

pub fn snorm_bytes(values: Vec4) -> u32 {
    u32::from_le_bytes(values.to_array().map(|value| (value.clamp(-1.0, 1.0) * 127.0).round() as i8 as u8))
}

pub fn halves(low: f32, high: f32) -> u32 {
    u32::from(f16::from_f32(low).to_bits()) | u32::from(f16::from_f32(high).to_bits()) << 16
}
