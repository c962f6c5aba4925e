//! Small glTF files, put together by hand.

use std::io::{self, Cursor};

use image::{ImageFormat, RgbaImage};
use sconce_scene::{Frame, InstanceId, Model, Playback, Recorder, glam::Affine3A, gltf};
use serde_json::{Value, json};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const U16: u32 = 5123;
pub const F32: u32 = 5126;

#[derive(Clone)]
pub struct File {
    pub json: Value,
    pub blob: Vec<u8>,
}

impl File {
    /// One node that shows one triangle, whose positions are accessor 0.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "buffers": [{}],
        });
        let mut file = Self { json, blob: Vec::new() };
        file.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        file
    }

    pub fn push(&mut self, table: &str, entry: Value) -> usize {
        let table = self.json.as_object_mut().unwrap().entry(table).or_insert(json!([])).as_array_mut().unwrap();
        table.push(entry);
        table.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.blob.len(), "byteLength": bytes.len()});
        self.blob.extend(bytes);
        self.blob.resize(self.blob.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.blob.len());
        self.push("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        self.accessor(&float_bytes(rows.as_flattened()), F32, N, rows.len())
    }

    pub fn bytes<const N: usize>(&mut self, rows: &[[u8; N]]) -> usize {
        self.accessor(rows.as_flattened(), U8, N, rows.len())
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, width: usize, count: usize) -> usize {
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.view(bytes);
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": shape, "count": count}))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, rows: &[[f32; N]]) {
        self.primitive()["attributes"][name] = json!(self.floats(rows));
    }

    /// Gives the triangle a material.
    pub fn material(&mut self, material: Value) {
        self.primitive()["material"] = json!(self.push("materials", material));
    }

    /// Adds a texture of one embedded texel.
    pub fn texture(&mut self, texel: [u8; 4]) -> usize {
        let view = self.view(&encode(texel, ImageFormat::Png));
        let image = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        self.push("textures", json!({"source": image}))
    }

    /// Adds a clip of one channel.
    pub fn clip<const N: usize>(&mut self, node: usize, path: &str, kind: &str, times: &[f32], values: &[[f32; N]]) {
        let (input, output) = (self.floats(times.as_chunks::<1>().0), self.floats(values));
        let sampler = json!({"input": input, "output": output, "interpolation": kind});
        let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
        self.push("animations", json!({"samplers": [sampler], "channels": [channel]}));
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let body = [&word(text.len())[..], b"JSON", &text, &word(self.blob.len()), b"BIN\0", &self.blob].concat();
        [&b"glTF"[..], &word(2), &word(12 + body.len()), &body].concat()
    }

    pub fn model(&self) -> Model {
        import_alone(&self.glb()).unwrap()
    }

    /// The message that it is refused with.
    pub fn refusal(&self) -> String {
        import_alone(&self.glb()).expect_err("the file was accepted").to_string()
    }

    pub fn frame(&self, playback: Playback) -> Frame {
        let mut frame = Frame::default();
        let staged = self.model().add_to(&mut Recorder::default());
        staged.pose(playback).append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        frame
    }
}

/// Imports a file that has no neighbours.
pub fn import_alone(bytes: &[u8]) -> Result<Model, gltf::Error> {
    gltf::import(bytes, |_| Err(io::ErrorKind::NotFound.into()))
}

pub fn float_bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}

/// An image file of one texel.
pub fn encode(texel: [u8; 4], format: ImageFormat) -> Vec<u8> {
    let image = image::DynamicImage::from(RgbaImage::from_pixel(1, 1, texel.into()));
    let image: image::DynamicImage = match format {
        ImageFormat::Jpeg => image.into_rgb8().into(),
        ImageFormat::Hdr | ImageFormat::OpenExr => image.into_rgb32f().into(),
        _ => image,
    };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
