//! Draws the game's own [alphabet](super::alphabet) as a broad nib would: thick down the page, and thin across it.

use epaint::emath::{Align2, Rangef};
use epaint::{Color32, Mesh, Pos2, Rect, Vec2, vec2};

use super::alphabet::outline_of;
use super::canvas::Canvas;
use super::outline::{self, HEIGHT};
use super::palette::{BRASS, BRIGHT_BRASS, IVORY};

/// Half the width of the thinnest stroke and of the thickest, in an outline's units.
const HALF_WIDTHS: [f32; 2] = [0.24, 0.68];
/// A stroke is thickest when its normal is this. The tilt makes a falling diagonal heavier than a rising one.
const NIB: Vec2 = vec2(0.94, 0.34);
const SERIF_REACH: f32 = 1.45;
const UPRIGHT_BEARING: f32 = 1.1;
/// The strokes at the end of an arm are shorter than this, and are kept light.
const SPUR_LENGTH: f32 = 2.1;
/// A thinner stroke would fade away.
const LEAST_HALF_WIDTH_PIXELS: f32 = 0.55;

/// How words are to be lettered.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// Of a capital, in points.
    pub height: f32,
    /// Between letters, in an outline's units.
    pub gap: f32,
    /// At the top of a letter, and at its foot.
    pub colors: [Color32; 2],
}

impl Lettering {
    pub const fn brass(height: f32) -> Self {
        Self { height, gap: 3.6, colors: [BRIGHT_BRASS, BRASS] }
    }

    pub const fn figures(height: f32) -> Self {
        Self { height, gap: 2.6, colors: [Color32::WHITE, IVORY] }
    }

    pub const fn in_color(self, color: Color32) -> Self {
        Self { colors: [color; 2], ..self }
    }

    /// `None` if the alphabet lacks a letter.
    pub fn width_of(&self, words: &str) -> Option<f32> {
        let advances = words.chars().map(|letter| Some(extent(outline_of(letter)?).span() + self.gap));
        Some((advances.sum::<Option<f32>>()? - self.gap).max(0.0) * self.height / HEIGHT)
    }
}

impl Canvas<'_> {
    /// Returns the room taken. Words that cannot be lettered, or not on this screen, are set in plain type.
    pub fn letter(&mut self, words: &str, at: Pos2, anchor: Align2, style: Lettering) -> Rect {
        let Some(width) = style.width_of(words).filter(|&width| width < self.screen.width()) else {
            return self.write(words, at, anchor, 1.4 * style.height, style.colors[0]);
        };
        let room = anchor.anchor_size(at, vec2(width, style.height));
        let mut nib = Nib { mesh: Mesh::default(), foot: self.snap(room.left_bottom()), pixel: self.pixel, style };
        for outline in words.chars().filter_map(outline_of) {
            let (extent, unit) = (extent(outline), style.height / HEIGHT);
            nib.foot.x -= extent.min * unit;
            outline::strokes(outline).for_each(|stroke| nib.draw_with_serifs(&stroke));
            nib.foot.x += (extent.max + style.gap) * unit;
        }
        self.add(nib.mesh);
        room
    }
}

/// The ends of a stroke that have one.
fn serifs(stroke: &[Vec2]) -> impl Iterator<Item = Vec2> {
    let is_stem = matches!(stroke, [from, to] if from.y != to.y);
    stroke.iter().copied().filter(move |end| is_stem && (end.y == 0.0 || end.y == HEIGHT))
}

/// From left to right, as the eye judges it. An upright needs more room beside it than a curve or a diagonal does.
fn extent(outline: &str) -> Rangef {
    let mut extent = Rangef::NOTHING;
    for stroke in outline::strokes(outline) {
        let is_upright = matches!(stroke[..], [from, to] if (from.x - to.x).abs() < 1.0) && serifs(&stroke).count() > 0;
        let bearing = if is_upright { UPRIGHT_BEARING } else { 0.0 };
        for point in stroke {
            extent = Rangef::new(extent.min.min(point.x - bearing), extent.max.max(point.x + bearing));
        }
    }
    extent
}

struct Nib {
    mesh: Mesh,
    /// Of the letter that is being drawn.
    foot: Pos2,
    /// In points.
    pixel: f32,
    style: Lettering,
}

impl Nib {
    fn draw_with_serifs(&mut self, stroke: &[Vec2]) {
        self.draw(stroke);
        serifs(stroke).for_each(|end| self.draw(&[end - Vec2::X * SERIF_REACH, end + Vec2::X * SERIF_REACH]));
    }

    /// A ribbon, whose sides and ends fade out over one pixel.
    fn draw(&mut self, stroke: &[Vec2]) {
        let Some(last) = stroke.len().checked_sub(1).filter(|&last| last > 0) else { return };
        let (pixel, is_straight) = (self.pixel * HEIGHT / self.style.height, last == 1);
        let is_spur = is_straight && (stroke[1] - stroke[0]).length() < SPUR_LENGTH;
        let first_vertex = self.mesh.vertices.len() as u32;
        for (index, &point) in stroke.iter().enumerate() {
            let [before, after] = [point - stroke[index.saturating_sub(1)], stroke[(index + 1).min(last)] - point];
            let way = (before.normalized() + after.normalized()).normalized();
            let normal = way.rot90();
            let weight = if is_spur { 0.1 } else { normal.dot(NIB).powi(2) };
            let half_width = epaint::emath::lerp(HALF_WIDTHS[0]..=HALF_WIDTHS[1], weight);
            let half_width = half_width.max(LEAST_HALF_WIDTH_PIXELS * pixel);
            // A steep stroke is cut off level, so that it stands flat on its serif.
            let side = if is_straight && normal.x.abs() > 0.5 { Vec2::X / normal.x } else { normal };
            let reaches = [0.5, -0.5].map(|edge| side * (half_width + edge * pixel));
            if index == 0 {
                self.add_section(point - way * pixel / 2.0, reaches, false);
            }
            self.add_section(point, reaches, true);
            if index == last {
                self.add_section(point + way * pixel / 2.0, reaches, false);
            }
        }
        for corner in (first_vertex..self.mesh.vertices.len() as u32 - 4).filter(|it| (it - first_vertex) % 4 < 3) {
            self.mesh.add_triangle(corner, corner + 1, corner + 4);
            self.mesh.add_triangle(corner + 1, corner + 5, corner + 4);
        }
    }

    fn add_section(&mut self, middle: Vec2, [outer, inner]: [Vec2; 2], is_inked: bool) {
        let [top, foot] = self.style.colors;
        for (reach, is_inside) in [(-outer, false), (-inner, true), (inner, true), (outer, false)] {
            let point = middle + reach;
            let ink = foot.lerp_to_gamma(top, (point.y / HEIGHT).clamp(0.0, 1.0));
            let color = if is_inked && is_inside { ink } else { Color32::TRANSPARENT };
            self.mesh.colored_vertex(outline::place(point, self.foot, self.style.height), color);
        }
    }
}
