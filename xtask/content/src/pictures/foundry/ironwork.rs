//! Iron: cast, rolled and riveted.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec2, Vec2, ivec2, vec2, vec3};

use super::{Block, to_nearest};
use crate::noise::{clouds, hash, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const IRON: Surface = Surface { units: 32.0, texel: iron };
pub const PLATE: Surface = Surface { units: 64.0, texel: plate };
pub const TREAD: Surface = Surface { units: 32.0, texel: tread };
pub const GIRDER: Surface = Surface { units: 16.0, texel: girder };
pub const GRATING: Surface = Surface { units: 16.0, texel: grating };
pub const LATTICE: Surface = Surface { units: 32.0, texel: lattice };

/// Scale and oil make it part matte, which also lets it be seen where there is nothing to reflect.
const BLACKED: Texel = Texel { metalness: 0.6, ..Texel::metal(vec3(0.15, 0.15, 0.16), 0.47) };
const RUBBED: Texel = Texel::metal(vec3(0.38, 0.37, 0.36), 0.33);
const RUST: Texel = Texel::glazed(vec3(0.17, 0.075, 0.035), 0.85);
const HOLE: Texel = Texel { height: -1.0, ..BLACKED };

/// As it comes from the sand.
fn iron(at: Vec2) -> Texel {
    let mottle = clouds(at, IVec2::splat(4), 4, 400);
    let cast = BLACKED.shaded(0.85 + 0.3 * mottle).raised(0.05 * clouds(at, IVec2::splat(16), 1, 404));
    cast.roughened(-0.15 * mottle).coated(RUST, 0.4 * ramp(0.1, 0.6, clouds(at, IVec2::splat(3), 4, 405)))
}

/// Boiler plates, which rust from their seams.
fn plate(at: Vec2) -> Texel {
    const RIVET_PITCH: f32 = 4.0;
    const RIVET_INSET: f32 = 2.0;
    let block = Block::at(at, ivec2(1, 2), PLATE.units);
    let mottle = clouds(at, IVec2::splat(5), 4, 410);
    let sheet = BLACKED.shaded(1.1 + 0.3 * hash(block.cell, 414) + 0.4 * mottle).roughened(-0.2 * mottle);
    let damp = clouds(at, ivec2(18, 2), 3, 415) + 0.45 * ramp(7.0, 0.0, block.to_joint());
    let seam = ramp(0.0, 0.6, block.to_joint());
    let sheet = sheet.coated(RUST, 0.6 * ramp(0.15, 0.8, damp)).shaded(0.25 + 0.75 * seam).raised(0.5 * seam);
    let inside = block.margin - RIVET_INSET;
    let from_rivet = inside.map(|units| to_nearest(units, RIVET_PITCH));
    if inside.min_element() < RIVET_PITCH / 2.0 { riveted(sheet, from_rivet.length()) } else { sheet }
}

/// Floor plate, whose lozenges are kept bright by feet.
fn tread(at: Vec2) -> Texel {
    const LOZENGES: f32 = 8.0;
    let (cell, within) = ((at * LOZENGES).as_ivec2(), (at * LOZENGES).fract_gl() - 0.5);
    let way = vec2(1.0, if (cell.x + cell.y) % 2 == 0 { 1.0 } else { -1.0 }) * FRAC_1_SQRT_2;
    let lozenge = ramp(0.17, 0.07, within.perp_dot(way).abs() + 0.55 * within.dot(way).powi(2));
    let wear = clouds(at, IVec2::splat(3), 3, 420);
    BLACKED.shaded(1.15 + 0.4 * wear).coated(RUBBED, lozenge * (0.5 + 0.5 * wear)).raised(0.22 * lozenge)
}

/// The side of a beam that runs across the image: a web between two riveted flanges.
fn girder(at: Vec2) -> Texel {
    let units = at * GIRDER.units;
    let to_edge = to_nearest(units.y, GIRDER.units);
    let flange = ramp(5.0, 4.3, to_edge);
    let beam = BLACKED.shaded(0.65 + 0.45 * flange).raised(0.6 * flange).coated(RUBBED, 0.6 * ramp(0.8, 0.2, to_edge));
    riveted(beam, vec2(to_nearest(units.x + 2.0, 4.0), to_edge - 2.5).length())
}

/// Bearing bars, and thinner ties across them.
fn grating(at: Vec2) -> Texel {
    let units = at * GRATING.units;
    match (to_nearest(units.x, 4.0), to_nearest(units.y, 8.0)) {
        (..0.75, _) => BLACKED.coated(RUBBED, 0.3),
        (_, ..0.5) => BLACKED,
        _ => HOLE,
    }
}

/// A truss that runs across the image: two chords, crossed braces, and a roundel where they meet.
fn lattice(at: Vec2) -> Texel {
    let from_middle = ((at - 0.5) * LATTICE.units).abs();
    let is_chord = from_middle.y > 13.0 || from_middle.x > 15.0;
    let is_brace = (from_middle.x - from_middle.y).abs() < 1.4 && from_middle.length() > 6.0;
    let is_roundel = (from_middle.length() - 6.0).abs() < 1.0;
    if is_chord || is_brace || is_roundel { BLACKED.shaded(0.8) } else { HOLE }
}

/// With a domed head, and the dirt around it, `distance` units from a rivet's middle.
fn riveted(under: Texel, distance: f32) -> Texel {
    const RADIUS: f32 = 0.95;
    let dome = (1.0 - (distance / RADIUS).powi(2)).max(0.0);
    under.shaded(0.55 + 0.45 * ramp(RADIUS, 1.6 * RADIUS, distance)).coated(RUBBED, 0.8 * dome).raised(0.6 * dome)
}
