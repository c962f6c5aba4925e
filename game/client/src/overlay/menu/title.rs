//! The game's name in brass, with a flame burning in its O. Lengths are in points.

use epaint::emath::Align2;
use epaint::{Pos2, Rect, Vec2, vec2};

use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{BRASS, DULL_BRASS, EMBER, SOOT, veil};

const NAME: &str = "SCONCE";
const STYLE: Lettering = Lettering { gap: 2.1, ..Lettering::brass(58.0) };

pub fn draw(foot: Pos2, seconds: f32, canvas: &mut Canvas) {
    let [through_o, o, whole] = ["SCO", "O", NAME].map(|letters| STYLE.width_of(letters).unwrap_or_default());
    let hearth = foot + vec2(through_o - o / 2.0, -0.24 * STYLE.height);
    canvas.glow(hearth - Vec2::Y * 14.0, vec2(290.0, 150.0), veil(EMBER, 0.13).additive());

    // The letters are cast in relief: a shadow, their sides, and their faces.
    for (depth, style) in [(3.5, STYLE.in_color(SOOT)), (1.5, STYLE.in_color(DULL_BRASS)), (0.0, STYLE)] {
        canvas.letter(NAME, foot + vec2(0.6, 1.0) * depth, Align2::LEFT_BOTTOM, style);
    }
    canvas.flame(hearth, 0.58 * STYLE.height, seconds);
    canvas.fill(Rect::from_center_size(hearth + Vec2::Y * 3.0, vec2(18.0, 2.0)), BRASS);
    canvas.diamond(hearth + Vec2::Y * 7.0, 4.0, BRASS);
    canvas.rule(foot + vec2(whole / 2.0, 24.0), 1.1 * whole, BRASS);
}
