//! A flame over a bar, while a level is fetched or loaded. Lengths are in points.

use epaint::emath::Align2;
use epaint::{Rect, Vec2, vec2};

use super::canvas::Canvas;
use super::lettering::Lettering;
use super::palette::{DULL_BRASS, FLAME};

const BAR: Vec2 = vec2(320.0, 2.0);

pub(super) fn draw(title: &str, percent: u8, canvas: &mut Canvas) {
    let (middle, share) = (canvas.screen.center(), f32::from(percent) / 100.0);
    let bar = Rect::from_center_size(middle + Vec2::Y * 36.0, vec2(BAR.x.min(0.8 * canvas.screen.width()), BAR.y));
    canvas.flame(middle - Vec2::Y * 18.0, 20.0 + 20.0 * share, 4.0 * share);
    canvas.letter(&format!("{title:.80}"), middle + Vec2::Y * 10.0, Align2::CENTER_CENTER, Lettering::brass(13.0));
    canvas.fill(bar, DULL_BRASS);
    canvas.fill(bar.with_max_x(bar.lerp_inside([share, 0.0]).x), FLAME);
}
