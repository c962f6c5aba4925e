//! The polygons that a level's look is made from.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::{Contents, SurfaceFlags};
use crate::files::{base_name, normalize_name};

/// A convex polygon, in units from its model's origin.
#[derive(Clone, Debug)]
pub struct Face {
    /// Counter-clockwise, seen from the front.
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    /// Dotted with a point and 1, these give its texel across and down.
    pub projection: [Vec4; 2],
    pub surface: Surface,
    /// `None` if a compiler made it, and so has already cut it to fit.
    pub source: Option<Source>,
}

impl Face {
    pub fn area(&self) -> f32 {
        let first = self.corners[0];
        self.corners.windows(2).map(|edge| (edge[0] - first).cross(edge[1] - first).length() / 2.0).sum()
    }

    /// The mean of its corners.
    pub fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }
}

/// Where a face of a .map came from. Those of one brush are listed together.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub line: usize,
    /// Its brush's index within the model.
    pub brush: usize,
    pub contents: Contents,
    /// Every side of its brush is drawn.
    pub is_closed: bool,
    /// It is shaded smoothly into neighbours that turn from it by less than this many radians.
    pub smoothing: f32,
}

/// All that decides a face's material.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    /// From [`texture_name`].
    pub texture: Arc<str>,
    pub flags: SurfaceFlags,
    /// Its strength, if it is a light.
    pub value: i32,
    /// The liquid or mist that it bounds, if any.
    pub medium: Contents,
    /// The textures that a compiler listed to follow this one.
    pub later_frames: Option<Arc<[Arc<str>]>>,
}

impl Surface {
    pub fn new(texture: Arc<str>, flags: SurfaceFlags, value: i32) -> Self {
        Self { texture, flags, value, medium: Contents::empty(), later_frames: None }
    }

    pub fn is_drawn(&self) -> bool {
        // Compilers' sky textures are flagged as not drawn too.
        !self.flags.intersects(SurfaceFlags::HINT | SurfaceFlags::SKIP)
            && (self.flags.contains(SurfaceFlags::SKY) || !self.flags.contains(SurfaceFlags::NODRAW))
    }

    /// Compilers take light from a face that is not drawn.
    pub fn is_unseen_lamp(&self) -> bool {
        let telling =
            SurfaceFlags::LIGHT | SurfaceFlags::NODRAW | SurfaceFlags::SKY | SurfaceFlags::HINT | SurfaceFlags::SKIP;
        self.flags & telling == SurfaceFlags::LIGHT | SurfaceFlags::NODRAW && self.value > 0
    }

    pub fn shows_or_shines(&self) -> bool {
        self.is_drawn() || self.is_unseen_lamp()
    }

    /// No flag means this, so it goes by name in a compiled level too.
    pub fn is_mirror(&self) -> bool {
        base_name(&self.texture) == "mirror"
    }
}

/// A texture's name in one spelling, so that it loads once however faces write it.
pub fn texture_name(written: &str) -> Arc<str> {
    normalize_name(written).unwrap_or_else(|| written.into()).into()
}

/// The flags and contents that a texture has by its base name alone.
pub fn implied_by_name(texture: &str) -> (SurfaceFlags, Option<Contents>) {
    let base = base_name(texture);
    if let Some(liquid) = base.strip_prefix('*') {
        let contents = match liquid {
            _ if liquid.starts_with("lava") => Contents::LAVA,
            _ if liquid.starts_with("slime") => Contents::SLIME,
            _ => Contents::WATER,
        };
        return (if liquid.ends_with("skip") { SurfaceFlags::SKIP } else { SurfaceFlags::WARP }, Some(contents));
    }
    match base.as_bytes() {
        b"clip" => (SurfaceFlags::NODRAW, Some(Contents::CLIP)),
        b"playerclip" => (SurfaceFlags::NODRAW, Some(Contents::PLAYER_CLIP)),
        b"monsterclip" => (SurfaceFlags::NODRAW, Some(Contents::MONSTER_CLIP)),
        b"origin" => (SurfaceFlags::NODRAW, Some(Contents::ORIGIN)),
        [b'{', ..] => (SurfaceFlags::ALPHA_TEST, None),
        b"hint" | b"hintskip" | b"region" | b"antiregion" => (SurfaceFlags::HINT, None),
        b"skip" | b"caulk" | b"nodraw" | b"trigger" => (SurfaceFlags::NODRAW, None),
        b"sky" | [b's', b'k', b'y', b'0'..=b'9', ..] => (SurfaceFlags::SKY, None),
        _ => (SurfaceFlags::empty(), None),
    }
}
