//! Looking for the images of one texture.

use sconce_scene::Texture;

use super::Stock;
use crate::Files;
use crate::error::Problem;
use crate::files::{base_name, without_extension};
use crate::images::EXTENSIONS;

pub struct Finder<'a> {
    pub stock: &'a Stock,
    pub files: &'a dyn Files,
    /// Such as `textures/yard/brick`.
    pub name: &'a str,
    /// Of the files that are there and cannot be used.
    pub warnings: Vec<String>,
    /// Of those that the recipe names, and are not there.
    pub absences: Vec<String>,
}

impl Finder<'_> {
    /// The image that a recipe names, in any format; or else the one whose name is the texture's and `suffix`.
    pub fn find(&mut self, named: &Option<String>, suffix: Option<&str>) -> Option<Texture> {
        let by_recipe = named.as_ref().and_then(|named| {
            let as_written = self.files.version(named).map(|_| named.clone());
            let found = as_written.or_else(|| self.in_any_format(without_extension(named, &EXTENSIONS)));
            if found.is_none() {
                let text = format!("this image is missing, and a .mat names it for {}", self.name);
                self.absences.push(Problem::new(text).warning_in(named));
            }
            found
        });
        let made = self.stock.decoded(self.files, &by_recipe.or_else(|| self.by_name(suffix?))?);
        self.warnings.extend(made.warnings);
        made.value
    }

    fn by_name(&self, suffix: &str) -> Option<String> {
        let overriding = self.name.starts_with("textures/").then(|| format!("overrides/{}", base_name(self.name)));
        // Windows allows no `*` in a file's name.
        let respelt = self.name.contains('*').then(|| self.name.replace('*', "#"));
        let mut stems = overriding.into_iter().chain([self.name.into()]).chain(respelt);
        stems.find_map(|stem| self.in_any_format(&format!("{stem}{suffix}")))
    }

    fn in_any_format(&self, stem: &str) -> Option<String> {
        EXTENSIONS.iter().map(|extension| format!("{stem}.{extension}")).find(|it| self.files.version(it).is_some())
    }
}
