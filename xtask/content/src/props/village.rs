//! What the village is dressed with. Each stands on its origin.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3, ivec2, vec3};

use super::kit::Assembly;
use crate::{
    finish::{BARK, BERRY, Finish, HEARTH_LIGHT, IRON, LEAVES, NEEDLES, ORE, ROCK, SACKING, TIMBER},
    noise::hash,
    prop::Prop,
    shape::{Shape, Solid},
};

/// From 0 to 1.
fn lot(index: usize, seed: u32) -> f32 {
    hash(ivec2(index as i32, 0), seed)
}

pub fn pine() -> Prop {
    const POINTS: usize = 18;
    let tier = |tier: usize| {
        let (height, radius) = (1.5 + 0.92 * tier as f32, 2.1 - 0.26 * tier as f32);
        let ring = |share: f32, rise: f32| {
            Vec::from_iter((0..POINTS).map(|point| {
                let reach = if point % 2 == 0 { 0.85 + 0.3 * lot(point, tier as u32) } else { 0.55 };
                let (sin, cos) = (TAU * point as f32 / POINTS as f32 + tier as f32).sin_cos();
                vec3(cos, -0.3 * reach, -sin) * radius * reach * share + Vec3::Y * (height + rise)
            }))
        };
        Shape::loft(&[ring(1.0, 0.3), ring(0.02, 1.9)])
    };
    let crown = (1..7).map(tier).fold(tier(0), Solid::and);
    Prop::new(
        "pine",
        Assembly::of(BARK, Shape::lathe(&[(0.36, -0.6), (0.22, 0.4), (0.12, 3.0)], 7)).with(NEEDLES, crown),
    )
}

/// A lump cut by planes at random.
fn lump(radius: f32, faces: usize, seed: u32) -> Shape {
    Shape::within(&Vec::from_iter((0..faces).map(|face| {
        let (up, (sin, cos)) =
            (1.0 - (2 * face + 1) as f32 / faces as f32, (2.4 * face as f32 + lot(face, seed)).sin_cos());
        (vec3(cos, 0.0, sin) * (1.0 - up * up).sqrt() + Vec3::Y * up, radius * (0.8 + 0.3 * lot(face, seed + 1)))
    })))
}

/// Lumps of one finish, with small things of another set in them.
fn studded(name: &'static str, (bulk, stud): (Finish, Finish), shape: Shape) -> Prop {
    let studs = shape.clone().at([0.36, 0.72, 0.1]).and(shape.at([0.52, 0.4, -0.2])).around(4);
    let lumps = lump(0.56, 18, 3).at([0.0, 0.36, 0.0]).and(lump(0.34, 10, 7).at([0.5, 0.14, 0.36]));
    Prop::new(name, Assembly::of(bulk, lumps).with(stud, studs))
}

pub fn vein() -> Prop {
    studded("vein", (ROCK, ORE), Shape::block([0.2, 0.14, 0.14]).rolled(35.0).yawed(20.0))
}

pub fn bush() -> Prop {
    studded("bush", (LEAVES, BERRY), Shape::sphere(0.075, 4))
}

pub fn anvil() -> Prop {
    let side = [
        (-0.3, 0.55),
        (0.26, 0.55),
        (0.1, 0.7),
        (0.14, 0.8),
        (0.56, 0.96),
        (-0.38, 0.96),
        (-0.38, 0.86),
        (-0.14, 0.72),
    ];
    Prop::new("anvil", Assembly::of(BARK, Shape::drum(0.4, 0.0, 0.55, 9)).with(IRON, Shape::slab(&side, 0.24)))
}

pub fn sack() -> Prop {
    let profile = [(0.0, 0.0), (0.19, 0.02), (0.23, 0.15), (0.16, 0.3), (0.045, 0.37), (0.1, 0.46), (0.0, 0.42)];
    Prop::new("sack", [(SACKING, Shape::lathe(&profile, 8))])
}

/// The timbers, windows and door of a house whose walls are 6 m along X and 8 m along Z, and 4 m to the eaves.
pub fn house() -> Prop {
    let beam = |size: [f32; 3], at: [f32; 3]| Shape::block(size).at(at);
    // About the middle of a wall's foot, facing +X.
    let window = |y: f32, z: f32| {
        let bars = beam([0.1, 1.1, 0.06], [0.0, y, z]).and(beam([0.1, 0.06, 1.0], [0.0, y, z]));
        let surround = beam([0.04, 1.26, 1.16], [0.0, y, z]).and(beam([0.3, 0.09, 1.3], [0.0, y - 0.62, z]));
        Assembly::of(TIMBER, bars.and(surround)).with(HEARTH_LIGHT, beam([0.06, 1.06, 0.96], [0.0, y, z]))
    };
    let frame = |length: f32| {
        let rails = beam([0.14, 0.2, length], [0.0, 0.85, 0.0]).and(beam([0.14, 0.2, length], [0.0, 3.05, 0.0]));
        let posts = beam([0.12, 3.2, 0.2], [0.0, 2.4, -length / 6.0]).row(2, [0.0, 0.0, length / 3.0]);
        let brace = |side: f32| Shape::block([0.1, 1.5, 0.15]).transformed(Affine3A::from_rotation_x(side * 0.9));
        let braces = brace(1.0).at([0.0, 3.55, -length / 3.0]).and(brace(-1.0).at([0.0, 3.55, length / 3.0]));
        Assembly::of(TIMBER, rails.and(posts).and(braces).and(beam([0.3, 3.3, 0.3], [-0.06, 2.4, length / 2.0 - 0.06])))
    };
    let long = frame(8.0).and(window(2.0, -2.66)).and(window(2.0, 2.66)).at([3.0, 0.0, 0.0]);
    let gable = beam([0.14, 0.2, 5.8], [0.0, 4.05, 0.0]).and(beam([0.12, 2.7, 0.2], [0.0, 5.4, 0.0]));
    let short = frame(6.0).and(window(2.0, 0.0)).with(TIMBER, gable).at([4.0, 0.0, 0.0]).yawed(90.0);
    let door = Assembly::of(BARK, beam([0.2, 2.3, 1.3], [3.0, 1.2, 0.0]))
        .with(IRON, beam([0.03, 0.09, 1.1], [3.1, 0.6, 0.0]).row(2, [0.0, 1.2, 0.0]))
        .with(ROCK, beam([0.7, 0.16, 1.7], [3.3, 0.08, 0.0]).and(beam([0.8, 2.4, 0.9], [-1.0, 6.8, 2.4])));
    Prop::new("house", long.and(short).around(2).and(door))
}
