//! The surfaces of the cistern and the observatory.

use crate::Recipe;

pub const FILES: &[Recipe] = &[];
