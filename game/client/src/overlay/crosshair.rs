//! Four light ticks around the middle of the screen, edged in dark so that they show against anything.

use epaint::{Color32, Mesh, Rect, Shape, Stroke, pos2, vec2};
use glam::{UVec2, Vec2};

const LIGHT: Color32 = Color32::from_rgba_premultiplied(230, 230, 230, 230);
const EDGE: Color32 = Color32::from_black_alpha(130);
/// How far from the middle a tick starts and ends, in multiples of half its width.
const REACH: [f32; 2] = [3.0, 8.0];

/// Every edge lies between pixels, so it is sharp at any scale.
pub(super) fn shape(screen_pixels: UVec2, pixels_per_point: f32) -> Shape {
    let middle = pos2((screen_pixels.x / 2) as f32, (screen_pixels.y / 2) as f32);
    let half_width = pixels_per_point.round();
    let mut mesh = Mesh::default();
    for (border_pixels, color) in [(1.0, EDGE), (0.0, LIGHT)] {
        for outwards in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
            let [inner, outer] = REACH.map(|reach| middle + outwards * reach * half_width);
            let across = outwards.rot90() * half_width;
            let pixels = Rect::from_two_pos(inner - across, outer + across).expand(border_pixels);
            mesh.add_colored_rect(pixels / pixels_per_point, color);
        }
    }
    Shape::mesh(mesh)
}

/// Four slanting strokes around it, which say that a shot has told.
pub(super) fn hit_mark(screen: Vec2) -> Shape {
    let (middle, corners) =
        (pos2(screen.x, screen.y) / 2.0, [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)]);
    let stroke =
        |way| Shape::line_segment([middle + way * 7.0, middle + way * 13.0], Stroke::new(2.0_f32, super::ACCENT));
    Shape::Vec(corners.map(stroke).into())
}
