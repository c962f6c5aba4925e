//! The network graph, in the top right corner: a bar for each of the server's ticks, as tall as its packet was
//! large. A lost one is red, and one that corrected the player is amber. Lengths are in points.

use epaint::{Color32, FontId, Rect, Shape, vec2};
use sconce_shared::{TICK, TICKS_PER_SECOND};

use super::MARGIN;
use crate::overlay::canvas::Canvas;
use crate::overlay::palette::{DANGER, FLAME, SOOT, veil};
use crate::session::{Bar, GRAPH_TICKS, Gauge};

const BAR: epaint::Vec2 = vec2(2.0, 36.0);
/// A packet of this size fills the height.
const TALLEST_BYTES: f32 = 250.0;
const PADDING: f32 = 6.0;
const FONT_SIZE: f32 = 11.0;
const HEALTHY: Color32 = Color32::from_rgb(110, 200, 140);

pub(super) fn draw(gauge: &Gauge, canvas: &mut Canvas) {
    let count = gauge.bars.len().max(1) as f32;
    let rate = gauge.bars.iter().map(|bar| bar.bytes).sum::<usize>() as f32 / count * TICKS_PER_SECOND as f32 / 1000.0;
    let lost = gauge.bars.iter().filter(|bar| bar.bytes == 0).count() as f32 / count * 100.0;
    let [view, queue] = gauge.buffer_ticks.map(|ticks| i64::from(ticks) * TICK.as_millis() as i64);
    let ping = gauge.round_trip.as_millis();
    let words = format!("ping {ping} ms  lost {lost:.0}%  {rate:.1} KB/s\nview {view} ms behind  queue {queue} ms");
    let galley = canvas.fonts.layout_no_wrap(words, FontId::monospace(FONT_SIZE), Color32::WHITE);

    let size = vec2(BAR.x * GRAPH_TICKS as f32, BAR.y + PADDING + galley.size().y);
    let corner = canvas.screen.right_top() + vec2(-MARGIN - size.x, MARGIN + PADDING);
    let foot = corner + size;
    let bars = gauge.bars.iter().rev().enumerate().map(|(age, &Bar { bytes, is_corrected })| {
        let (share, color) = match (bytes, is_corrected) {
            (0, _) => (1.0, DANGER),
            (_, true) => (1.0, FLAME),
            _ => ((bytes as f32 / TALLEST_BYTES).min(1.0), HEALTHY),
        };
        let right = foot - vec2(BAR.x * age as f32, 0.0);
        Shape::rect_filled(Rect::from_two_pos(right, right - vec2(BAR.x, BAR.y * share)), 0, color)
    });
    canvas.fill(Rect::from_min_max(corner, foot).expand(PADDING), veil(SOOT, 0.6));
    canvas.add(Shape::galley(corner, galley, Color32::WHITE));
    canvas.shapes.extend(bars);
}
