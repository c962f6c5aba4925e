//! The paints that a level's faces name, loaded side by side, and the animations that they are frames of.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::MissingTexture;
use crate::error::{Warnings, locate, printable};
use crate::files::base_name;
use crate::images::{EXTENSIONS, wal};
use crate::level::face::{Face, Surface, texture_name};
use crate::limits::MAX_TEXTURE_FRAMES;
use crate::paint::{Kind, Paint, Painter};
use crate::{Files, Level, SurfaceFlags};

/// Frames a second of Quake II's animations, in which each texture names the next.
const CHAINED_RATE: u8 = 2;
/// The same of Quake's, which are named `+0…`, `+1…` and so on.
const NUMBERED_RATE: u8 = 5;

/// The textures that a face shows in turn. Most show one.
#[derive(Clone)]
pub struct Reel {
    pub frames: Vec<Arc<str>>,
    pub frames_per_second: u8,
}

pub struct Paints {
    paints: HashMap<Arc<str>, Arc<Paint>>,
    /// By first frame.
    reels: HashMap<Arc<str>, Reel>,
    pub missing: Vec<MissingTexture>,
    /// What the level's light must be multiplied by, for want of lift in its WALs.
    pub light_scale: f32,
}

impl Paints {
    pub fn load(
        level: &Level,
        files: &dyn Files,
        painter: &Painter,
        progress: &(dyn Fn(f32) + Sync),
        warnings: &mut Warnings,
    ) -> Self {
        puffin::profile_function!();
        let mut first_uses: BTreeMap<_, &Face> = BTreeMap::new();
        for face in level.faces.iter().flatten() {
            first_uses.entry(&face.surface.texture).or_insert(face);
        }
        let reel = |(&name, face): (&&Arc<str>, &&Face)| (name.clone(), Reel::of(&face.surface, files));
        let reels: HashMap<_, _> = first_uses.par_iter().map(reel).collect();

        let names: BTreeSet<_> = reels.values().flat_map(|reel| &reel.frames).collect();
        let done = AtomicUsize::new(0);
        let load = |&name: &&Arc<str>| {
            let made = painter.paint(&format!("textures/{name}"));
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / names.len() as f32);
            (name.clone(), made)
        };
        let made: Vec<_> = names.par_iter().map(load).collect();
        let mut paints: HashMap<_, _> = made.into_iter().map(|(name, made)| (name, warnings.take_from(made))).collect();
        let light_scale = super::lift::apply(level, &mut paints);

        let is_missed = |face: &Face, name: &Arc<str>| {
            let is_unseen =
                face.surface.is_mirror() || !face.surface.is_drawn() || face.surface.flags.contains(SurfaceFlags::SKY);
            paints[name].is_missing && !is_unseen && !matches!(paints[name].recipe.kind, Kind::Sky | Kind::Invisible)
        };
        let mut missing = BTreeMap::new();
        for (&first, face) in &first_uses {
            for name in reels[first].frames.iter().filter(|name| is_missed(face, name)) {
                missing.entry(name).or_insert_with(|| MissingTexture::new(level, face, name));
            }
        }
        let missing = missing.into_values().collect();
        Self { paints, reels, missing, light_scale }
    }

    pub fn reel(&self, texture: &str) -> &Reel {
        &self.reels[texture]
    }

    pub fn get(&self, texture: &str) -> &Paint {
        &self.paints[texture]
    }
}

impl Reel {
    fn of(surface: &Surface, files: &dyn Files) -> Self {
        let first = &surface.texture;
        let follow = |next: &dyn Fn(&Arc<str>) -> Option<Arc<str>>, frames_per_second| {
            let later = std::iter::successors(next(first), next).take_while(|name| name != first);
            let frames: Vec<_> = [first.clone()].into_iter().chain(later).take(MAX_TEXTURE_FRAMES).collect();
            Self { frames, frames_per_second }
        };
        if let Some(later) = &surface.later_frames {
            return Self { frames: [std::slice::from_ref(first), later].concat(), frames_per_second: CHAINED_RATE };
        }
        let named_next = |name: &Arc<str>| {
            let next = wal::read_header(files, &format!("textures/{name}")).ok()?.animation;
            (!next.is_empty()).then(|| texture_name(&next))
        };
        let chained = follow(&named_next, CHAINED_RATE);
        if chained.frames.len() > 1 { chained } else { follow(&|name| next_in_number(name, files), NUMBERED_RATE) }
    }

    /// Quake II's play on an entity only if that asks for it, since its state may choose the frame.
    pub fn plays_unasked(&self) -> bool {
        self.frames_per_second == NUMBERED_RATE
    }
}

/// After `+1fan` comes `+2fan` if there is one, and else `+0fan`.
fn next_in_number(name: &str, files: &dyn Files) -> Option<Arc<str>> {
    let (folder, base) = name.split_at(name.len() - base_name(name).len());
    let (digit, rest) = base.strip_prefix('+')?.split_at_checked(1)?;
    let exists = |name: &String| EXTENSIONS.iter().any(|it| files.version(&format!("textures/{name}.{it}")).is_some());
    let numbers = [digit.parse::<u8>().ok()? + 1, 0].into_iter();
    numbers.map(|number| format!("{folder}+{number}{rest}")).find(exists).map(Into::into)
}

impl MissingTexture {
    fn new(level: &Level, face: &Face, name: &str) -> Self {
        let [x, y, z] = face.middle().round().to_array();
        let place = if face.source.is_some() { String::new() } else { format!(" (at {x} {y} {z})") };
        let text = format!("the texture {name} is missing from textures/, and is drawn plain{place}");
        Self { name: printable(name), remark: locate(&level.label, face.source.map(|source| source.line), &text) }
    }
}
