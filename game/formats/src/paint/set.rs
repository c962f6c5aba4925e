//! All the paints of one level or model.

use std::collections::HashMap;
use std::sync::Arc;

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
}

impl<'a> Painter<'a> {
    pub fn new(library: &'a Library, files: &'a dyn Files, cookbook: Cookbook, owner: &'a str) -> Self {
        Self { library, files, cookbook, owner }
    }

    /// `name` is such as `textures/yard/brick`.
    pub fn paint(&self, name: &str) -> Made<Arc<Paint>> {
        let recipe = self.cookbook.recipe(name);
        let Library { stock, paints, .. } = self.library;
        let load = |files: &dyn Files| {
            if !stock.is_full() {
                return Paint::load(stock, files, name, recipe.clone());
            }
            let text = format!("the textures pass the limit of {MAX_LEVEL_TEXELS} texels, so the rest are drawn plain");
            let warnings = vec![Problem::new(text).warning_in(self.owner)];
            Made { value: Arc::new(Paint::plain(recipe.clone())), warnings, is_broken: true }
        };
        paints.get_if(name.into(), self.files, |paint| paint.recipe == recipe, load)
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
