//! Leaded windows. Colours are the share of light that passes.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, vec2, vec3};

use super::png;
use crate::noise::{hash, ramp};

const LEAD: Vec3 = Vec3::splat(0.004);
const AMBER: Vec3 = vec3(0.95, 0.55, 0.08);
const COBALT: Vec3 = vec3(0.05, 0.2, 0.85);
const RUBY: Vec3 = vec3(0.8, 0.04, 0.06);
const STRAW: Vec3 = vec3(0.95, 0.88, 0.66);
const TEAL: Vec3 = vec3(0.06, 0.62, 0.62);

/// A wheel of twelve petals and twelve roundels about a sun. It fills the circle that fits the image.
pub fn rose() -> Vec<u8> {
    const SPOKES: f32 = 12.0;
    const LEAD_WIDTH: f32 = 0.012;
    png(384, |at| {
        let at = 2.0 * at - 1.0;
        let (radius, turn) = (at.length(), at.to_angle() / TAU * SPOKES);
        // The point, turned back into the wedge about +X; or into the one between two spokes.
        let folded = |turn: f32| Vec2::from_angle((turn - turn.round()).abs() * TAU / SPOKES) * radius;
        let (wedge, between) = (folded(turn), folded(turn + 0.5));
        let petal = wedge.distance(vec2(wedge.x.clamp(0.3, 0.55), 0.0)) - 0.21 * wedge.x.clamp(0.3, 0.55);

        // Signed distances and colours, the topmost piece first.
        let pieces = [
            (radius - 0.11, STRAW),
            (radius - 0.21, AMBER),
            (petal + 0.05, AMBER),
            (petal, RUBY),
            (between.distance(vec2(0.76, 0.0)) - 0.055, STRAW),
            (between.distance(vec2(0.76, 0.0)) - 0.125, TEAL),
            (wedge.distance(vec2(0.82, 0.0)) - 0.045, RUBY),
            (radius - 0.91, COBALT),
            (radius - 2.0, if turn.rem_euclid(0.5) < 0.25 { AMBER } else { RUBY }),
        ];
        let piece = pieces.into_iter().find(|&(distance, _)| distance < LEAD_WIDTH);
        let color = piece.filter(|&(distance, _)| distance < -LEAD_WIDTH / 2.0).map_or(LEAD, |(_, color)| color);
        let shard = vec2(radius * 11.0, turn * 4.0).floor().as_ivec2();
        color * (0.65 + 0.35 * hash(shard, 80))
    })
}

/// Pale diamonds, with a jewel here and there, between coloured borders. It repeats upwards.
pub fn lattice() -> Vec<u8> {
    const BORDER: f32 = 0.09;
    png(256, |at| {
        let to_side = at.x.min(1.0 - at.x);
        let (panes, color): (Vec2, fn(IVec2) -> Vec3) = if to_side < BORDER {
            (vec2(to_side / BORDER, at.y * 6.0), |pane| if pane.y % 2 == 0 { COBALT } else { RUBY })
        } else {
            (vec2(at.x * 5.0 + at.y * 3.0 + 0.5, at.x * 5.0 - at.y * 3.0 + 0.5), |pane| {
                match (pane.x + pane.y, (pane.x - pane.y).rem_euclid(6)) {
                    (5, 3) => AMBER,
                    (3 | 7, 3) | (5, 1 | 5) => TEAL,
                    _ => STRAW.lerp(Vec3::splat(0.92), hash(pane.rem_euclid(IVec2::splat(3)), 90)),
                }
            })
        };
        let to_lead = (panes - panes.round()).abs().min_element();
        if to_lead < 0.035 { LEAD } else { color(panes.floor().as_ivec2()) }
    })
}

/// A frosted pane with a flame behind it: bright in the middle, and dim enough at the edges to show its colour.
pub fn frosting() -> Vec<u8> {
    png(32, |at| Vec3::splat(0.02 + 0.98 * (1.0 - ramp(0.0, 0.62, at.distance(Vec2::splat(0.5)))).powi(3)))
}
