//! Writes a prop as binary glTF.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::{
    finish::Finish,
    prop::{Bone, Prop, keys},
    shape::Vertex,
};

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

#[derive(Default)]
struct Writer {
    tables: BTreeMap<&'static str, Vec<Value>>,
    blob: Vec<u8>,
    extensions: BTreeSet<String>,
}

pub fn write(prop: &Prop) -> Vec<u8> {
    let mut writer = Writer::default();
    let numbered = || prop.bones.iter().enumerate();
    for (index, bone) in numbered() {
        let mut node = json!({"name": bone.name, "translation": rest(prop, bone)});
        let children: Vec<_> = numbered().filter(|(_, it)| it.parent == Some(index)).map(|(child, _)| child).collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        if !prop.skinned && !bone.pieces.is_empty() {
            node["mesh"] = json!(writer.mesh(bone.name, std::slice::from_ref(bone), bone.pivot, false));
        }
        writer.push("nodes", node);
    }
    let mut roots = vec![0];
    if prop.skinned {
        let binds: Vec<_> = prop.bones.iter().map(|bone| Mat4::from_translation(-bone.pivot).to_cols_array()).collect();
        let skin = json!({"joints": Vec::from_iter(0..binds.len()), "inverseBindMatrices": writer.floats(&binds)});
        let node =
            json!({"mesh": writer.mesh(prop.name, &prop.bones, Vec3::ZERO, true), "skin": writer.push("skins", skin)});
        roots.push(writer.push("nodes", node));
    }
    writer.push("scenes", json!({"nodes": roots}));
    writer.animation(prop);
    writer.finish()
}

/// Where a bone rests in its parent's space.
fn rest(prop: &Prop, bone: &Bone) -> Vec3 {
    bone.pivot - bone.parent.map_or(Vec3::ZERO, |parent| prop.bones[parent].pivot)
}

impl Writer {
    /// One mesh of all that `bones` carry, with a primitive for each finish.
    fn mesh(&mut self, name: &str, bones: &[Bone], origin: Vec3, skinned: bool) -> usize {
        let mut by_finish = BTreeMap::new();
        for (joint, bone) in (0..).zip(bones) {
            for (finish, shape) in &bone.pieces {
                let (_, corners) = by_finish.entry(finish.name).or_insert((*finish, Vec::new()));
                let moved = |vertex: &Vertex| (Vertex { position: vertex.position - origin, ..*vertex }, joint);
                corners.extend(shape.0.as_flattened().iter().map(moved));
            }
        }
        let primitives = by_finish.into_values().map(|(finish, corners)| self.primitive(finish, &corners, skinned));
        let mesh = json!({"name": name, "primitives": primitives.collect::<Vec<_>>()});
        self.push("meshes", mesh)
    }

    /// `corners` are three for each triangle, each with its joint. Those that are alike become one vertex.
    fn primitive(&mut self, finish: Finish, corners: &[(Vertex, u8)], skinned: bool) -> Value {
        let (mut vertices, mut numbers, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
        for &(vertex, joint) in corners {
            let uv = finish.picture.map(|_| vertex.uv.extend(0.0)).unwrap_or_default();
            let key = ([vertex.position, vertex.normal, uv].map(|it| (it * 1e4).round().as_ivec3()), joint);
            let number = *numbers.entry(key).or_insert_with(|| {
                vertices.push((vertex, joint));
                u16::try_from(vertices.len() - 1).expect("a prop has under 65,536 vertices of one finish")
            });
            indices.extend(number.to_le_bytes());
        }
        let list = |of: fn(&Vertex) -> Vec3| Vec::from_iter(vertices.iter().map(|(vertex, _)| of(vertex).to_array()));
        let mut attributes =
            json!({"POSITION": self.floats(&list(|it| it.position)), "NORMAL": self.floats(&list(|it| it.normal))});
        if finish.picture.is_some() {
            attributes["TEXCOORD_0"] =
                json!(self.floats(&Vec::from_iter(vertices.iter().map(|it| it.0.uv.to_array()))));
        }
        if skinned {
            let joints = Vec::from_iter(vertices.iter().flat_map(|&(_, joint)| [joint, 0, 0, 0]));
            let shape = json!({"componentType": UNSIGNED_BYTE, "type": "VEC4", "count": vertices.len()});
            attributes["JOINTS_0"] = json!(self.accessor(&joints, shape.clone()));
            let mut shape = shape;
            shape["normalized"] = json!(true);
            attributes["WEIGHTS_0"] = json!(self.accessor(&[u8::MAX, 0, 0, 0].repeat(vertices.len()), shape));
        }
        let shape = json!({"componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": corners.len()});
        json!({"attributes": attributes, "indices": self.accessor(&indices, shape), "material": self.material(finish)})
    }

    fn material(&mut self, finish: Finish) -> usize {
        self.find("materials", finish.name).unwrap_or_else(|| {
            let texture = finish.picture.map(|(name, png)| {
                self.find("textures", name).unwrap_or_else(|| {
                    let image = json!({"name": name, "bufferView": self.view(&png()), "mimeType": "image/png"});
                    let texture = json!({"name": name, "source": self.push("images", image)});
                    self.push("textures", texture)
                })
            });
            let material = finish.to_json(texture);
            self.extensions.extend(material["extensions"].as_object().into_iter().flat_map(|it| it.keys().cloned()));
            self.push("materials", material)
        })
    }

    fn animation(&mut self, prop: &Prop) {
        let (mut samplers, mut channels, mut clocks) = (Vec::new(), Vec::new(), HashMap::new());
        let mut channel = |writer: &mut Self, node: usize, path: &str, count: usize, output: usize| {
            let times = || keys(count - 1, |share| [share * prop.loop_seconds]);
            let input = *clocks.entry(count).or_insert_with(|| writer.floats(&times()));
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({"input": input, "output": output}));
        };
        for (node, bone) in prop.bones.iter().enumerate() {
            if !bone.rotations.is_empty() {
                let output = self.floats(&Vec::from_iter(bone.rotations.iter().map(|key| key.to_array())));
                channel(self, node, "rotation", bone.rotations.len(), output);
            }
            if !bone.offsets.is_empty() {
                let output =
                    self.floats(&Vec::from_iter(bone.offsets.iter().map(|key| (rest(prop, bone) + key).to_array())));
                channel(self, node, "translation", bone.offsets.len(), output);
            }
        }
        if !channels.is_empty() {
            self.push("animations", json!({"name": "loop", "samplers": samplers, "channels": channels}));
        }
    }

    fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let extreme = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).filter_map(|lane| rows.iter().map(|row| row[lane]).reduce(pick)))
        };
        let bytes = Vec::from_iter(rows.as_flattened().iter().flat_map(|float| float.to_le_bytes()));
        let (min, max) = (extreme(f32::min), extreme(f32::max));
        self.accessor(
            &bytes,
            json!({"componentType": FLOAT, "type": kind, "count": rows.len(), "min": min, "max": max}),
        )
    }

    fn accessor(&mut self, bytes: &[u8], mut shape: Value) -> usize {
        shape["bufferView"] = json!(self.view(bytes));
        self.push("accessors", shape)
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.blob.len(), "byteLength": bytes.len()});
        self.blob.extend(bytes);
        self.blob.resize(self.blob.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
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
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let chunks = [&word(text.len())[..], b"JSON", &text, &word(self.blob.len()), b"BIN\0", &self.blob].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }
}
