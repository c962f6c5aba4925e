//! Quake II RTX's .mat files, in which each block is some names and then their recipe.

use std::collections::HashMap;
use std::sync::Arc;

use super::recipe::{Mistake, Recipe};
use crate::error::{Problem, Warnings};
use crate::files::{base_name, extension_of, normalize_name, without_extension};
use crate::library::Made;
use crate::limits::{MAX_MATERIAL_BYTES, MAX_MATERIAL_FILE_BYTES, MAX_MATERIAL_FILES, MAX_TEXTURE_NAME_BYTES};
use crate::{Files, Library, images, text};

/// The blocks of one file.
#[derive(Default)]
pub struct Recipes {
    file_bytes: usize,
    blocks: Vec<Recipe>,
    by_name: HashMap<String, usize>,
    /// Names that were written with a `*` after them.
    starts: HashMap<String, usize>,
}

/// Every file of materials that counts, the strongest last.
pub struct Cookbook(Vec<Arc<Recipes>>);

impl Cookbook {
    /// Reads `materials/*.mat`, and then `own` if there is such a file.
    pub fn read(library: &Library, files: &dyn Files, own: Option<String>, warnings: &mut Warnings) -> Self {
        puffin::profile_function!();
        let shared = files.list("materials").into_iter().filter(|name| extension_of(name) == "mat");
        let names = shared.chain(own.filter(|name| files.version(name).is_some()));
        let (mut read, mut weight) = (Vec::new(), 0);
        for name in names {
            if weight > MAX_MATERIAL_BYTES || read.len() == MAX_MATERIAL_FILES {
                let limits = format!("{MAX_MATERIAL_FILES} files or {} MiB", MAX_MATERIAL_BYTES >> 20);
                warnings.add(
                    &name,
                    Problem::new(format!("materials pass the limit of {limits}, so the rest are left out")),
                );
                break;
            }
            let recipes = warnings.take_from(library.recipes.get(name.clone(), files, |it| Recipes::read(it, &name)));
            weight += recipes.file_bytes + recipes.blocks.len() * size_of::<Recipe>();
            read.push(recipes);
        }
        Self(read)
    }

    /// The recipe for a name such as `textures/yard/brick`, with `*` and `**` filled in.
    pub fn recipe(&self, name: &str) -> Recipe {
        // Editors show a texture's name without its first folder, so people write it so.
        let mut spellings = [name].into_iter().chain(name.strip_prefix("textures/"));
        let found = spellings.find_map(|name| self.0.iter().rev().find_map(|file| file.find(name)));
        let mut recipe = found.cloned().unwrap_or_default();
        for path in [&mut recipe.base, &mut recipe.normals, &mut recipe.emissive, &mut recipe.mask] {
            let fill =
                |path: &str| Vec::from_iter(path.split("**").map(|it| it.replace('*', base_name(name)))).join(name);
            *path = path.as_deref().map(fill).filter(|path| path.len() <= 2 * MAX_TEXTURE_NAME_BYTES);
        }
        recipe
    }
}

impl Recipes {
    pub fn read(files: &dyn Files, file: &str) -> Made<Arc<Self>> {
        let mut reader = Reader { label: files.path_given(file).unwrap_or_else(|| file.into()), ..Reader::default() };
        match files.read(file).inspect(|bytes| reader.recipes.file_bytes = bytes.len()) {
            Ok(bytes) if bytes.len() > MAX_MATERIAL_FILE_BYTES => {
                reader.fault(None, format!("it is larger than the limit of {} MiB", MAX_MATERIAL_FILE_BYTES >> 20));
            }
            Ok(bytes) => (1..).zip(text::decode(&bytes).lines()).for_each(|(number, line)| reader.line(number, line)),
            Err(cause) => reader.fault(None, cause.to_string()),
        }
        if !reader.names.is_empty() {
            reader.fault(None, "its last names are not ended by a colon: it may be cut short".into());
        }
        let Reader { label, recipes, warnings, is_broken, .. } = reader;
        Made { value: Arc::new(recipes), warnings: warnings.finish(&label), is_broken }
    }

    pub fn count(&self) -> usize {
        self.by_name.len() + self.starts.len()
    }

    /// By the name itself, or else by the longest start of it that is written with a `*` after.
    fn find(&self, name: &str) -> Option<&Recipe> {
        let by_start =
            || (0..=name.len().min(MAX_TEXTURE_NAME_BYTES)).rev().find_map(|end| self.starts.get(name.get(..end)?));
        self.by_name.get(name).or_else(by_start).map(|&block| &self.blocks[block])
    }
}

#[derive(Default)]
struct Reader {
    recipes: Recipes,
    /// Those that await their colon.
    names: Vec<String>,
    label: String,
    warnings: Warnings,
    is_broken: bool,
}

impl Reader {
    fn line(&mut self, number: usize, line: &str) {
        // A name may hold a `#`, so a comment's must begin a word.
        let words = line.split("//").next().unwrap_or_default().split(text::is_blank).filter(|word| !word.is_empty());
        let line = words.take_while(|word| !word.starts_with('#')).collect::<Vec<_>>().join(" ");
        let (key, value) = line.split_once(' ').unwrap_or((&line, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim_matches('"'));
        if line.ends_with([',', ':']) {
            self.add_names(&line);
        } else if !line.is_empty() {
            match self.recipes.blocks.last_mut().filter(|_| self.names.is_empty()).map(|it| it.set(&key, value)) {
                Some(Ok(())) => {}
                Some(Err(Mistake::Unknown(text))) => self.warnings.add(&self.label, Problem::at(number, text)),
                Some(Err(Mistake::Value(wanted))) => {
                    self.fault(Some(number), format!("`{line:.80}` is ignored: it should give {wanted}"));
                }
                None => self.fault(Some(number), format!("expected names ended by a colon, but found `{line:.80}`")),
            }
        }
    }

    fn add_names(&mut self, line: &str) {
        let names = line.trim_end_matches(':').split(',').map(|name| name.trim().trim_matches('"'));
        self.names.extend(names.filter(|name| !name.is_empty()).filter_map(normalize_name));
        if line.ends_with(':') && !self.names.is_empty() {
            let Recipes { blocks, by_name, starts, .. } = &mut self.recipes;
            for name in self.names.drain(..) {
                match without_extension(&name, &images::EXTENSIONS) {
                    name if let Some(start) = name.strip_suffix('*') => starts.insert(start.into(), blocks.len()),
                    name => by_name.insert(name.into(), blocks.len()),
                };
            }
            blocks.push(Recipe::default());
        }
    }

    fn fault(&mut self, line: Option<usize>, text: String) {
        self.warnings.add(&self.label, Problem { line, text });
        self.is_broken = true;
    }
}
