//! What the HUD puts in words: hints, a level's messages, pick-ups and captions. Lengths are in points.

use epaint::emath::{Align, Align2};
use epaint::{Rect, Vec2, vec2};

use super::MARGIN;
use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{BRASS, FLAME, IVORY, SOOT, veil};

const HINT_SIZE: f32 = 15.0;
/// From the middle of the screen.
const HINT_DROP: f32 = 46.0;
const MESSAGE_DROP: f32 = 84.0;
const MESSAGE_SIZE: f32 = 17.0;
const MESSAGE_WIDTH_SHARE: f32 = 0.6;
const MESSAGE_ROWS: usize = 5;

/// The words before a key, the key, and the words after it.
pub(super) fn hint([lead, key, rest]: &[String; 3], canvas: &mut Canvas) {
    let room = canvas.screen.width() / 2.0;
    let [lead, rest] = [lead, rest].map(|words| canvas.line(words, HINT_SIZE, room));
    let width = lead.size().x + canvas.key_cap_width(key) + rest.size().x + 4.0;
    let whole = Rect::from_center_size(canvas.screen.center() + Vec2::Y * HINT_DROP, vec2(width, 28.0));
    canvas.band(whole.expand2(Vec2::X * (24.0 + 0.2 * width)), veil(SOOT, 0.55));
    let end = canvas.set(lead, whole.left_center(), Align2::LEFT_CENTER, IVORY).right_center();
    canvas.key_cap(key, end + Vec2::X * 2.0, Align2::LEFT_CENTER, true);
    canvas.set(rest, whole.right_center(), Align2::RIGHT_CENTER, IVORY);
}

pub(super) fn message(words: &str, canvas: &mut Canvas) {
    let mut job = Canvas::paragraph(words, MESSAGE_SIZE, MESSAGE_WIDTH_SHARE * canvas.screen.width(), MESSAGE_ROWS);
    job.halign = Align::Center;
    let (words, top) = (canvas.fonts.layout_job(job), canvas.screen.center() + Vec2::Y * MESSAGE_DROP);
    let band = Align2::CENTER_TOP.anchor_size(top, words.size()).expand2(vec2(40.0 + 0.2 * words.size().x, 8.0));
    canvas.band(band, veil(SOOT, 0.68));
    for corner in [band.left_top(), band.left_bottom()] {
        canvas.band(canvas.hairline(corner, band.width()), veil(BRASS, 0.7));
    }
    canvas.set(words, top + Vec2::Y, Align2::CENTER_TOP, IVORY);
}

/// Above the weapons. It rises and fades as `age` goes from 0 to 1.
pub(super) fn pick_up(name: &str, age: f32, canvas: &mut Canvas) {
    let opacity = (4.0 * (1.0 - age)).min(1.0);
    let end = canvas.screen.right_bottom() - vec2(MARGIN, MARGIN + 86.0 + 10.0 * (1.0 - (1.0 - age).powi(6)));
    canvas.glow(end - Vec2::X * 50.0, vec2(170.0, 30.0), veil(SOOT, 0.55 * opacity));
    let mut letters = name.chars();
    let name = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    let start = canvas.write(&name, end, Align2::RIGHT_CENTER, 16.0, veil(FLAME, opacity)).left_center();
    canvas.diamond(start - Vec2::X * 11.0, 3.5, veil(BRASS, opacity));
}

/// At the top of the screen.
pub(super) fn caption(words: &str, canvas: &mut Canvas) {
    let middle = canvas.screen.center_top() + Vec2::Y * (MARGIN + 8.0);
    canvas.band(Rect::from_center_size(middle, vec2(280.0, 30.0)), veil(SOOT, 0.6));
    canvas.letter(words, middle, Align2::CENTER_CENTER, Lettering::brass(12.0));
}
