//! Chat, and word of who has come, gone and killed, above the health. Lengths are in points.

use epaint::text::{FontsView, LayoutJob, TextFormat};
use epaint::{Color32, FontId, Rect, Shape, pos2, vec2};
use glam::Vec2;

use super::ACCENT;
use super::hud::{CORNER_RADIUS, MARGIN, PANEL};
use crate::society::Line;

const FONT_SIZE: f32 = 14.0;
const PADDING: epaint::Vec2 = vec2(6.0, 2.0);
const GAP: f32 = 2.0;
/// From the foot of the screen.
const RISE: f32 = 64.0;
/// As shares of the screen: it keeps clear of the crosshair.
const WIDTH: f32 = 0.42;
const TOP: f32 = 0.5;
const NOTICE: Color32 = Color32::from_gray(200);

/// The newest is the lowest.
pub(super) fn shapes(lines: &[Line], fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
    let (mut shapes, mut bottom) = (Vec::new(), screen.y - RISE);
    for Line { speaker, words } in lines.iter().rev() {
        let mut job = LayoutJob::default();
        (job.wrap.max_width, job.wrap.max_rows) = (WIDTH * screen.x, 4);
        for (text, color) in [(speaker, ACCENT), (words, if speaker.is_empty() { NOTICE } else { Color32::WHITE })] {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(FONT_SIZE), color));
        }
        let galley = fonts.layout_job(job);
        let text = Rect::from_min_size(pos2(MARGIN + PADDING.x, (bottom - galley.size().y).round()), galley.size());
        if text.top() < TOP * screen.y {
            break;
        }
        bottom = text.top() - 2.0 * PADDING.y - GAP;
        shapes.extend([
            Shape::rect_filled(text.expand2(PADDING), CORNER_RADIUS, PANEL),
            Shape::galley(text.min, galley, NOTICE),
        ]);
    }
    shapes
}
