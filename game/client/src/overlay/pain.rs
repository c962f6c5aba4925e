//! A red glow at the edges of the screen, when the player is hurt. Lengths are in points.

use epaint::{Color32, Mesh, Rect, Shape, pos2};
use glam::Vec2;

const GLOW: Color32 = Color32::from_rgba_premultiplied(120, 6, 4, 140);
/// How far in it reaches, as a share of the screen's height.
const DEPTH: f32 = 0.2;

/// `strength` is from 0 to 1.
pub(super) fn shape(strength: f32, screen: Vec2) -> Shape {
    let (outer, mut mesh) = (Rect::from_min_max(pos2(0.0, 0.0), pos2(screen.x, screen.y)), Mesh::default());
    let corners = |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    for (edge, inside) in corners(outer).into_iter().zip(corners(outer.shrink(DEPTH * screen.min_element()))) {
        mesh.colored_vertex(edge, GLOW.gamma_multiply(strength));
        mesh.colored_vertex(inside, Color32::TRANSPARENT);
    }
    (0..8).for_each(|vertex| mesh.add_triangle(vertex, (vertex + 1) % 8, (vertex + 2) % 8));
    Shape::mesh(mesh)
}
