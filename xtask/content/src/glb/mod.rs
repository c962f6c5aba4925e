//! Writes a prop as binary glTF, in as few bytes as can be: every model is embedded in the program.

mod accessor;
mod animation;
mod mesh;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use self::accessor::Number;
use crate::prop::{Bone, Prop};

const QUANTIZATION: &str = "KHR_mesh_quantization";

#[derive(Default)]
struct Writer {
    tables: BTreeMap<&'static str, Vec<Value>>,
    blob: Vec<u8>,
    /// The buffer views so far, by their bytes and stride.
    views: BTreeMap<(Vec<u8>, Option<usize>), usize>,
    extensions: BTreeSet<String>,
}

pub fn write(prop: &Prop) -> Vec<u8> {
    let mut writer = Writer::default();
    let numbered = || prop.bones.iter().enumerate();
    for (index, bone) in numbered() {
        let mut node = json!({"name": bone.name, "translation": prop.rest(index)});
        let children: Vec<_> = numbered().filter(|(_, it)| it.parent == Some(index)).map(|(child, _)| child).collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        if !prop.skinned && !bone.pieces.is_empty() {
            node["mesh"] = json!(writer.mesh(bone.name, std::slice::from_ref(bone), |point| point - bone.pivot, false));
        }
        writer.push("nodes", node);
    }
    let mut roots = vec![0];
    if prop.skinned {
        // The mesh is shrunk until its positions fit in 16 bits, and its joints swell it again.
        let size =
            prop.bones.iter().flat_map(Bone::points).map(|point| point.abs().max_element()).fold(1.0, f32::max).ceil();
        let bind = |bone: &Bone| Mat4::from_translation(-bone.pivot) * Mat4::from_scale(Vec3::splat(size));
        let binds = Vec::from_iter(prop.bones.iter().map(|bone| bind(bone).to_cols_array()));
        let skin = json!({"joints": Vec::from_iter(0..binds.len()), "inverseBindMatrices": writer.list(&binds, Number::Float)});
        let node = json!({"mesh": writer.mesh(prop.name, &prop.bones, |point| point / size, true), "skin": writer.push("skins", skin)});
        roots.push(writer.push("nodes", node));
    }
    writer.push("scenes", json!({"nodes": roots}));
    prop.clips.iter().for_each(|clip| writer.animation(prop, clip));
    writer.finish()
}

impl Writer {
    /// The index of an entry, which is added unless the table has its like.
    fn share(&mut self, table: &'static str, entry: Value) -> usize {
        let known = self.tables.get(table).and_then(|table| table.iter().position(|it| *it == entry));
        known.unwrap_or_else(|| self.push(table, entry))
    }

    fn find(&self, table: &str, name: &str) -> Option<usize> {
        self.tables.get(table)?.iter().position(|entry| entry["name"] == name)
    }

    fn push(&mut self, table: &'static str, entry: Value) -> usize {
        let table = self.tables.entry(table).or_default();
        table.push(entry);
        table.len() - 1
    }

    fn finish(mut self) -> Vec<u8> {
        self.push("buffers", json!({"byteLength": self.blob.len()}));
        let mut json = json!(self.tables);
        json["asset"] = json!({"version": "2.0", "generator": "cargo xtask content"});
        json["scene"] = json!(0);
        if !self.extensions.is_empty() {
            json["extensionsUsed"] = json!(self.extensions);
        }
        if self.extensions.contains(QUANTIZATION) {
            json["extensionsRequired"] = json!([QUANTIZATION]);
        }
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let chunks = [&word(text.len())[..], b"JSON", &text, &word(self.blob.len()), b"BIN\0", &self.blob].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }
}
