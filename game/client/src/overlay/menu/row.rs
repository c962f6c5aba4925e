//! One row of a menu: its label and its control. Lengths are in points.

use epaint::emath::{Align2, lerp};
use epaint::{Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use sconce_shared::{MenuControl, MenuRow};

use super::layout::{INDENT, Layout};
use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{ASH, BRASS, BRIGHT_BRASS, DULL_BRASS, EMBER, FLAME, IVORY, veil};

const TEXT_SIZE: f32 = 16.0;
const VALUE_SIZE: f32 = 15.0;
const PADDING: f32 = 10.0;

/// Lights the row that is chosen.
pub fn mark(room: Rect, seconds: f32, canvas: &mut Canvas) {
    let room = room.with_min_x(room.left() - 2.0 * INDENT).shrink2(Vec2::Y);
    let fading = |color, opacity: f32| {
        [(0.0, 0.0), (0.1, 1.0), (0.5, 0.45), (1.0, 0.0)].map(|(at, share)| (at, veil(color, opacity * share)))
    };
    canvas.sweep(room, &fading(EMBER, 0.2));
    for corner in [room.left_top(), room.left_bottom()] {
        canvas.sweep(canvas.hairline(corner, room.width()), &fading(BRASS, 0.55));
    }
    canvas.flame(room.left_center() + vec2(1.4 * INDENT, 8.0), 17.0, seconds + 7.0);
}

pub fn draw(row: &MenuRow, is_chosen: bool, room: Rect, layout: &Layout, canvas: &mut Canvas) {
    let start = room.left_center();
    if layout.is_plain {
        let colors = if is_chosen { [Color32::WHITE, BRIGHT_BRASS] } else { [BRASS.lerp_to_gamma(IVORY, 0.4), BRASS] };
        canvas.letter(&row.label, start, Align2::LEFT_CENTER, Lettering { colors, ..Lettering::brass(13.0) });
        return;
    }
    if row.control == MenuControl::Heading {
        let style = Lettering::brass(9.0).in_color(BRASS);
        let end = canvas.letter(&row.label, start + Vec2::Y * 3.0, Align2::LEFT_CENTER, style).right_center();
        let line = canvas.hairline(end + Vec2::X * PADDING, (room.right() - end.x - PADDING).max(0.0));
        return canvas.sweep(line, &[(0.0, DULL_BRASS), (1.0, Color32::TRANSPARENT)]);
    }
    let control = Rect::from_x_y_ranges(layout.controls(), room.y_range());
    let end = if row.control == MenuControl::Button { room.right() } else { control.left() - PADDING };
    let label = canvas.line(&row.label, TEXT_SIZE, end - room.left());
    canvas.set(
        label,
        start,
        Align2::LEFT_CENTER,
        if is_chosen { Color32::WHITE } else { IVORY.lerp_to_gamma(ASH, 0.4) },
    );
    draw_control(&row.control, is_chosen, control, room.right() - PADDING, canvas);
}

/// A slider's track is `room`. The others may reach on to `right`.
fn draw_control(control: &MenuControl, is_chosen: bool, room: Rect, right: f32, canvas: &mut Canvas) {
    let (wide, ink) = (room.with_max_x(right), if is_chosen { FLAME } else { BRASS });
    let write = |canvas: &mut Canvas, words: &str, within: Rect, anchor: Align2, color| {
        let line = canvas.line(words, VALUE_SIZE, within.width());
        canvas.set(line, anchor.pos_in_rect(&within), anchor, color)
    };
    match control {
        MenuControl::Remark(words) => _ = write(canvas, words, wide, Align2::RIGHT_CENTER, ASH),
        MenuControl::Choice(words) => {
            write(canvas, words, wide.shrink2(Vec2::X * 14.0), Align2::CENTER_CENTER, ink);
            let color = if is_chosen { FLAME } else { DULL_BRASS };
            arrow(wide.left_center(), -1.0, color, canvas);
            arrow(wide.right_center(), 1.0, color, canvas);
        }
        MenuControl::Slider(words, share) => {
            let track = Rect::from_center_size(room.center(), vec2(room.width(), 2.0));
            let knob = pos2(lerp(track.x_range(), share.clamp(0.0, 1.0)), track.center().y);
            canvas.fill(track, veil(DULL_BRASS, 0.7));
            canvas.fill(track.with_max_x(knob.x), ink);
            canvas.diamond(knob, 6.0, if is_chosen { BRIGHT_BRASS } else { BRASS });
            write(canvas, words, wide.with_min_x(room.right()), Align2::RIGHT_CENTER, ink);
        }
        MenuControl::Field(words) => {
            let inside = well(wide, DULL_BRASS, canvas);
            write(canvas, words, inside, Align2::LEFT_CENTER, ink);
        }
        MenuControl::Typing(before, after) => {
            let inside = well(wide, FLAME, canvas);
            // The text slides left, to keep the cursor in view.
            let starts = before.char_indices().rev().map(|(start, _)| &before[start..]);
            let fitting = starts.take_while(|end| !canvas.line(end, VALUE_SIZE, inside.width() - PADDING).elided);
            let shown = fitting.last().unwrap_or_default();
            let cursor = write(canvas, shown, inside, Align2::LEFT_CENTER, Color32::WHITE).right();
            write(canvas, after, inside.with_min_x(cursor), Align2::LEFT_CENTER, Color32::WHITE);
            canvas.fill(Rect::from_center_size(pos2(cursor, inside.center().y), vec2(1.5, VALUE_SIZE)), FLAME);
        }
        MenuControl::Keys(names) => {
            let mut at = wide.left_center();
            for name in names.iter().take(3) {
                at.x = canvas.key_cap(name, at, Align2::LEFT_CENTER, is_chosen).right() + 6.0;
            }
        }
        _ => {}
    }
}

fn arrow(tip: Pos2, rightwards: f32, color: Color32, canvas: &mut Canvas) {
    let barb = |down: f32| tip + vec2(-6.0 * rightwards, 4.5 * down);
    canvas.add(Shape::convex_polygon(vec![tip, barb(rightwards), barb(-rightwards)], color, Stroke::NONE));
}

/// Draws the place for a field's text, and returns its inside.
fn well(room: Rect, color: Color32, canvas: &mut Canvas) -> Rect {
    let room = room.shrink2(Vec2::Y * 3.0);
    canvas.fill(room, veil(DULL_BRASS, 0.16));
    canvas.fill(canvas.hairline(room.left_bottom(), room.width()), color);
    room.shrink2(Vec2::X * 6.0)
}
