//! The sky, as an equirectangular image of radiance.

use std::{
    f32::consts::{PI, TAU},
    io::Cursor,
};

use glam::{Vec2, Vec3, ivec2, vec2, vec3};
use image::{ImageFormat, Rgb32FImage};

use crate::noise::{clouds, ramp};

const WIDTH: u32 = 384;
/// Where the sun stands, as the level's yaw and pitch: opposite its `_sun_angle`. The disc is the level's own light.
const SUN_DEGREES: Vec2 = vec2(49.0, 20.0);

const ZENITH: Vec3 = vec3(0.16, 0.32, 0.85);
const FAR_HORIZON: Vec3 = vec3(0.7, 0.55, 0.8);
const SUNSET: Vec3 = vec3(2.6, 1.35, 0.6);
const CLOUD: Vec3 = vec3(1.1, 0.55, 0.5);
const HILLS: Vec3 = vec3(0.07, 0.07, 0.12);

/// A clear evening, with streaks of lit cloud above distant hills.
pub fn dusk() -> Vec<u8> {
    let size = vec2(WIDTH as f32, WIDTH as f32 / 2.0);
    let texel = |x, y| radiance((vec2(x as f32, y as f32) + 0.5) / size).to_array().into();
    let mut bytes = Cursor::new(Vec::new());
    let image = Rgb32FImage::from_fn(WIDTH, WIDTH / 2, texel);
    image.write_to(&mut bytes, ImageFormat::Hdr).expect("writing to memory cannot fail");
    bytes.into_inner()
}

fn radiance(at: Vec2) -> Vec3 {
    let direction = |yaw: f32, pitch: f32| (Vec2::from_angle(yaw) * pitch.cos()).extend(pitch.sin());
    let view = direction((0.75 - at.x) * TAU, (0.5 - at.y) * PI);
    let sunward = 0.5 + 0.5 * view.dot(direction(SUN_DEGREES.x.to_radians(), SUN_DEGREES.y.to_radians()));

    let horizon = FAR_HORIZON.lerp(SUNSET, sunward.powi(3));
    let clear = ZENITH.lerp(horizon, (-3.2 * view.z.max(0.0)).exp()) + SUNSET * sunward.powi(60);
    let cover = ramp(0.0, 0.6, clouds(at, ivec2(7, 22), 4, 100)) * (1.0 - ramp(0.75, 0.98, view.z));
    let sky = clear.lerp(CLOUD * (0.5 + sunward), 0.7 * cover);

    let skyline = 0.03 + 0.04 * clouds(at.with_y(0.0), ivec2(12, 1), 3, 110);
    HILLS.lerp(sky, ramp(-0.01, 0.01, view.z - skyline))
}
