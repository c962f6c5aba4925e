//! Paragraphs on a dark panel in the top left corner. Lengths are in points.

use epaint::text::{FontsView, LayoutJob};
use epaint::{Color32, FontId, Rect, Shape, pos2, vec2};
use glam::Vec2;

use super::palette::IVORY;

pub(super) const MARGIN: f32 = 8.0;
const PADDING: f32 = 8.0;
const PARAGRAPH_GAP: f32 = 4.0;
const CORNER_RADIUS: f32 = 4.0;
const FONT_SIZE: f32 = 14.0;
/// About a hundred letters: a longer line is hard to read.
const MAX_TEXT_WIDTH: f32 = 640.0;
/// The panel ends above the crosshair.
const MAX_SHARE_OF_HEIGHT: f32 = 0.45;
/// More of a notice than the tallest panel could show is not laid out.
const MAX_CHARACTERS: usize = 4096;
/// Dark enough for the text to be read over a white sky.
const PANEL: Color32 = Color32::from_black_alpha(200);
const TEXT: Color32 = IVORY;

/// As much of the notices as fits. A paragraph that is cut short ends in an ellipsis.
pub(super) fn shapes(notices: &[String], fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
    let font = FontId::proportional(FONT_SIZE);
    let (inset, row_height) = (MARGIN + PADDING, fonts.row_height(&font));
    let width = (screen.x - 2.0 * inset).min(MAX_TEXT_WIDTH);
    let bottom = screen.y * MAX_SHARE_OF_HEIGHT - PADDING;

    let (mut shapes, mut covered, mut corner) = (Vec::new(), Rect::NOTHING, pos2(inset, inset));
    for notice in notices.iter().filter(|notice| !notice.trim().is_empty()) {
        let mut job = LayoutJob::simple(notice.chars().take(MAX_CHARACTERS).collect(), font.clone(), TEXT, width);
        job.wrap.max_rows = ((bottom - corner.y) / row_height) as usize;
        if job.wrap.max_rows == 0 || width < 2.0 * FONT_SIZE {
            break;
        }
        let galley = fonts.layout_job(job);
        covered |= Rect::from_min_size(corner, galley.size());
        let next = corner + vec2(0.0, galley.size().y + PARAGRAPH_GAP);
        shapes.push(Shape::galley(std::mem::replace(&mut corner, next), galley, TEXT));
    }
    if !shapes.is_empty() {
        shapes.insert(0, Shape::rect_filled(covered.expand(PADDING), CORNER_RADIUS, PANEL));
    }
    shapes
}
