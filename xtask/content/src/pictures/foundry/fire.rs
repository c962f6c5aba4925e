//! Fuel, and what it melts. The colours of those that glow are their light.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use crate::noise::{clouds, hash, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const COAL: Surface = Surface { units: 32.0, texel: coal };
pub const EMBERS: Surface = Surface { units: 32.0, texel: embers };
pub const MOLTEN: Surface = Surface { units: 128.0, texel: molten };

const COALS_ACROSS: i32 = 7;

fn coal(at: Vec2) -> Texel {
    let lump = Lump::at(at, COALS_ACROSS);
    let facet = lump.offset.dot(Vec2::from_angle(lump.random * 20.0));
    let top = ramp(0.0, 0.35, lump.to_crack);
    Texel::matte(vec3(0.06, 0.06, 0.066)).shaded(0.2 + top * (0.5 + lump.random)).raised(top * (1.2 + 2.0 * facet))
}

/// Coals that are hottest in the cracks between them.
fn embers(at: Vec2) -> Texel {
    let lump = Lump::at(at + 0.04 * clouds(at, IVec2::splat(12), 2, 608), 2 * COALS_ACROSS);
    let draught = 0.62 + 0.6 * clouds(at, IVec2::splat(3), 4, 610);
    Texel::matte(incandescence(draught - ramp(0.0, 0.5, lump.to_crack) * (0.1 + 0.4 * lump.random)))
}

/// Running iron, with rafts of slag on it.
fn molten(at: Vec2) -> Texel {
    let eddy = vec2(clouds(at, IVec2::splat(4), 3, 620), clouds(at, IVec2::splat(4), 3, 623));
    let stirred = at + 0.09 * eddy;
    let raft = ramp(0.02, 0.3, Lump::at(stirred, 14).to_crack);
    let slag = raft * ramp(-0.15, 0.3, clouds(stirred, IVec2::splat(4), 3, 626));
    Texel::matte(incandescence(0.78 + 0.3 * clouds(stirred, ivec2(5, 12), 4, 630) - 0.6 * slag))
}

/// From black at 0, through red and orange, to yellow at 1.
fn incandescence(heat: f32) -> Vec3 {
    let heat = heat.clamp(0.0, 1.0);
    vec3(heat.powf(1.8), 0.55 * heat.powf(3.2), 0.03 * heat.powi(6))
}

/// Where a point lies in a tiling Voronoi pattern. Lengths are in lumps.
struct Lump {
    random: f32,
    offset: Vec2,
    to_crack: f32,
}

impl Lump {
    fn at(at: Vec2, across: i32) -> Self {
        let scaled = at * across as f32;
        let mut seeds: [(Vec2, f32); 9] = std::array::from_fn(|n| {
            let cell = scaled.floor().as_ivec2() + ivec2(n as i32 % 3, n as i32 / 3) - 1;
            let random = |seed| hash(cell.rem_euclid(IVec2::splat(across)), seed);
            (scaled - cell.as_vec2() - vec2(random(600), random(601)), random(602))
        });
        seeds.sort_by(|(a, _), (b, _)| a.length_squared().total_cmp(&b.length_squared()));
        let [(offset, random), (next, _), ..] = seeds;
        Self { random, offset, to_crack: next.length() - offset.length() }
    }
}
