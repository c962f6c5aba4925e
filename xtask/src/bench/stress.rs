//! Scenes that strain one thing each, written as glTF.

use std::{f32::consts::TAU, fs, path::Path};

use anyhow::Result;
use serde_json::{Value, json};

/// glTF's names for the types of an accessor's numbers.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const UNSIGNED_SHORT: u32 = 5123;

const ROOM_RADIUS: f32 = 30.0;
const CROWD_SIDE: usize = 100;
const CHARACTERS: usize = 64;
const JOINTS: usize = 32;

/// A glTF file in the making.
pub struct Scene {
    json: Value,
    bytes: Vec<u8>,
}

/// A lumpy cave of about `triangles`, whose shape does not depend on their number, with a lamp and a camera.
pub fn room(triangles: usize) -> Scene {
    let lamp = json!({ "type": "point", "intensity": 900 });
    let json = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0.6, 0.55, 0.5, 1], "metallicFactor": 0 } }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 1, "znear": 0.1 } }],
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensions": { "KHR_lights_punctual": { "lights": [lamp] } },
    });
    let mut scene = Scene { json, bytes: Vec::new() };
    let lumps = |[x, y, z]: [f32; 3]| ROOM_RADIUS * (1.0 + 0.2 * (9.0 * x).sin() * (7.0 * y).sin() * (8.0 * z).sin());
    let (_, cave) = scene.add_ball((triangles / 4).isqrt(), lumps);
    scene.add_root(json!({ "mesh": cave }));
    scene.add_root(json!({ "camera": 0, "translation": [0, 4, 18] }));
    scene.add_root(json!({ "extensions": { "KHR_lights_punctual": { "light": 0 } }, "translation": [5, 12, 5] }));
    scene
}

/// The room with a field of pebbles, every tenth of them rising, and characters whose every joint bends.
pub fn crowd() -> Scene {
    let mut scene = room(5000);
    let times = scene.add_floats("SCALAR", [[0.0], [60.0]]);
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    let mut animate = |node: usize, path: &str, output: usize| {
        channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
        samplers.push(json!({ "input": times, "output": output }));
    };

    let (_, pebble) = scene.add_ball(3, |_| 0.1);
    for index in 0..CROWD_SIDE * CROWD_SIDE {
        let [x, z] = [index % CROWD_SIDE, index / CROWD_SIDE].map(|step| 0.3 * step as f32 - 15.0);
        let node = scene.add_root(json!({ "mesh": pebble, "translation": [x, 0, z] }));
        if index % 10 == 0 {
            animate(node, "translation", scene.add_floats("VEC3", [[x, 0.0, z], [x, 12.0, z]]));
        }
    }

    let (points, body) = scene.add_ball(22, |_| 0.8);
    let joint_at = |&[_, y, _]: &[f32; 3]| [((y + 0.8) / 1.61 * JOINTS as f32) as u16, 0, 0, 0];
    let joints = points.iter().flat_map(joint_at).flat_map(u16::to_le_bytes).collect();
    let joints = scene.add_accessor("VEC4", UNSIGNED_SHORT, points.len(), joints);
    let weights = scene.add_floats("VEC4", points.iter().map(|_| [1.0, 0.0, 0.0, 0.0]));
    let attributes = &mut scene.json["meshes"][body]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (joints.into(), weights.into());
    let bend = scene.add_floats("VEC4", [[0.0, 0.0, 0.0, 1.0], [0.0, 0.6, 0.0, 0.8]]);
    for index in 0..CHARACTERS {
        let mut chain: Vec<usize> = Vec::new();
        for _ in 0..JOINTS {
            chain.push(scene.add("nodes", chain.last().map_or(json!({}), |child| json!({ "children": [child] }))));
        }
        chain.iter().for_each(|&joint| animate(joint, "rotation", bend));
        let [x, z] = [index % 8, index / 8].map(|step| 3.0 * step as f32 - 10.0);
        scene.add_root(json!({ "children": [chain.last()], "translation": [x, 1.5, z] }));
        let skin = scene.add("skins", json!({ "joints": chain }));
        scene.add_root(json!({ "mesh": body, "skin": skin }));
    }
    scene.add("animations", json!({ "samplers": samplers, "channels": channels }));
    scene
}

impl Scene {
    /// As NAME.gltf and NAME.bin.
    pub fn write(mut self, folder: &Path, name: &str) -> Result<()> {
        self.add("buffers", json!({ "uri": format!("{name}.bin"), "byteLength": self.bytes.len() }));
        fs::write(folder.join(format!("{name}.bin")), self.bytes)?;
        Ok(fs::write(folder.join(format!("{name}.gltf")), self.json.to_string())?)
    }

    /// Appends to one of the file's lists, and returns the index.
    fn add(&mut self, list: &str, item: Value) -> usize {
        push(&mut self.json[list], item)
    }

    fn add_root(&mut self, node: Value) -> usize {
        let index = self.add("nodes", node);
        push(&mut self.json["scenes"][0]["nodes"], index.into());
        index
    }

    fn add_accessor(&mut self, shape: &str, number_type: u32, count: usize, bytes: Vec<u8>) -> usize {
        let view =
            self.add("bufferViews", json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": number_type, "type": shape, "count": count }),
        )
    }

    fn add_floats<const N: usize>(&mut self, shape: &str, items: impl IntoIterator<Item = [f32; N]>) -> usize {
        let items: Vec<_> = items.into_iter().collect();
        let index = self.add_accessor(
            shape,
            FLOAT,
            items.len(),
            items.iter().flatten().flat_map(|it| it.to_le_bytes()).collect(),
        );
        for (key, keep) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            self.json["accessors"][index][key] =
                (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(keep)).collect();
        }
        index
    }

    /// A mesh of four times `rings` squared triangles, at `radius` in each direction. Returns its points and index.
    fn add_ball(&mut self, rings: usize, radius: impl Fn([f32; 3]) -> f32) -> (Vec<[f32; 3]>, usize) {
        let columns = 2 * rings + 1;
        let point = |index: usize| {
            let [down, round] = [index / columns, index % columns].map(|step| 0.5 * TAU * step as f32 / rings as f32);
            let direction = [down.sin() * round.cos(), down.cos(), down.sin() * round.sin()];
            direction.map(|axis| axis * radius(direction))
        };
        let points: Vec<_> = (0..columns * (rings + 1)).map(point).collect();
        let quads = (0..columns * rings).filter(|first| first % columns + 1 < columns);
        let corners =
            quads.flat_map(|first| [0, 1, columns, 1, columns + 1, columns].map(|step| (first + step) as u32));
        let corners: Vec<_> = corners.flat_map(u32::to_le_bytes).collect();
        let indices = self.add_accessor("SCALAR", UNSIGNED_INT, corners.len() / 4, corners);
        let primitive = json!({ "attributes": { "POSITION": self.add_floats("VEC3", points.clone()) }, "indices": indices, "material": 0 });
        (points, self.add("meshes", json!({ "primitives": [primitive] })))
    }
}

/// A missing list is an empty one.
fn push(list: &mut Value, item: Value) -> usize {
    let mut items = if let Value::Array(items) = list.take() { items } else { Vec::new() };
    items.push(item);
    let index = items.len() - 1;
    *list = Value::Array(items);
    index
}
