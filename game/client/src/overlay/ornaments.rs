//! Glows, flames, rules and frames. Lengths are in points.

use std::f32::consts::{PI, TAU};

use epaint::emath::Align2;
use epaint::{Color32, Mesh, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::canvas::Canvas;
use super::palette::{BRASS, DULL_BRASS, EMBER, FLAME, IVORY, SOOT, veil};

/// Around a glow, and from its middle to its rim.
const SPOKES: u32 = 32;
const RINGS: u32 = 6;
/// A flame's tongues from the outermost in, each with its share of the height.
const TONGUES: [(f32, Color32); 3] =
    [(1.0, EMBER), (0.74, Color32::from_rgb(255, 196, 84)), (0.44, Color32::from_rgb(255, 248, 220))];
const KEY_SIDE: f32 = 20.0;
const KEY_TEXT_SIZE: f32 = 12.0;
const WIDEST_KEY: f32 = 120.0;

impl Canvas<'_> {
    /// An ellipse of colour that fades smoothly to nothing at its rim.
    pub fn glow(&mut self, middle: Pos2, radii: Vec2, color: Color32) {
        let mut mesh = Mesh::default();
        for ring in 0..=RINGS {
            let share = ring as f32 / RINGS as f32;
            let faded = veil(color, (1.0 - share * share).powi(3));
            for spoke in 0..SPOKES {
                mesh.colored_vertex(middle + Vec2::angled(TAU * spoke as f32 / SPOKES as f32) * radii * share, faded);
            }
        }
        for inner in 0..RINGS * SPOKES {
            let next = inner - inner % SPOKES + (inner + 1) % SPOKES;
            mesh.add_triangle(inner, next, inner + SPOKES);
            mesh.add_triangle(next, next + SPOKES, inner + SPOKES);
        }
        self.add(mesh);
    }

    /// A flame that stands on `foot`, as it is at a time.
    pub fn flame(&mut self, foot: Pos2, height: f32, seconds: f32) {
        // Waves of unrelated lengths, so that it is never seen to repeat.
        let waver = |speed: f32| 0.6 * (speed * seconds).sin() + 0.4 * (2.37 * speed * seconds + 1.0).sin();
        let (height, lean) = (height * (1.0 + 0.05 * waver(5.3)), 0.06 + 0.08 * waver(2.9));
        self.glow(foot - Vec2::Y * 0.4 * height, Vec2::splat(1.7 * height), veil(EMBER, 0.3).additive());
        for (share, color) in TONGUES {
            let base = foot - Vec2::Y * 0.08 * height * (1.0 - share);
            let edge = (0..SPOKES).map(|step| {
                let angle = TAU * step as f32 / SPOKES as f32;
                let rise = (1.0 + angle.cos()) / 2.0;
                let across = 0.36 * angle.sin() * (angle / 2.0).sin().powf(1.6) + lean * rise * rise;
                base + vec2(across, -rise) * height * share
            });
            self.blob(base - Vec2::Y * 0.3 * height * share, edge.collect(), color);
        }
    }

    /// Fills an edge that can all be seen from `middle`, and softens it by a pixel.
    fn blob(&mut self, middle: Pos2, edge: Vec<Pos2>, color: Color32) {
        let (mut mesh, count) = (Mesh::default(), edge.len() as u32);
        for (index, &point) in edge.iter().enumerate() {
            let way = edge[(index + 1) % edge.len()] - edge[(index + edge.len() - 1) % edge.len()];
            mesh.colored_vertex(point, color);
            mesh.colored_vertex(point + way.normalized().rot90() * self.pixel, Color32::TRANSPARENT);
        }
        mesh.colored_vertex(middle, color);
        for (this, next) in (0..count).map(|index| (2 * index, 2 * ((index + 1) % count))) {
            mesh.add_triangle(2 * count, this, next);
            mesh.add_triangle(this, this + 1, next);
            mesh.add_triangle(next, this + 1, next + 1);
        }
        self.add(mesh);
    }

    pub fn diamond(&mut self, middle: Pos2, radius: f32, color: Color32) {
        let corners = (0..4).map(|corner| middle + Vec2::angled(corner as f32 * PI / 2.0) * radius);
        self.add(Shape::convex_polygon(corners.collect(), color, Stroke::NONE));
    }

    /// A line that fades to both sides of three diamonds.
    pub fn rule(&mut self, middle: Pos2, length: f32, color: Color32) {
        let line = self.hairline(middle - Vec2::X * length / 2.0, length);
        self.band(line, color);
        for (offset, radius) in [(-11.0, 2.5), (0.0, 5.0), (11.0, 2.5)] {
            self.diamond(line.center() + Vec2::X * offset, radius, color);
        }
    }

    /// A double line of brass around a rectangle, with a stud at each corner.
    pub fn frame(&mut self, rect: Rect) {
        let outer = rect.expand(4.0);
        for (rect, color) in [(rect, DULL_BRASS), (outer, BRASS)] {
            self.add(Shape::rect_stroke(rect, 0, Stroke::new(1.0_f32, color), StrokeKind::Outside));
        }
        for corner in [outer.left_top(), outer.right_top(), outer.left_bottom(), outer.right_bottom()] {
            self.diamond(corner, 4.0, BRASS);
        }
    }

    /// The name of a key on a key cap. Returns the room taken.
    pub fn key_cap(&mut self, name: &str, at: Pos2, anchor: Align2, is_bright: bool) -> Rect {
        let words = self.line(name, KEY_TEXT_SIZE, WIDEST_KEY);
        let cap = anchor.anchor_size(at, vec2(self.key_cap_width(name), KEY_SIDE));
        let (rim, ink) = if is_bright { (FLAME, Color32::WHITE) } else { (DULL_BRASS, IVORY) };
        self.add(Shape::rect_filled(cap, 4, veil(SOOT, 0.7)));
        self.add(Shape::rect_stroke(cap, 4, Stroke::new(1.0_f32, rim), StrokeKind::Inside));
        self.set(words, cap.center(), Align2::CENTER_CENTER, ink);
        cap
    }

    pub fn key_cap_width(&mut self, name: &str) -> f32 {
        (self.line(name, KEY_TEXT_SIZE, WIDEST_KEY).size().x + KEY_TEXT_SIZE).max(KEY_SIDE)
    }
}
