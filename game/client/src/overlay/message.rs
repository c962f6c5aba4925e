//! A level's words to the player, under the crosshair. Lengths are in points.

use epaint::text::{FontsView, LayoutJob};
use epaint::{Color32, FontId, Rect, Shape, emath::Align, pos2};
use glam::Vec2;

const FONT_SIZE: f32 = 18.0;
const PADDING: f32 = 8.0;
/// As shares of the screen.
const TOP: f32 = 0.62;
const WIDTH: f32 = 0.7;
/// Below the middle, which leaves the hint its place.
const LEAST_DROP: f32 = 72.0;
const MAX_ROWS: usize = 6;
const MAX_CHARACTERS: usize = 1024;

pub(super) fn shapes(words: &str, fonts: &mut FontsView, screen: Vec2) -> [Shape; 2] {
    let text = words.chars().take(MAX_CHARACTERS).collect();
    let mut job = LayoutJob::simple(text, FontId::proportional(FONT_SIZE), Color32::WHITE, WIDTH * screen.x);
    (job.halign, job.wrap.max_rows) = (Align::Center, MAX_ROWS);
    let (galley, top) =
        (fonts.layout_job(job), pos2(screen.x / 2.0, (TOP * screen.y).max(screen.y / 2.0 + LEAST_DROP)));
    let panel = Rect::expand(galley.rect.translate(top.to_vec2()), PADDING);
    [
        Shape::rect_filled(panel, PADDING / 2.0, Color32::from_black_alpha(160)),
        Shape::galley(top, galley, Color32::WHITE),
    ]
}
