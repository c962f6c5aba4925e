//! Meshes and their materials.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec3, Vec3};
use serde_json::{Value, json};

use super::{
    Writer,
    accessor::{Number, bounded},
};
use crate::{finish::Finish, prop::Bone, shape::Vertex};

/// Corners are one vertex if they agree to within this many metres, and this much of a picture.
const WELD_DISTANCE: f32 = 1e-4;
/// And to within this much of a normal, which is about two degrees.
const WELD_NORMAL: f32 = 0.035;

/// The triangles of one finish.
#[derive(Default)]
struct Primitive {
    /// Each with its joint.
    vertices: Vec<(Vertex, u8)>,
    indices: Vec<[f32; 1]>,
    numbers: HashMap<([IVec3; 3], u8), u16>,
}

impl Primitive {
    fn add(&mut self, triangle: [Vertex; 3], joint: u8) {
        let [a, b, c] = triangle.map(|vertex| self.number(vertex, joint));
        if a != b && b != c && c != a {
            self.indices.extend([a, b, c].map(|number| [f32::from(number)]));
        }
    }

    fn number(&mut self, vertex: Vertex, joint: u8) -> u16 {
        let measures =
            [vertex.position / WELD_DISTANCE, vertex.normal / WELD_NORMAL, vertex.uv.extend(0.0) / WELD_DISTANCE];
        *self.numbers.entry((measures.map(|it| it.round().as_ivec3()), joint)).or_insert_with(|| {
            self.vertices.push((vertex, joint));
            u16::try_from(self.vertices.len() - 1).expect("a prop has under 65,536 vertices of one finish")
        })
    }

    fn rows<const N: usize>(&self, row: impl Fn(&Vertex, u8) -> [f32; N]) -> Vec<[f32; N]> {
        self.vertices.iter().map(|(vertex, joint)| row(vertex, *joint)).collect()
    }
}

impl Writer {
    /// One mesh of all that `bones` carry, with a primitive for each finish. `place` brings a point into its space.
    pub(super) fn mesh(&mut self, name: &str, bones: &[Bone], place: impl Fn(Vec3) -> Vec3, skinned: bool) -> usize {
        let mut by_finish = BTreeMap::new();
        for (joint, bone) in (0..).zip(bones) {
            for (finish, shape) in &bone.pieces {
                let (_, primitive) = by_finish.entry(finish.name).or_insert((*finish, Primitive::default()));
                for triangle in &shape.0 {
                    let placed = |vertex: Vertex| Vertex {
                        position: place(vertex.position),
                        uv: finish.uv(&vertex).unwrap_or_default(),
                        ..vertex
                    };
                    primitive.add(triangle.map(placed), joint);
                }
            }
        }
        // Machines do not bend: each vertex follows one joint, so one list of weights serves every primitive.
        let most = by_finish.values().map(|(_, primitive)| primitive.vertices.len()).max().unwrap_or_default();
        let weights = skinned.then(|| self.attribute(&vec![[1.0, 0.0, 0.0, 0.0]; most], Number::Weight));
        let primitives = by_finish.values().map(|(finish, it)| self.primitive(*finish, it, weights.clone()));
        let mesh = json!({"name": name, "primitives": primitives.collect::<Vec<_>>()});
        self.push("meshes", mesh)
    }

    fn primitive(&mut self, finish: Finish, primitive: &Primitive, weights: Option<Value>) -> Value {
        let positions = primitive.rows(|vertex, _| vertex.position.to_array());
        let normals = primitive.rows(|vertex, _| vertex.normal.to_array());
        let (for_positions, for_normals) = if finish.is_polished() {
            (Number::Float, Number::Float)
        } else {
            (Number::fitting(&positions), Number::Coarse)
        };
        let mut accessors = vec![
            ("POSITION", bounded(self.attribute(&positions, for_positions), &positions, for_positions)),
            ("NORMAL", self.attribute(&normals, for_normals)),
        ];
        if finish.picture.is_some() {
            let uvs = primitive.rows(|vertex, _| vertex.uv.to_array());
            accessors.push(("TEXCOORD_0", self.attribute(&uvs, Number::fitting(&uvs))));
        }
        if let Some(mut weights) = weights {
            weights["count"] = json!(positions.len());
            let joints = primitive.rows(|_, joint| [joint.into(), 0.0, 0.0, 0.0]);
            accessors.extend([("JOINTS_0", self.attribute(&joints, Number::Joint)), ("WEIGHTS_0", weights)]);
        }
        let attributes = BTreeMap::from_iter(accessors.into_iter().map(|(key, it)| (key, self.push("accessors", it))));
        let indices = self.list(&primitive.indices, Number::Index);
        json!({"attributes": attributes, "indices": indices, "material": self.material(finish)})
    }

    fn material(&mut self, finish: Finish) -> usize {
        self.find("materials", finish.name).unwrap_or_else(|| {
            let texture = finish.picture.map(|(name, png)| {
                self.find("textures", name).unwrap_or_else(|| {
                    let image = json!({"name": name, "bufferView": self.view(png(), None), "mimeType": "image/png"});
                    let texture = json!({"name": name, "source": self.push("images", image)});
                    self.push("textures", texture)
                })
            });
            let material = finish.to_json(texture);
            for owner in [&material, &material["pbrMetallicRoughness"]["baseColorTexture"]] {
                self.extensions.extend(owner["extensions"].as_object().into_iter().flat_map(|it| it.keys().cloned()));
            }
            self.push("materials", material)
        })
    }
}
