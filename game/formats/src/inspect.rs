//! Reading on their own the files that are otherwise only read for a level or a model.

use glam::UVec2;

use crate::error::Problem;
use crate::files::{extension_of, stem_of};
use crate::images::wal;
use crate::paint::Recipes;
use crate::{Error, Files, bsp, images};

/// What an image, a .mat or an .ent file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// `image`, `materials` or `entities`.
    pub kind: &'static str,
    /// Each by a name in snake case.
    pub counts: Vec<(&'static str, usize)>,
    /// What is wrong with it, short of a refusal. Each names the file, and is safe to print.
    pub warnings: Vec<String>,
}

impl Inspection {
    /// The extensions of the files that [`of`](Self::of) reads.
    pub const EXTENSIONS: &[&str] =
        &["png", "tga", "jpg", "jpeg", "wal", "wal_json", "pcx", "hdr", "exr", "mat", "ent"];

    /// Reads a file, by its extension.
    pub fn of(files: &dyn Files, name: &str) -> Result<Self, Error> {
        let label = files.path_given(name).unwrap_or_else(|| name.into());
        let bytes = files.read(name).map_err(|cause| Error::Read { file: label.clone(), cause })?;
        let (kind, counts, warnings) = match extension_of(name).as_str() {
            "mat" => {
                let made = Recipes::read(files, name);
                if made.is_broken && made.value.count() == 0 {
                    let first = made.warnings.first().map_or("", String::as_str);
                    return Err(Problem::new(format!("it defines no material ({first})")).error_in(&label));
                }
                ("materials", vec![("materials", made.value.count())], made.warnings)
            }
            "wal_json" => {
                let header = wal::read_header(files, stem_of(name)).map_err(|(_, problem)| problem.error_in(&label))?;
                ("image", header.size().map(sides).unwrap_or_default(), Vec::new())
            }
            "ent" => {
                let entities = bsp::entities(&bytes).map_err(|problem| problem.error_in(&label))?;
                ("entities", vec![("entities", entities.len())], Vec::new())
            }
            _ => {
                let mut problems = Vec::new();
                let Some(image) = images::read_first_of(files, [name.into()], &mut problems) else {
                    return Err(problems.pop().map_or(Problem::new("it is gone"), |(_, it)| it).error_in(&label));
                };
                (
                    "image",
                    sides(image.size()),
                    problems.into_iter().map(|(file, problem)| problem.warning_in(&file)).collect(),
                )
            }
        };
        Ok(Self { kind, counts, warnings })
    }
}

fn sides(size: UVec2) -> Vec<(&'static str, usize)> {
    vec![("width", size.x as usize), ("height", size.y as usize)]
}
