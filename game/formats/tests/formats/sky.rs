//! Sky boxes and sky images.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3};
use sconce_formats::{Look, MemoryFiles, space};
use sconce_scene::Texture;

use crate::fixtures::*;

pub const SUFFIXES: [&str; 6] = ["rt", "lf", "bk", "ft", "up", "dn"];

fn look(files: MemoryFiles) -> Look {
    level_with(files, &entity("worldspawn", &[("sky", "Dusk")], "")).1
}

/// The colour of the sky in a direction of the game's.
pub fn towards(sky: &Texture, direction: Vec3) -> Vec3 {
    let way = space::direction_to_renderer(direction.normalize());
    let uv = Vec2::new(0.5 + way.x.atan2(-way.z) / TAU, way.y.acos() / PI);
    sky.texel((uv * sky.size().as_vec2()).as_uvec2()).truncate()
}

#[test]
fn a_box_shows_each_direction_where_quake_does() {
    // Each texel is painted with the direction it is seen in, by someone inside who sees `right` and `up` so.
    let sides: [fn(f32, f32) -> [f32; 3]; 6] = [
        |right, up| [1.0, -right, up],
        |right, up| [-1.0, right, up],
        |right, up| [right, 1.0, up],
        |right, up| [-right, -1.0, up],
        |right, up| [-up, -right, 1.0],
        |right, up| [up, -right, -1.0],
    ];
    let files = SUFFIXES.iter().zip(sides).fold(MemoryFiles::new(), |files, (suffix, side)| {
        let texel = |x, y| {
            let direction = Vec3::from(side((x as f32 - 7.5) / 8.0, (7.5 - y as f32) / 8.0)).normalize();
            ((direction + 1.0) / 2.0).powf(1.0 / 2.2).extend(1.0).to_array().map(|c| (c * 255.0).round() as u8)
        };
        files.with(&format!("env/dusk{suffix}.tga"), encode(image::ImageFormat::Tga, 16, texel))
    });
    let look = look(files);
    let sky = &look.textures[look.sky.texture.unwrap()];
    for cell in (0..125).filter(|&cell| cell != 62) {
        let direction = Vec3::new((cell % 5) as f32, (cell / 5 % 5) as f32, (cell / 25) as f32) - 2.0;
        let seen = towards(sky, direction) * 2.0 - 1.0;
        assert!(seen.abs_diff_eq(direction.normalize(), 0.05), "{seen} towards {direction}");
    }
}

#[test]
fn a_box_may_be_pcx() {
    let look =
        look(SUFFIXES.iter().fold(MemoryFiles::new(), |f, side| f.with(&format!("env/dusk{side}.pcx"), pcx(255))));
    assert_near(towards(&look.textures[0], Vec3::ONE), Vec3::new(1.0, 0.2122, 0.0));
}

#[test]
fn one_image_is_used_as_it_is() {
    let look = look(MemoryFiles::new().with("env/dusk.png", png(8, |_, _| [9; 4])));
    assert_eq!((look.textures[look.sky.texture.unwrap()].size(), look.sky.color), (UVec2::splat(8), Vec3::ONE));
}

#[test]
fn a_sky_may_be_named_with_its_extension() {
    let files = MemoryFiles::new().with("env/dusk.png", png(8, |_, _| [9; 4]));
    assert!(level_with(files, &entity("worldspawn", &[("sky", "dusk.PNG")], "")).1.sky.texture.is_some());
}

#[test]
fn a_box_with_a_side_missing_is_a_plain_sky_and_one_warning() {
    let look = look(MemoryFiles::new().with("env/duskrt.pcx", pcx(1)));
    assert!(look.sky.texture.is_none() && look.sky.color.min_element() > 0.0);
    assert_one_warning(&look.warnings, &["env/Dusklf"]);
}
