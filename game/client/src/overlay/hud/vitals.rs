//! Health, armour and keys, in the bottom left corner. Lengths are in points.

use epaint::emath::Align2;
use epaint::{Color32, Pos2, Rect, Vec2, vec2};
use sconce_shared::ARMOUR;

use super::{MARGIN, icons};
use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{BRASS, DANGER, DULL_BRASS, FLAME, NIGHT, SOOT, veil};
use crate::visit::Visit;

const LOW_HEALTH: i32 = 25;
const GAUGE: Vec2 = vec2(96.0, 3.0);
/// What fills a gauge.
const FULL: f32 = 100.0;
const MAX_KEYS: usize = 8;
/// By a word in a key's class. Any other is brass.
const KEY_COLORS: [(&str, Color32); 2] =
    [("blue", Color32::from_rgb(110, 165, 255)), ("red", Color32::from_rgb(240, 90, 76))];

#[derive(PartialEq)]
pub(super) struct Vitals {
    health: i32,
    armour: u32,
    keys: Vec<Color32>,
}

impl Vitals {
    pub fn of(visit: &Visit) -> Self {
        let keys = visit.inventory.iter().filter(|&(item, &count)| item.starts_with("key_") && count > 0);
        let color = |item: &str| KEY_COLORS.iter().find(|(word, _)| item.contains(word)).map_or(BRASS, |it| it.1);
        Self {
            health: visit.health.max(0),
            armour: visit.inventory.get(ARMOUR).copied().unwrap_or_default(),
            keys: keys.take(MAX_KEYS).map(|(item, _)| color(item)).collect(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let foot = canvas.screen.left_bottom() + vec2(MARGIN, -MARGIN);
        canvas.glow(foot + vec2(50.0, 0.0), vec2(280.0, 94.0), veil(SOOT, 0.78));
        let (figures, is_low) = (Lettering::figures(23.0), self.health <= LOW_HEALTH);
        let (style, color) = if is_low { (figures.in_color(DANGER), DANGER) } else { (figures, FLAME) };
        gauge(icons::HEALTH, self.health.unsigned_abs(), foot, style, color, canvas);
        if self.armour > 0 {
            gauge(icons::ARMOUR, self.armour, foot + Vec2::X * (GAUGE.x + 22.0), figures, NIGHT, canvas);
        }
        for (place, &color) in self.keys.iter().enumerate() {
            canvas.icon(icons::KEY, foot + vec2(34.0 * place as f32, -48.0), Align2::LEFT_BOTTOM, 16.0, color);
        }
    }
}

/// An icon and a number, over a bar.
fn gauge(icon: &str, points: u32, foot: Pos2, style: Lettering, color: Color32, canvas: &mut Canvas) {
    let bar = Rect::from_two_pos(foot, foot + vec2(GAUGE.x, -GAUGE.y));
    canvas.fill(bar, veil(DULL_BRASS, 0.6));
    canvas.fill(bar.with_max_x(bar.left() + GAUGE.x * (points as f32 / FULL).min(1.0)), color);
    let middle = foot - Vec2::Y * (11.0 + style.height / 2.0);
    canvas.icon(icon, middle, Align2::LEFT_CENTER, 17.0, color);
    canvas.letter(&points.to_string(), middle + Vec2::X * 29.0, Align2::LEFT_CENTER, style);
}
