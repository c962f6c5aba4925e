//! From a file's bytes to its JSON structure and its binary chunk.

use std::borrow::Cow;

use ::gltf::{Glb, json::Root};
use serde_json::Value;

use super::{EXTENSIONS, Error};

const GLB_MAGIC: &[u8] = b"glTF";
/// The magic, the version and the length.
const GLB_HEADER_BYTES: usize = 12;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

type Chunk<'a> = Cow<'a, [u8]>;

pub(super) fn parse(bytes: &[u8]) -> Result<(Root, Option<Chunk<'_>>), Error> {
    puffin::profile_function!();
    let (text, binary) = if bytes.starts_with(GLB_MAGIC) { split_glb(bytes)? } else { (bytes.into(), None) };
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text);
    let mut json: Value = serde_json::from_slice(text).map_err(syntax)?;

    // These come first, since they explain whatever else would look wrong.
    if let Some(version) = json["asset"]["version"].as_str().filter(|version| !version.starts_with("2.")) {
        return Err(Error::Version(version.into()));
    }
    let mut required = json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(extension) = required.find(|extension| !EXTENSIONS.contains(extension)) {
        return Err(Error::Extension(extension.into()));
    }

    allow_optional_nodes(&mut json);
    Ok((serde_path_to_error::deserialize(json).map_err(syntax)?, binary))
}

fn split_glb(bytes: &[u8]) -> Result<(Chunk<'_>, Option<Chunk<'_>>), Error> {
    let cut_short = |expected| Error::CutShort { expected, found: bytes.len() };
    let &[.., a, b, c, d] = bytes.first_chunk::<GLB_HEADER_BYTES>().ok_or_else(|| cut_short(GLB_HEADER_BYTES))?;
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    // A length that is less than the header's own would make `Glb` overflow.
    if length < GLB_HEADER_BYTES {
        return Err(syntax(format!("its header gives a length of {length} bytes")));
    }
    match Glb::from_slice(bytes.get(..length).ok_or_else(|| cut_short(length))?) {
        Ok(glb) => Ok((glb.json, glb.bin)),
        Err(::gltf::Error::Binary(::gltf::binary::Error::Version(version))) => Err(Error::Version(version.to_string())),
        Err(error) => Err(syntax(error)),
    }
}

/// glTF allows a scene with no nodes, and a channel that moves no node; the gltf crate does not.
fn allow_optional_nodes(json: &mut Value) {
    fn list<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
        parent.get_mut(key)?.as_array_mut()
    }
    for scene in list(json, "scenes").into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in list(json, "animations").into_iter().flatten().filter_map(|clip| list(clip, "channels")) {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
}

/// The message may quote the file, so its control characters are escaped.
fn syntax(error: impl ToString) -> Error {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    Error::Syntax(error.to_string().chars().map(escape).collect())
}
