//! Textures that mean something, as a level editor shows them, and the game's icon there.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::png;
use crate::noise::{clouds, ramp};

/// Each letter's five rows, from the top.
const LETTERS: [(char, &str); 16] = [
    ('A', ".##. #..# #### #..# #..#"),
    ('C', ".### #... #... #... .###"),
    ('D', "###. #..# #..# #..# ###."),
    ('E', "#### #... ###. #... ####"),
    ('G', ".### #... #.## #..# .###"),
    ('I', "### .#. .#. .#. ###"),
    ('K', "#..# #.#. ##.. #.#. #..#"),
    ('L', "#... #... #... #... ####"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."),
    ('P', "###. #..# ###. #... #..."),
    ('R', "###. #..# ###. #.#. #..#"),
    ('S', ".### #... .##. ...# ###."),
    ('T', "##### ..#.. ..#.. ..#.. ..#.."),
    ('Y', "#...# .#.#. ..#.. ..#.. ..#.."),
];
/// The side of a label, in the dots that letters are made of, and in texels.
const DOTS: i32 = 42;
const SIDE: u32 = 3 * DOTS as u32;

/// A word on a framed tile. At the usual scale of a quarter, it is about 32 units across.
pub fn label(word: &str, color: Vec3) -> Vec<u8> {
    let glyph = |letter| LETTERS.iter().find(|&&(known, _)| known == letter).expect("every letter is drawn").1;
    let row = |y| Vec::from_iter(word.chars().filter_map(|letter| glyph(letter).split(' ').nth(y))).join(".");
    let rows: [String; 5] = std::array::from_fn(row);
    let corner = (DOTS - ivec2(rows[0].len() as i32, 5)) / 2;
    png(SIDE, |at| {
        let dot = (at * DOTS as f32).as_ivec2();
        let within = (dot - corner).as_usizevec2();
        let is_ink = rows.get(within.y).and_then(|row| row.as_bytes().get(within.x)) == Some(&b'#');
        let is_frame = dot.min(DOTS - 1 - dot).min_element() == 0;
        color * if is_ink || is_frame { 0.15 } else { 1.0 }
    })
}

/// Ripples. The game takes only their mean hue.
pub fn water() -> Vec<u8> {
    png(128, |at| {
        let crest = 1.0 - ramp(0.0, 0.1, clouds(at, IVec2::splat(4), 2, 340).abs());
        vec3(0.12, 0.36, 0.45) * (1.0 + 0.5 * crest)
    })
}

/// A lit lantern, at dusk.
pub fn icon() -> Vec<u8> {
    const IRON: Vec3 = Vec3::splat(0.01);
    png(32, |at| {
        let (x, y) = ((at.x - 0.5).abs(), at.y);
        let flame = 1.0 - ramp(0.0, 0.55, at.distance(vec2(0.5, 0.56)));
        let is_cap = (0.08..0.32).contains(&y) && x < (1.5 * (y - 0.12)).max(0.04);
        let is_foot = (0.8..0.94).contains(&y) && x < 0.2 - 1.3 * (y - 0.8);
        let inside = 0.27 - 0.2 * (y - 0.32) - x;
        match (is_cap || is_foot, (0.32..0.8).contains(&y) && inside > 0.0) {
            (true, _) => IRON,
            (_, true) if inside < 0.04 => IRON,
            (_, true) => vec3(1.0, 0.3, 0.03).lerp(vec3(1.0, 0.9, 0.5), flame.powi(4)),
            _ => vec3(0.04, 0.1, 0.3).lerp(vec3(0.8, 0.35, 0.1), flame * (1.0 - at.distance(Vec2::splat(0.5)))),
        }
    })
}
