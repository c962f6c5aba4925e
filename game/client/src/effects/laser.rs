//! A [`Shape::Beam`](sconce_shared::Shape::Beam): a white-hot core in a coloured glow, and a spot where it lands.

use glam::Vec3;
use sconce_formats::space::{self, UNITS_PER_METRE};
use sconce_scene::{Effect, Frame};

/// In units.
const WIDTHS: (f32, f32) = (0.25, 64.0);
/// The intensity that a square metre of beam, seen from the side, gives.
const LIGHT: f32 = 5.0;
/// A longer beam gives no more light: the renderer gathers it into a few lamps.
const MOST_LIT_METRES: f32 = 32.0;

/// Through each of some corners in turn. The arguments are the shape's, in the game's terms.
pub(crate) fn append_to(frame: &mut Frame, corners: &[Vec3], width: f32, color: Vec3) {
    corners.windows(2).for_each(|leg| append_leg(frame, leg[0], leg[1], width, color));
}

fn append_leg(frame: &mut Frame, from: Vec3, to: Vec3, width: f32, color: Vec3) {
    let (from, to) = (space::point_to_renderer(from), space::point_to_renderer(to));
    let (way, length) = (to - from).normalize_and_length();
    let (width, color) = (width.clamp(WIDTHS.0, WIDTHS.1) / UNITS_PER_METRE, color.clamp(Vec3::ZERO, Vec3::ONE));
    let hot = color.lerp(Vec3::splat(color.max_element()), 0.05);
    let light = color * LIGHT * width;
    // The spot stands off what it burns, so that its light is not buried there.
    let spot = to - way * width.min(length);
    // The glow hides what is behind it, or it would be pale against a lit wall.
    let glow = Effect::beam(from, to, 0.7 * width, color * 1.2).with_opacity(0.7);
    frame.effects.extend([
        glow.with_light(light * length.min(MOST_LIT_METRES)),
        Effect::beam(from, to, 0.14 * width, hot * 24.0),
        Effect::particle(spot, 1.2 * width, hot * 4.0).with_light(light * 0.3),
    ]);
}
