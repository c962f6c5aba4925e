//! A level's materials: one for each way that a face can look.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use sconce_scene::{Alpha, Material, Texture};

use super::daylight::Daylight;
use super::finish;
use super::paints::Paints;
use crate::SurfaceFlags;
use crate::level::face::{Face, Surface};
use crate::paint::TextureSet;

/// The flags that make a difference to the eye.
const SEEN: SurfaceFlags = SurfaceFlags::SKY
    .union(SurfaceFlags::TRANSLUCENT)
    .union(SurfaceFlags::ALPHA_TEST)
    .union(SurfaceFlags::WARP)
    .union(SurfaceFlags::FLOWING);

/// What a face needs to know of its materials.
pub struct Coat {
    /// For each frame, its index among the level's materials. There is one frame, unless it is animated.
    pub frames: Vec<usize>,
    pub frames_per_second: u8,
    pub texture_size: Vec2,
    /// Nothing behind it is seen or lit through it.
    pub is_opaque: bool,
    pub has_holes: bool,
    pub glows: bool,
}

pub struct Materials<'a> {
    paints: &'a Paints,
    daylight: Daylight,
    /// By surface, by whether it is the top of a liquid, and by whether it is animated.
    known: HashMap<(Surface, bool, bool), Option<usize>>,
    pub coats: Vec<Coat>,
    materials: Vec<Material<usize>>,
    textures: TextureSet,
}

impl<'a> Materials<'a> {
    pub fn new(paints: &'a Paints, daylight: Daylight) -> Self {
        let (known, textures) = Default::default();
        Self { paints, daylight, known, coats: Vec::new(), materials: Vec::new(), textures }
    }

    /// The index of a face's coat, or `None` if nothing of it can be seen.
    pub fn coat(&mut self, face: &Face, asks_for_animation: bool) -> Option<usize> {
        let Face { surface, normal, .. } = face;
        if !surface.is_drawn() {
            return None;
        }
        let (paint, reel) = (self.paints.get(&surface.texture), self.paints.reel(&surface.texture));
        let value = if surface.flags.contains(SurfaceFlags::LIGHT) { surface.value.max(0) } else { 0 };
        let surface = Surface { flags: surface.flags & SEEN, value, later_frames: None, ..surface.clone() };
        let faces_up = normal.z > normal.truncate().length() && finish::is_liquid(&surface, paint);
        let plays = reel.frames.len() > 1 && (asks_for_animation || reel.plays_unasked());

        *self.known.entry((surface, faces_up, plays)).or_insert_with_key(|(surface, ..)| {
            let frames = reel.frames[..if plays { reel.frames.len() } else { 1 }].iter();
            let frames = frames.map(|name| finish::material(surface, faces_up, self.paints.get(name), self.daylight));
            let frames: Vec<_> = frames.collect();
            // A frame that is all hole must still keep its place among the others.
            frames.iter().flatten().next()?;
            let frames: Vec<_> = frames.into_iter().map(|frame| frame.unwrap_or_else(nothing)).collect();
            self.coats.push(Coat {
                frames: (self.materials.len()..).take(frames.len()).collect(),
                frames_per_second: reel.frames_per_second,
                texture_size: paint.size,
                is_opaque: frames.iter().all(|it| it.alpha == Alpha::Opaque && it.transmission == 0.0),
                has_holes: frames.iter().any(|it| matches!(it.alpha, Alpha::Mask(_))),
                glows: frames.iter().any(|it| it.emission != Vec3::ZERO),
            });
            self.materials.extend(frames.into_iter().map(|frame| self.textures.index(frame)));
            Some(self.coats.len() - 1)
        })
    }

    pub fn finish(self) -> (Vec<Material<usize>>, Vec<Texture>) {
        (self.materials, self.textures.textures)
    }
}

fn nothing() -> Material<Texture> {
    let mut material = Material::default();
    material.alpha = Alpha::Mask(f32::INFINITY);
    material
}
