//! Writes small MD2s, IQMs, SP2s and glTF scenes, and poses what they load as.

use glam::{Affine3A, Vec3};
use sconce_formats::{ModelFile, space};
use sconce_scene::{Frame, InstanceId, Playback, Recorder};

fn longs(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u32).to_le_bytes()).collect()
}

fn floats(values: impl IntoIterator<Item = f32>) -> Vec<u8> {
    values.into_iter().flat_map(f32::to_le_bytes).collect()
}

fn shorts(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn padded(name: &str, length: usize) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(length).collect()
}

/// A square, 16 units a side, that faces up and is 8 units higher in each frame. One of its corners lies on a seam.
pub fn md2(skins: &[&str], frames: &[&str]) -> Vec<u8> {
    let names: Vec<_> = skins.iter().flat_map(|name| padded(name, 64)).collect();
    let uvs = shorts(&[0, 0, 3, 0, 3, 3, 0, 3, 1, 1]);
    let triangles = shorts(&[0, 2, 1, 0, 2, 1, 0, 3, 2, 4, 3, 2]);
    let shapes = (0u8..).zip(frames).flat_map(|(index, name)| {
        let points = [0, 0, 0, 0, 8, 0, 0, 0, 8, 8, 0, 0, 0, 8, 0, 0];
        [floats([2.0, 2.0, 2.0, 0.0, 0.0, 8.0 * f32::from(index)]), padded(name, 16), points.into()].concat()
    });
    let [uvs_at, triangles_at, frames_at] = [0, 20, 44].map(|after| 68 + names.len() + after);
    let end = frames_at + 56 * frames.len();
    let header =
        longs([8, 4, 4, 56, skins.len(), 4, 5, 2, 0, frames.len(), 68, uvs_at, triangles_at, frames_at, end, end]);
    [b"IDP2".into(), header, names, uvs, triangles, shapes.collect()].concat()
}

/// An arm: a triangle that faces up, whose corner at (32, 0, 0) follows an elbow at (16, 0, 0). Its animation, if it is
/// given a name, bends the elbow a quarter turn to the left in a second.
pub fn iqm(material: Option<&str>, animation: Option<&str>) -> Vec<u8> {
    let (mut header, mut body) = ([0; 27], Vec::new());
    let mut append = |bytes: Vec<u8>| {
        body.extend_from_slice(&bytes);
        124 + body.len() - bytes.len()
    };
    let text = [padded("", 4), padded(material.unwrap_or_default(), 64), padded(animation.unwrap_or_default(), 16)];
    (header[3], header[4]) = (84, append(text.concat()));
    let place = |x| floats([x, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
    if material.is_some() {
        (header[5], header[6]) = (1, append(longs([0, 4, 0, 3, 0, 1])));
        let positions = append(floats([0.0, 0.0, 0.0, 32.0, 0.0, 0.0, 0.0, 8.0, 0.0]));
        let uvs = append(shorts(&[0, 0, 0x3c00, 0, 0, 0x3800]));
        let joints = append(vec![0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
        let weights = append([255, 0, 0, 0].repeat(3));
        let arrays = [[0, 0, 7, 3, positions], [1, 0, 6, 2, uvs], [4, 0, 1, 4, joints], [5, 0, 1, 4, weights]];
        (header[7], header[8], header[9]) = (4, 3, append(longs(arrays.concat())));
        (header[10], header[11]) = (1, append(longs([0, 2, 1])));
        (header[13], header[14]) = (2, append([longs([0, !0]), place(0.0), longs([0, 0]), place(16.0)].concat()));
    }
    if animation.is_some() {
        // Only the elbow's z changes, from 0 to 1 beside a w of 1.
        let scales = floats([1.0 / 65535.0; 10]);
        let poses = [longs([!0, 0]), place(0.0), scales.clone(), longs([0, 1 << 5]), place(16.0), scales];
        (header[15], header[16]) = (2, append(poses.concat()));
        (header[17], header[18]) = (1, append([longs([68, 0, 2]), floats([1.0]), longs([0])].concat()));
        (header[19], header[20], header[21]) = (2, 1, append(shorts(&[0, 65535])));
    }
    (header[0], header[1]) = (2, 124 + body.len());
    [b"INTERQUAKEMODEL\0".into(), longs(header), body].concat()
}

/// Frames of 32 by 16 units, which stand on their origin.
pub fn sp2(images: &[&str]) -> Vec<u8> {
    let frames = images.iter().flat_map(|name| [longs([32, 16, 16, 0]), padded(name, 64)].concat());
    [b"IDS2".into(), longs([2, images.len()]), frames.collect()].concat()
}

/// A .glb of these triangles, which are in the game's space.
pub fn glb(triangles: &[[Vec3; 3]]) -> Vec<u8> {
    let data = floats(triangles.iter().flatten().flat_map(|&corner| space::point_to_renderer(corner).to_array()));
    let (count, length) = (3 * triangles.len(), data.len());
    let json = serde_json::json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": length}], "buffers": [{"byteLength": length}],
    });
    let json = format!("{:400}", json.to_string());
    let header = [b"glTF".into(), longs([2, 28 + json.len() + length, json.len()]), b"JSON".into()].concat();
    [header, json.into(), longs([length]), b"BIN\0".into(), data].concat()
}

pub fn frame(file: &ModelFile, playback: Playback) -> Frame {
    let mut frame = Frame::default();
    let staged = file.model.clone().add_to(&mut Recorder::default());
    staged.pose(playback).append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
    frame
}

/// The vertices of its first mesh at a moment, in the game's space.
pub fn posed(file: &ModelFile, playback: Playback) -> Vec<Vec3> {
    let (instance, mesh) = (&frame(file, playback).instances[0], &file.model.meshes[0]);
    instance.vertices(mesh).map(space::point_to_game).collect()
}
