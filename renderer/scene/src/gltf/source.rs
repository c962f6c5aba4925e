//! A file being imported: its JSON, the bytes that the JSON points to, and what has been spent and warned of.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    io,
    rc::Rc,
};

use ::gltf::json::{Index, Root, buffer::View};
use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;

use super::{EXTENSIONS, Error, budget::Budget, error::Place};

type ReadNeighbour<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(super) struct Source<'a> {
    pub root: &'a Root,
    pub geometry_budget: Budget,
    pub image_budget: Budget,
    file_budget: Budget,
    buffers: Vec<Rc<Cow<'a, [u8]>>>,
    neighbours: HashMap<String, Rc<Cow<'a, [u8]>>>,
    read_neighbour: ReadNeighbour<'a>,
    warnings: Vec<String>,
}

impl<'a> Source<'a> {
    /// Fetches every buffer.
    pub fn open(
        root: &'a Root,
        mut binary_chunk: Option<Cow<'a, [u8]>>,
        file_bytes: usize,
        read_neighbour: ReadNeighbour<'a>,
    ) -> Result<Self, Error> {
        let mut source = Self {
            root,
            geometry_budget: Budget::GEOMETRY,
            image_budget: Budget::IMAGES,
            file_budget: Budget::FILES,
            buffers: Vec::new(),
            neighbours: HashMap::new(),
            read_neighbour,
            warnings: Vec::new(),
        };
        source.count_input(file_bytes)?;
        for extension in root.extensions_used.iter().filter(|name| !EXTENSIONS.contains(&name.as_str())) {
            source.warn(format!("the extension {extension:?} is not supported, and is ignored"));
        }
        for (index, buffer) in root.buffers.iter().enumerate() {
            let place = Place("buffer", index);
            let bytes = match &buffer.uri {
                Some(uri) => source.fetch(place, uri)?,
                None => Rc::new(binary_chunk.take().ok_or_else(|| place.invalid("it has no URI and no binary chunk"))?),
            };
            let (found, expected) = (bytes.len() as u64, buffer.byte_length.0);
            if found < expected {
                return Err(place.invalid(format!("it is cut short: it has {found} of its {expected} bytes")));
            }
            source.buffers.push(bytes);
        }
        Ok(source)
    }

    /// The bytes of a buffer view that `user` names, and its stride if it has one.
    pub fn view(&self, user: Place, index: Index<View>) -> Result<(&[u8], Option<usize>), Error> {
        let view = user.follow("buffer view", &self.root.buffer_views, index)?;
        let place = Place("buffer view", index.value());
        let buffer = place.follow("buffer", &self.buffers, view.buffer)?;
        let bytes = slice(buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        let bytes = bytes.ok_or_else(|| place.invalid("it runs past the end of its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    /// The bytes of a data URI or a neighbouring file.
    pub fn fetch(&mut self, place: Place, uri: &str) -> Result<Rc<Cow<'a, [u8]>>, Error> {
        if is_data_uri(uri) {
            let bytes = decode_data_uri(uri).ok_or_else(|| place.invalid("its data URI is damaged"))?;
            return Ok(Rc::new(bytes.into()));
        }
        let path = relative_path(uri)
            .ok_or_else(|| place.invalid(format!("{uri:?} is not a path relative to the file, so it is not read")))?;
        if let Some(bytes) = self.neighbours.get(&path) {
            return Ok(bytes.clone());
        }
        let bytes = (self.read_neighbour)(&path).map_err(|cause| Error::Neighbour { path: path.clone(), cause })?;
        self.count_input(bytes.len())?;
        Ok(self.neighbours.entry(path).or_insert(Rc::new(bytes.into())).clone())
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Each warning once, in the order that they arose.
    pub fn into_warnings(mut self) -> Vec<String> {
        let mut seen = HashSet::new();
        self.warnings.retain(|warning| seen.insert(warning.clone()));
        self.warnings
    }

    fn count_input(&mut self, bytes: usize) -> Result<(), Error> {
        self.geometry_budget.earn(bytes);
        self.image_budget.earn(bytes);
        self.file_budget.spend::<u8>(bytes as u64)
    }
}

/// `length` bytes from `offset`, if they are there.
pub(super) fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

pub(super) fn is_data_uri(uri: &str) -> bool {
    uri.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("data"))
}

fn decode_data_uri(uri: &str) -> Option<Vec<u8>> {
    let (header, payload) = uri.split_once(',')?;
    if header.to_ascii_lowercase().ends_with(";base64") {
        BASE64_STANDARD_NO_PAD.decode(payload.trim_end_matches('=')).ok()
    } else {
        Some(percent_decode_str(payload).collect())
    }
}

/// The path that a URI stands for, unless it is absolute or has a scheme or a drive letter.
fn relative_path(uri: &str) -> Option<String> {
    let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let escapes = path.starts_with('/') || path.contains(|c: char| c == ':' || c.is_control());
    let steps: Vec<_> = path.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
    (!escapes && !steps.is_empty()).then(|| steps.join("/"))
}
