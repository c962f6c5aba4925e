//! A level's textures: found, decoded and measured, once each.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4};
use sconce_scene::Texture;

use crate::Files;
use crate::error::{Problem, Warnings};
use crate::images::pcx::{self, PALETTE_STEM, Palette};
use crate::images::{self, wal};
use crate::limits::MAX_LEVEL_TEXELS;

/// Images that replace a WAL, best first.
const EXTENSIONS: [&str; 4] = ["png", "tga", "jpg", "jpeg"];
/// WALs were painted for a renderer that brightened them: a typical wall's reflectance is 0.02, and light would
/// hardly bounce. This brings it to that of dark brick.
const WAL_LIFT: f32 = 8.0;
/// No WAL's mean is lifted past this, or snow and plaster would clip to a blank white that never stops bouncing.
const MAX_LIFTED_MEAN: f32 = 0.5;
/// The reflectance of a missing texture: about that of the lifted WALs around it.
const STAND_IN: f32 = 0.25;
/// The mean is taken over about this many texels each way. It is prime, so as not to keep step with a pattern.
const SAMPLES_PER_SIDE: u32 = 127;

/// A texture, or its plain stand-in.
#[derive(Clone, Copy)]
pub struct Paint {
    /// Its index among the level's textures.
    pub texture: Option<usize>,
    /// The texels that one repeat covers, as faces count them.
    pub size: Vec2,
    /// The mean linear colour of its opaque texels.
    pub mean: Vec3,
    /// The share of its texels that are opaque.
    pub coverage: f32,
    /// Turns its colour into a reflectance.
    pub factor: f32,
}

impl Paint {
    /// With no texture, the factor alone is the reflectance.
    pub const PLAIN: Self = Self { texture: None, size: Vec2::ONE, mean: Vec3::ONE, coverage: 1.0, factor: STAND_IN };
}

pub struct Paints<'a> {
    files: &'a dyn Files,
    warnings: &'a mut Warnings,
    paints: HashMap<Arc<str>, Paint>,
    textures: Vec<Texture>,
    texels: u64,
    palette: Option<Palette>,
    missing: BTreeSet<Arc<str>>,
}

impl<'a> Paints<'a> {
    pub fn new(files: &'a dyn Files, warnings: &'a mut Warnings) -> Self {
        let (paints, missing) = Default::default();
        Self { files, warnings, paints, textures: Vec::new(), texels: 0, palette: None, missing }
    }

    pub fn get(&mut self, name: &Arc<str>) -> Paint {
        if let Some(&paint) = self.paints.get(name) {
            return paint;
        }
        let paint = if self.is_full() { None } else { self.load(name) }.unwrap_or(Paint::PLAIN);
        self.paints.insert(name.clone(), paint);
        paint
    }

    /// Warns of all that was missing at once, and gives the textures.
    pub fn finish(self, level: &str) -> Vec<Texture> {
        if self.is_full() {
            let text = format!("its textures pass the limit of {MAX_LEVEL_TEXELS} texels, so the rest are drawn plain");
            self.warnings.add(level, Problem::new(text));
        }
        if !self.missing.is_empty() {
            let names = Vec::from_iter(self.missing).join(", ");
            self.warnings.add(level, Problem::new(format!("missing from textures/, and drawn plain: {names}")));
        }
        self.textures
    }

    fn is_full(&self) -> bool {
        self.texels > MAX_LEVEL_TEXELS
    }

    fn load(&mut self, name: &Arc<str>) -> Option<Paint> {
        puffin::profile_function!();
        let files = self.files;
        let (found, is_wal) = match images::read(files, &format!("textures/{name}"), &EXTENSIONS) {
            Ok(None) => (wal::read(files, name, || self.palette()), true),
            replacement => (replacement, false),
        };
        let Some(texture) = found.map_err(|(file, problem)| self.warnings.add(&file, problem)).ok()? else {
            self.missing.insert(name.clone());
            return None;
        };

        let header = wal::read_header(files, name).map_err(|(file, problem)| self.warnings.add(&file, problem));
        let size = header.ok().and_then(wal::Header::size).unwrap_or(texture.size()).as_vec2();
        let (mean, coverage) = measure(&texture);
        let factor = if is_wal { (MAX_LIFTED_MEAN / mean.max_element()).clamp(1.0, WAL_LIFT) } else { 1.0 };
        self.texels += texture.size().as_u64vec2().element_product();
        self.textures.push(texture);
        Some(Paint { texture: Some(self.textures.len() - 1), size, mean, coverage, factor })
    }

    /// With no palette, every WAL is one plain grey, and keeps its holes.
    fn palette(&mut self) -> Palette {
        *self.palette.get_or_insert_with(|| {
            let missing = || (format!("{PALETTE_STEM}.pcx"), Problem::new("this is missing, so WALs have no colours"));
            let found = pcx::read_palette(self.files).and_then(|palette| palette.ok_or_else(missing));
            found.map_err(|(file, problem)| self.warnings.add(&file, problem)).unwrap_or([[48; 3]; 256])
        })
    }
}

/// The mean colour of a texture's opaque texels, and their share of the whole.
fn measure(texture: &Texture) -> (Vec3, f32) {
    let samples = texture.size().min(UVec2::splat(SAMPLES_PER_SIDE));
    let places = (0..samples.y).flat_map(|y| (0..samples.x).map(move |x| UVec2::new(x, y) * texture.size() / samples));
    let opaque = places.map(|at| texture.texel(at)).filter(|texel| texel.w >= 0.5);
    let sum: Vec4 = opaque.map(|texel| texel.min(Vec4::ONE).with_w(1.0)).sum();
    (sum.truncate() / sum.w.max(1.0), sum.w / samples.element_product() as f32)
}
