//! An eye at the foot of the screen: open while sentries can see the player, and shut while the dark hides them.
//! Lengths are in points.

use std::f32::consts::PI;

use epaint::{Pos2, Shape, Stroke, Vec2, vec2};

use super::MARGIN;
use crate::overlay::canvas::Canvas;
use crate::overlay::palette::{EMBER, FLAME, NIGHT, SOOT, veil};

/// Half of its width and of its height.
const RADII: Vec2 = vec2(17.0, 8.5);
const LID_STEPS: u8 = 16;
const LINE: f32 = 1.6;

pub(super) fn draw(is_lit: bool, canvas: &mut Canvas) {
    let middle = canvas.screen.center_bottom() - Vec2::Y * (MARGIN + 12.0);
    // `down` is 1 for the lower lid and -1 for the upper, and `across` goes from -1 to 1.
    let on_lid = |down: f32, across: f32| middle + RADII * vec2(across, down * (across * PI / 2.0).cos());
    let lid = |down: f32| -> Vec<Pos2> {
        (0..=LID_STEPS).map(|step| on_lid(down, 2.0 * f32::from(step) / f32::from(LID_STEPS) - 1.0)).collect()
    };
    canvas.glow(middle, vec2(84.0, 56.0), veil(SOOT, 0.9));
    let (stroke, lashes_down) = if is_lit { (Stroke::new(LINE, FLAME), -1.0) } else { (Stroke::new(LINE, NIGHT), 0.6) };
    if is_lit {
        canvas.glow(middle, vec2(30.0, 18.0), veil(EMBER, 0.3).additive());
        canvas.add(Shape::line(lid(1.0), stroke));
        canvas.add(Shape::circle_filled(middle, 5.4, FLAME));
        canvas.add(Shape::circle_filled(middle, 2.2, SOOT));
    }
    canvas.add(Shape::line(lid(lashes_down), stroke));
    for across in [-0.7, -0.36, 0.0, 0.36, 0.7] {
        let (root, way) = (on_lid(lashes_down, across), vec2(across, lashes_down.signum()).normalized());
        canvas.add(Shape::line_segment([root + way * 2.5, root + way * 6.5], stroke));
    }
}
