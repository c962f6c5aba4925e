//! A bar across the middle of the screen, while a level is fetched or loaded. Lengths are in points.

use epaint::text::FontsView;
use epaint::{Color32, FontId, Rect, Shape, pos2, vec2};
use glam::Vec2;

use super::ACCENT;

const BAR: Vec2 = Vec2::new(320.0, 4.0);
const FONT_SIZE: f32 = 18.0;
const TO_DO: Color32 = Color32::from_gray(50);

pub(super) fn shapes(title: &str, percent: u8, fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
    let bar = Rect::from_center_size(pos2(screen.x, screen.y) / 2.0, vec2(BAR.x.min(0.8 * screen.x), BAR.y));
    let done = bar.with_max_x(bar.min.x + bar.width() * f32::from(percent) / 100.0);
    let font = FontId::proportional(FONT_SIZE);
    let title = fonts.layout_no_wrap(format!("{title:.80}"), font, Color32::WHITE);
    let corner = bar.center_top() - vec2(title.size().x / 2.0, title.size().y + FONT_SIZE / 2.0);
    vec![Shape::rect_filled(bar, 0, TO_DO), Shape::rect_filled(done, 0, ACCENT), Shape::galley(corner, title, ACCENT)]
}
