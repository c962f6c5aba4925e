//! The surfaces of the foundry and the arena.

use crate::Recipe;

pub const FILES: &[Recipe] = &[];
