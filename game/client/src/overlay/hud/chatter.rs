//! Chat, and word of who has come, gone and killed, above the health. Lengths are in points.

use epaint::emath::Align2;
use epaint::text::{LayoutJob, TextFormat};
use epaint::{Color32, FontId, Vec2, vec2};

use super::MARGIN;
use crate::overlay::canvas::Canvas;
use crate::overlay::palette::{ASH, FLAME, IVORY, SOOT, veil};
use crate::society::Line;

const FONT_SIZE: f32 = 13.0;
const PADDING: Vec2 = vec2(6.0, 2.0);
/// From the foot of the screen.
const RISE: f32 = 104.0;
/// As shares of the screen: it keeps clear of the crosshair.
const WIDTH: f32 = 0.38;
const TOP: f32 = 0.45;

/// The newest is the lowest.
pub(super) fn draw(lines: &[Line], canvas: &mut Canvas) {
    let mut foot = canvas.screen.left_bottom() + vec2(MARGIN, -RISE);
    for Line { speaker, words } in lines.iter().rev() {
        let mut job = LayoutJob::default();
        (job.wrap.max_width, job.wrap.max_rows) = (WIDTH * canvas.screen.width(), 4);
        for (text, color) in [(speaker, FLAME), (words, if speaker.is_empty() { ASH } else { IVORY })] {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(FONT_SIZE), color));
        }
        let galley = canvas.fonts.layout_job(job);
        let room = Align2::LEFT_BOTTOM.anchor_size(foot, galley.size()).expand2(PADDING);
        if room.top() < TOP * canvas.screen.height() {
            break;
        }
        let shade = [(0.0, veil(SOOT, 0.6)), (0.6, veil(SOOT, 0.5)), (1.0, Color32::TRANSPARENT)];
        canvas.sweep(room.with_max_x(room.right() + 40.0), &shade);
        canvas.set(galley, foot, Align2::LEFT_BOTTOM, IVORY);
        foot.y = room.top() - PADDING.y - 1.0;
    }
}
