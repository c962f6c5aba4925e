//! Four light ticks around the middle of the screen, edged in dark so that they show against anything.

use epaint::{Color32, Mesh, Rect, Shape, Stroke, Vec2, vec2};

use crate::overlay::canvas::Canvas;
use crate::overlay::palette::FLAME;

const LIGHT: Color32 = Color32::from_rgba_premultiplied(230, 222, 206, 230);
const EDGE: Color32 = Color32::from_black_alpha(140);
/// How far from the middle a tick starts and ends, in multiples of half its width.
const REACH: [f32; 2] = [3.0, 7.0];
/// The same for the slanting strokes that say that a shot has told, in points.
const HIT_REACH: [f32; 2] = [6.0, 11.0];

/// Every edge lies between pixels, so it is sharp at any scale.
pub(super) fn draw(has_hit: bool, canvas: &mut Canvas) {
    let middle = canvas.snap(canvas.screen.center());
    let half_width = canvas.pixel * (0.6 / canvas.pixel).round().max(1.0);
    let mut mesh = Mesh::default();
    for (border, color) in [(canvas.pixel, EDGE), (0.0, LIGHT)] {
        for outwards in [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP] {
            let [inner, outer] = REACH.map(|reach| middle + outwards * reach * half_width);
            let across = outwards.rot90() * half_width;
            mesh.add_colored_rect(Rect::from_two_pos(inner - across, outer + across).expand(border), color);
        }
    }
    canvas.add(mesh);
    if has_hit {
        for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            canvas.add(Shape::line_segment(HIT_REACH.map(|reach| middle + way * reach), Stroke::new(1.8_f32, FLAME)));
        }
    }
}
