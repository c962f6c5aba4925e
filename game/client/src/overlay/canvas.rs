//! What the HUD and the menus are drawn on. Lengths are in points, and a screen is about 540 of them tall.

use std::sync::Arc;

use epaint::emath::{Align2, GuiRounding};
use epaint::text::{FontsView, LayoutJob, TextWrapping};
use epaint::{Color32, FontId, Galley, Mesh, Pos2, Rect, Shape, Vec2, pos2, vec2};

use super::palette::{SOOT, veil};

/// More than a screen could show is not laid out.
const MAX_CHARACTERS: usize = 1024;

pub struct Canvas<'a> {
    pub screen: Rect,
    /// The side of a pixel.
    pub pixel: f32,
    pub fonts: FontsView<'a>,
    pub shapes: Vec<Shape>,
}

impl<'a> Canvas<'a> {
    pub fn new(fonts: FontsView<'a>, pixels: glam::Vec2, pixels_per_point: f32) -> Self {
        let screen = Rect::from_min_max(Pos2::ZERO, pos2(pixels.x, pixels.y) / pixels_per_point);
        Self { screen, pixel: pixels_per_point.recip(), fonts, shapes: Vec::new() }
    }

    pub fn add(&mut self, shape: impl Into<Shape>) {
        self.shapes.push(shape.into());
    }

    /// The nearest corner of a pixel.
    pub fn snap(&self, point: Pos2) -> Pos2 {
        point.round_to_pixels(self.pixel.recip())
    }

    pub fn fill(&mut self, rect: Rect, color: Color32) {
        self.add(Shape::rect_filled(rect, 0, color));
    }

    /// Fills a rectangle with colours that blend from left to right, each at a share of its width.
    pub fn sweep(&mut self, rect: Rect, stops: &[(f32, Color32)]) {
        let mut mesh = Mesh::default();
        for &(share, color) in stops {
            [0.0, 1.0].into_iter().for_each(|down| mesh.colored_vertex(rect.lerp_inside([share, down]), color));
        }
        (2..mesh.vertices.len() as u32).for_each(|vertex| mesh.add_triangle(vertex - 2, vertex - 1, vertex));
        self.add(mesh);
    }

    /// The same with one colour, which fades away at both ends.
    pub fn band(&mut self, rect: Rect, color: Color32) {
        self.sweep(rect, &[(0.0, Color32::TRANSPARENT), (0.2, color), (0.8, color), (1.0, Color32::TRANSPARENT)]);
    }

    /// The place for a sharp line that is about a point thick, going right from `start`.
    pub fn hairline(&self, start: Pos2, length: f32) -> Rect {
        Rect::from_min_size(self.snap(start), vec2(length, self.pixel * self.pixel.recip().floor().max(1.0)))
    }

    /// One line of words, cut short if it is wider than `width`.
    pub fn line(&mut self, words: &str, size: f32, width: f32) -> Arc<Galley> {
        let mut job = LayoutJob::simple_singleline(cut(words), FontId::proportional(size), Color32::PLACEHOLDER);
        job.wrap = TextWrapping::truncate_at_width(width.max(size));
        self.fonts.layout_job(job)
    }

    /// Words in as many as `rows` lines.
    pub fn paragraph(words: &str, size: f32, width: f32, rows: usize) -> LayoutJob {
        let mut job = LayoutJob::simple(cut(words), FontId::proportional(size), Color32::PLACEHOLDER, width.max(size));
        job.wrap.max_rows = rows;
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some((1.35 * size).round()));
        job
    }

    /// Draws words that have been laid out, over a shadow, and returns the room that they take.
    pub fn set(&mut self, words: Arc<Galley>, at: Pos2, anchor: Align2, color: Color32) -> Rect {
        let room = anchor.anchor_size(at, words.size());
        let (origin, shadow) = (room.min - words.rect.min.to_vec2(), veil(SOOT, 0.8 * f32::from(color.a()) / 255.0));
        self.add(Shape::galley_with_override_text_color(origin + Vec2::splat(1.0), words.clone(), shadow));
        // The type is light, and a second impression gives it the weight to stand over a picture.
        self.add(Shape::galley(origin, words.clone(), color));
        self.add(Shape::galley(origin, words, color));
        room
    }

    /// Lays out one line, and draws it.
    pub fn write(&mut self, words: &str, at: Pos2, anchor: Align2, size: f32, color: Color32) -> Rect {
        let line = self.line(words, size, 0.9 * self.screen.width());
        self.set(line, at, anchor, color)
    }
}

fn cut(words: &str) -> String {
    words.chars().take(MAX_CHARACTERS).collect()
}
