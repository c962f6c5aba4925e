//! A small notation for the letters and icons that the overlay draws for itself.
//!
//! Semicolons part the strokes. A stroke runs through points, `X,Y`, and along arcs of ellipses,
//! `X,Y,HALF_WIDTH,HALF_HEIGHT,FROM_DEGREES,TO_DEGREES`. Y is up, and a drawing is [`HEIGHT`] tall.

use epaint::{Pos2, Vec2, vec2};

pub const HEIGHT: f32 = 10.0;
/// Fine enough for the title on the tallest screen.
const DEGREES_PER_STEP: f32 = 9.0;

/// The points of each stroke.
pub fn strokes(outline: &str) -> impl Iterator<Item = Vec<Vec2>> {
    outline.split(';').map(|stroke| stroke.split_whitespace().flat_map(points).collect())
}

/// How far to the right it reaches.
pub fn width(outline: &str) -> f32 {
    strokes(outline).flatten().map(|point| point.x).fold(0.0, f32::max)
}

/// Where a point is on screen, in a drawing `height` tall whose bottom left corner is at `foot`.
pub fn place(point: Vec2, foot: Pos2, height: f32) -> Pos2 {
    foot + vec2(point.x, -point.y) * height / HEIGHT
}

fn points(part: &str) -> Vec<Vec2> {
    match Vec::from_iter(part.split(',').flat_map(str::parse::<f32>))[..] {
        [x, y] => vec![vec2(x, y)],
        [x, y, half_width, half_height, from, to] => {
            let steps = ((to - from).abs() / DEGREES_PER_STEP).ceil();
            let way = |step: u32| Vec2::angled((from + (to - from) * step as f32 / steps).to_radians());
            (0..=steps as u32).map(|step| vec2(x, y) + way(step) * vec2(half_width, half_height)).collect()
        }
        _ => Vec::new(),
    }
}
