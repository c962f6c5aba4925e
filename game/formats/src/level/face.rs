//! The polygons that a level's look is made from.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::{Contents, SurfaceFlags};
use crate::files::normalize_name;

/// A convex polygon, in units from its model's origin.
#[derive(Clone, Debug)]
pub struct Face {
    /// Counter-clockwise, seen from the front.
    pub corners: Vec<Vec3>,
    /// Dotted with a point and 1, these give its texel across and down.
    pub projection: [Vec4; 2],
    pub surface: Surface,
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
}

impl Surface {
    pub fn is_drawn(&self) -> bool {
        // Compilers' sky textures are flagged as not drawn too.
        self.flags.contains(SurfaceFlags::SKY)
            || !self.flags.intersects(SurfaceFlags::NODRAW | SurfaceFlags::HINT | SurfaceFlags::SKIP)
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

fn base_name(texture: &str) -> &str {
    texture.rsplit('/').next().unwrap_or_default()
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
        b"origin" => (SurfaceFlags::NODRAW, Some(Contents::ORIGIN)),
        b"hint" => (SurfaceFlags::HINT, None),
        b"skip" | b"nodraw" | b"trigger" => (SurfaceFlags::NODRAW, None),
        b"sky" | [b's', b'k', b'y', b'0'..=b'9', ..] => (SurfaceFlags::SKY, None),
        _ => (SurfaceFlags::empty(), None),
    }
}
