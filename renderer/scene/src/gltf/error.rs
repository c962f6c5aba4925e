//! Why a glTF file is refused, and the checked look-ups that say so.

use std::{fmt::Display, io, path::PathBuf};

use ::gltf::json::{Index, validation::Checked};

/// Why [`open`](super::open) failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot load {}: {cause}", path.display())]
#[non_exhaustive]
pub struct OpenError {
    /// The file.
    pub path: PathBuf,
    /// An [`io::Error`] if it could not be read, and else an [`Error`](enum@Error).
    pub cause: Box<dyn std::error::Error + Send + Sync>,
}

/// Why bytes are not glTF that can be used. The caller knows the file's name, and should put it in front.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is shorter than it says it is.
    #[error("it is cut short: it has {found} of its {expected} bytes")]
    CutShort {
        /// The length in its header.
        expected: usize,
        /// Its real length.
        found: usize,
    },
    /// The container or the JSON is not glTF's.
    #[error("it is not valid glTF: {0}")]
    Syntax(String),
    /// It is of another version than 2.
    #[error("it is glTF version {0:?}; export it as glTF 2.0")]
    Version(String),
    /// It requires an extension that is not among [`EXTENSIONS`](super::EXTENSIONS).
    #[error("it requires the extension {0:?}, which Sconce does not support; export it without")]
    Extension(String),
    /// A file that it names cannot be read.
    #[error("{path:?} cannot be read: {cause}")]
    Neighbour {
        /// Relative to the glTF file.
        path: String,
        /// What the reader said.
        cause: io::Error,
    },
    /// One of its parts makes no sense.
    #[error("{place}: {problem}")]
    Invalid {
        /// The part, such as `accessor 3`.
        place: String,
        /// What is wrong with it.
        problem: String,
    },
    /// It asks for more memory than a file of its size can need.
    #[error("its {what} would take over {} MiB, which is too much for a file of its size", limit_bytes >> 20)]
    TooLarge {
        /// What is too large.
        what: &'static str,
        /// What a file of this size is allowed.
        limit_bytes: u64,
    },
}

/// A part of the file, by kind and number, to blame for what is wrong.
#[derive(Clone, Copy)]
pub(super) struct Place(pub &'static str, pub usize);

impl Place {
    pub fn invalid(self, problem: impl Display) -> Error {
        Error::Invalid { place: self.to_string(), problem: problem.to_string() }
    }

    /// The entry of `table`, a list of `kind`s, that this part names.
    pub fn follow<'a, T, I>(self, kind: &str, table: &'a [T], index: Index<I>) -> Result<&'a T, Error> {
        let (index, count) = (index.value(), table.len());
        table.get(index).ok_or_else(|| self.invalid(format!("it names {kind} {index}, but the file has {count}")))
    }

    /// The value of a field that has a fixed set of them.
    pub fn known<T: Copy>(self, field: &str, value: Checked<T>) -> Result<T, Error> {
        match value {
            Checked::Valid(value) => Ok(value),
            Checked::Invalid => Err(self.invalid(format!("its {field} is not one that glTF defines"))),
        }
    }

    pub fn finite(self, numbers: impl IntoIterator<Item = f32>) -> Result<(), Error> {
        let finite = numbers.into_iter().all(f32::is_finite);
        if finite { Ok(()) } else { Err(self.invalid("it holds a number that is not finite")) }
    }
}

impl Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.0, self.1)
    }
}
