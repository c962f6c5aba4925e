//! Sounds, synthesised.

use crate::Recipe;

pub const FILES: &[Recipe] = &[];
