//! All the paints of one level or model.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sconce_scene::{Material, Texture};

use super::{Cookbook, Paint};
use crate::error::Problem;
use crate::library::Made;
use crate::limits::MAX_LEVEL_TEXELS;
use crate::{Files, Library};

/// Loads paints, on any number of threads, until they pass the limit.
pub struct Painter<'a> {
    library: &'a Library,
    files: &'a dyn Files,
    pub cookbook: Cookbook,
    /// The label of what is being painted.
    owner: &'a str,
    texels: AtomicU64,
}

impl<'a> Painter<'a> {
    pub fn new(library: &'a Library, files: &'a dyn Files, cookbook: Cookbook, owner: &'a str) -> Self {
        Self { library, files, cookbook, owner, texels: AtomicU64::new(0) }
    }

    /// `name` is such as `textures/yard/brick`.
    pub fn paint(&self, name: &str) -> Made<Arc<Paint>> {
        let recipe = self.cookbook.recipe(name);
        if self.texels.load(Ordering::Relaxed) > MAX_LEVEL_TEXELS {
            let text = format!("its textures pass the limit of {MAX_LEVEL_TEXELS} texels, so the rest are drawn plain");
            let warnings = vec![Problem::new(text).warning_in(self.owner)];
            return Made { value: Arc::new(Paint::plain(recipe)), warnings, is_broken: true };
        }
        let load = |files: &dyn Files| Paint::load(files, name, recipe.clone());
        let made = self.library.paints.get_if(name.into(), self.files, |paint| paint.recipe == recipe, load);
        self.texels.fetch_add(made.value.texel_count(), Ordering::Relaxed);
        made
    }
}

/// Textures in a list, each once however many materials use it.
#[derive(Default)]
pub struct TextureSet {
    pub textures: Vec<Texture>,
    by_name: HashMap<String, usize>,
}

impl TextureSet {
    /// The same material, with its textures named by their place in the list.
    pub fn index(&mut self, material: Material<Texture>) -> Material<usize> {
        material.map_textures(|texture| {
            *self.by_name.entry(texture.name().into()).or_insert_with(|| {
                self.textures.push(texture);
                self.textures.len() - 1
            })
        })
    }
}
