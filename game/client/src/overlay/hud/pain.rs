//! A red glow at the edges of the screen, when the player is hurt. Lengths are in points.

use epaint::{Color32, Mesh, Rect};

use crate::overlay::canvas::Canvas;

const GLOW: Color32 = Color32::from_rgba_premultiplied(120, 6, 4, 140);
/// How far in it reaches, as a share of the screen's height.
const DEPTH: f32 = 0.2;

/// `strength` is from 0 to 1.
pub(super) fn draw(strength: f32, canvas: &mut Canvas) {
    let (outer, mut mesh) = (canvas.screen, Mesh::default());
    let corners = |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    for (edge, inside) in corners(outer).into_iter().zip(corners(outer.shrink(DEPTH * outer.size().min_elem()))) {
        mesh.colored_vertex(edge, GLOW.gamma_multiply(strength));
        mesh.colored_vertex(inside, Color32::TRANSPARENT);
    }
    (0..8).for_each(|vertex| mesh.add_triangle(vertex, (vertex + 1) % 8, (vertex + 2) % 8));
    canvas.add(mesh);
}
