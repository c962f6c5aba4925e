//! What covers a .map's faces: the numbers on each, or else its texture's.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Problem;
use crate::images::BadFile;
use crate::images::wal::{self, Header};
use crate::level::face::{Surface, implied_by_name, texture_name};
use crate::limits::{self, MAX_TEXTURES};
use crate::text::{Attributes, FaceText};
use crate::{Contents, Files};

/// The textures met so far, by their names as written.
pub struct Surfaces<'a> {
    files: &'a dyn Files,
    textures: HashMap<&'a str, (Arc<str>, Attributes)>,
    /// Each file that could not be used, and why.
    pub problems: Vec<BadFile>,
}

impl<'a> Surfaces<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, textures: HashMap::new(), problems: Vec::new() }
    }

    /// A face's surface, and the contents that it asks for.
    pub fn of(&mut self, face: &FaceText<'a>) -> Result<(Surface, Contents), Problem> {
        let (texture, defaults) = self.textures.entry(face.texture).or_insert_with(|| {
            let texture = texture_name(face.texture);
            let header = wal::read_header(self.files, &format!("textures/{texture}")).unwrap_or_else(|problem| {
                self.problems.push(problem);
                Header::default()
            });
            (texture, header.attributes())
        });
        let Attributes { contents, flags, value } = face.attributes.unwrap_or(*defaults);
        let (named_flags, named_contents) = implied_by_name(texture);
        let surface = Surface::new(texture.clone(), flags | named_flags, value);
        limits::check(self.textures.len(), MAX_TEXTURES, "textures")?;
        Ok((surface, named_contents.map_or(contents, |named| named | (contents - Contents::VISIBLE))))
    }
}
