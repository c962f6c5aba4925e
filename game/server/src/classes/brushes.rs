//! Walls, doors, lifts and the like, standing where they were built.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{BRUSH_CLASSES, Body};

use crate::{Class, Common};

pub(crate) struct Brushes;

impl Class for Brushes {
    const NAMES: &'static [&'static str] = BRUSH_CLASSES;

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        match Body::at_start(keys) {
            Some(body) => common.set_body(body),
            None => common.angles = Vec3::ZERO,
        }
        Some(Self)
    }
}
