//! What the observatory is built of.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use glam::{Vec2, Vec3, ivec2, vec2, vec3};

use super::bond::Block;
use crate::noise::{clouds, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const ASHLAR: Surface = Surface { units: 128.0, texel: ashlar };
pub const LIMESTONE: Surface = Surface { units: 128.0, texel: limestone };
pub const WHITE_MARBLE: Surface = Surface { units: 128.0, texel: white_marble };
pub const GREEN_MARBLE: Surface = Surface { units: 128.0, texel: green_marble };
pub const RED_MARBLE: Surface = Surface { units: 128.0, texel: red_marble };
pub const INLAY: Surface = Surface { units: 128.0, texel: inlay };
pub const COFFER: Surface = Surface { units: 64.0, texel: coffer };
pub const FRIEZE: Surface = Surface { units: 24.0, texel: frieze };

const GOLD: Vec3 = vec3(0.9, 0.64, 0.24);
const ULTRAMARINE: Vec3 = vec3(0.03, 0.08, 0.27);

/// Finely jointed limestone.
fn ashlar(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(4, 8), 0.5, 0.25);
    let to_joint = block.to_joint + 0.002 * clouds(at, ivec2(32, 32), 2, 300);
    let bed = limestone(at + block.lot(302)).color * Vec3::splat(0.95).lerp(vec3(0.76, 0.73, 0.7), block.lot(303));
    let height = 0.4 * ramp(0.0, 0.007, to_joint) + 0.4 * clouds(at + block.lot(304), ivec2(14, 18), 3, 305);
    Texel::matte(vec3(0.25, 0.22, 0.18)).mix(Texel::matte(bed).raised(height), ramp(0.0005, 0.003, to_joint))
}

/// The same stone with no joints, for mouldings.
fn limestone(at: Vec2) -> Texel {
    let grain = 0.2 * clouds(at, ivec2(4, 9), 5, 310) + 0.12 * clouds(at, ivec2(56, 64), 2, 315);
    Texel::matte(vec3(0.62, 0.56, 0.46) * (1.0 + grain))
}

fn white_marble(at: Vec2) -> Texel {
    marble(at, vec3(0.72, 0.69, 0.63), vec3(0.36, 0.35, 0.35), 320)
}

fn green_marble(at: Vec2) -> Texel {
    marble(at, vec3(0.018, 0.06, 0.048), vec3(0.09, 0.19, 0.15), 350)
}

fn red_marble(at: Vec2) -> Texel {
    marble(at, vec3(0.24, 0.05, 0.035), vec3(0.42, 0.22, 0.16), 380)
}

/// An eight-pointed star in a dark roundel, with red lozenges where four such slabs meet.
fn inlay(at: Vec2) -> Texel {
    const JOINT: f32 = 0.002;
    let from_centre = at - 0.5;
    let (radius, from_corner) = (from_centre.length(), 0.5 - from_centre.abs());
    let (white, green, red) = (white_marble(at), green_marble(at), red_marble(at));
    let yellow = marble(at, vec3(0.6, 0.4, 0.14), vec3(0.4, 0.22, 0.08), 410);
    let facet = if (from_centre.to_angle() * 8.0 / TAU).rem_euclid(1.0) < 0.5 { white } else { yellow };

    // Signed distances and stones, the topmost piece first.
    let pieces = [
        (star(from_centre, 0.29), facet),
        (radius - 0.31, green),
        (radius - 0.335, yellow),
        (radius - 0.36, green),
        ((from_corner.element_sum() - 0.17) * FRAC_1_SQRT_2, red),
        ((from_corner.element_sum() - 0.21) * FRAC_1_SQRT_2, green),
        (-from_corner.min_element(), white),
    ];
    let piece = pieces.into_iter().find(|&(distance, _)| distance < 0.0);
    let stone = piece.filter(|&(distance, _)| distance < -JOINT).map(|(_, stone)| stone);
    stone.unwrap_or(Texel::matte(Vec3::splat(0.1)))
}

/// One sunken panel of a ceiling: stepped plaster, a gilt bead, and a star on blue.
fn coffer(at: Vec2) -> Texel {
    let from_centre = at - 0.5;
    let inset = 0.5 - from_centre.abs().max_element();
    let height = -2.0 * (ramp(0.07, 0.105, inset) + ramp(0.14, 0.175, inset) + ramp(0.2, 0.23, inset));
    let plaster = Texel::matte(vec3(0.62, 0.57, 0.48) * (1.0 + 0.07 * height)).raised(height);
    let panel = plaster.mix(Texel::matte(ULTRAMARINE).raised(height), ramp(0.2, 0.205, inset));
    let bead = 1.0 - ramp(0.014, 0.019, (inset - 0.19).abs());
    let ray = star(from_centre, 0.2);
    panel.mix(Texel::metal(GOLD, 0.4).raised(height - 32.0 * ray.min(0.0)), bead.max(1.0 - ramp(-0.003, 0.0, ray)))
}

/// One turn of a gilt meander on blue.
fn frieze(at: Vec2) -> Texel {
    #[rustfmt::skip]
    const KEY: [&[u8; 8]; 11] = [
        b"########",
        b"........",
        b"#######.",
        b"#.....#.",
        b"#.###.#.",
        b"#.#.#.#.",
        b"#.#...#.",
        b"#.#####.",
        b"#.......",
        b"########",
        b"########",
    ];
    let (row, column) = ((at.y * 11.0) as usize % 11, (at.x * 8.0) as usize % 8);
    if KEY[row][column] == b'#' { Texel::metal(GOLD, 0.4).raised(0.4) } else { Texel::matte(ULTRAMARINE) }
}

fn marble(at: Vec2, ground: Vec3, veins: Vec3, seed: u32) -> Texel {
    let vein = |slope: Vec2, width, seed| {
        1.0 - ramp(0.0, width, (PI * (at.dot(slope) + 1.3 * clouds(at, ivec2(3, 3), 6, seed))).sin().abs())
    };
    let veining = 0.5 * vein(vec2(2.0, 1.0), 0.25, seed) + 0.3 * vein(vec2(-2.0, 3.0), 0.18, seed + 10);
    let cloud = ramp(-0.1, 0.7, clouds(at, ivec2(5, 5), 5, seed + 20));
    Texel::matte(ground.lerp(veins, (veining + 0.4 * cloud).min(1.0)))
}

/// The signed distance to a star of eight points that reach `radius` from the origin.
fn star(point: Vec2, radius: f32) -> f32 {
    let turn = point.to_angle() * 8.0 / TAU;
    let folded = Vec2::from_angle((turn - turn.round()).abs() * TAU / 8.0) * point.length();
    (folded - Vec2::X * radius).dot(vec2(0.26, 0.966))
}
