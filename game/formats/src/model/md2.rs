//! Quake II's models: one mesh, with every vertex stored anew for each frame.
//!
//! Each frame becomes a morph target, so the GPU blends them, and each run of like-named frames becomes a clip.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use sconce_scene::{Channel, Clip, Interpolation, Mesh, MorphTarget, Node, Property};

use super::bytes::{Allowance, header, table};
use super::skins::Wardrobe;
use super::{ModelFile, Request};
use crate::error::Problem;
use crate::limits::{self, MAX_COORDINATE, MAX_MODEL_FRAMES, MAX_NEIGHBOURS};
use crate::record::{Record, corrupt};
use crate::space;

const VERSION: usize = 8;
/// Scale, offset and name.
const FRAME_HEADER_BYTES: usize = 40;
pub const FRAMES_PER_SECOND: f32 = 10.0;

pub fn read(bytes: &[u8], request: &mut Request) -> Result<ModelFile, Problem> {
    let mut header = header(bytes, "MD2", b"IDP2", 64)?;
    let [version, width, height, frame_bytes, skins, points, uvs, triangles, _, frames] = header.longs();
    let [skins_at, uvs_at, triangles_at, frames_at] = header.longs();
    if version != VERSION {
        return Err(Problem::new(format!("this MD2 is version {version}, and Quake II's is {VERSION}")));
    }
    if frames == 0 || triangles == 0 || frame_bytes < FRAME_HEADER_BYTES + 4 * points {
        return Err(corrupt("it has no frames, no triangles, or frames too small for its vertices"));
    }
    limits::check(frames, MAX_MODEL_FRAMES, "frames")?;
    limits::check(skins, MAX_NEIGHBOURS, "skins")?;
    let named = table(bytes, "skins", [skins, skins_at], 64)?.map(|mut record| record.text::<64>());
    let named: Vec<_> = named.filter(|name| !name.is_empty()).collect();
    let texels: Vec<_> = table(bytes, "skin coordinates", [uvs, uvs_at], 4)?.map(texel).collect();
    let seams = Seams::new(table(bytes, "triangles", [triangles, triangles_at], 12)?, points, uvs)?;
    Allowance::of(bytes).spend(frames, 24 * seams.vertices.len() + triangles)?;
    let records: Vec<_> = table(bytes, "frames", [frames, frames_at], frame_bytes)?.collect();
    let read_frame = |record| frame(record, points, &seams);
    let (names, mut shapes): (Vec<_>, Vec<_>) = records.into_par_iter().map(read_frame).collect::<Result<_, _>>()?;

    let rest = shapes[0].clone();
    for shape in &mut shapes {
        shape.positions.iter_mut().zip(&rest.positions).for_each(|(position, rest)| *position -= *rest);
        shape.normals.iter_mut().zip(&rest.normals).for_each(|(normal, rest)| *normal -= *rest);
    }
    let mut mesh = Mesh::new(request.name, rest.positions).with_part(seams.triangles, 0);
    let skin_size = Vec2::new(width as f32, height as f32).max(Vec2::ONE);
    mesh.uvs = seams.vertices.iter().map(|&(_, uv)| (texels[uv] + 0.5) / skin_size).collect();
    mesh.normals = rest.normals;

    let mut file = ModelFile::default();
    if frames > 1 {
        mesh.morph_targets = shapes;
        file.model.clips = runs(&names).into_iter().map(|(name, frames)| clip(name, frames)).collect();
    }
    let mut node = Node::default();
    node.mesh = Some(0);
    (file.model.meshes, file.model.nodes) = (vec![mesh], vec![node]);
    file.facts = vec![
        ("format", format!("MD2, version {version}")),
        ("frames", frames.to_string()),
        ("stored_vertices", points.to_string()),
        ("skin_size", format!("{width}x{height}")),
        ("named_skins", named.join(", ")),
    ];
    Wardrobe::new(request).dress(request, &mut file, &named);
    Ok(file)
}

fn texel(mut record: Record) -> Vec2 {
    Vec2::from([(); 2].map(|()| record.u16().cast_signed().into()))
}

/// The file indexes points and skin coordinates apart. A vertex is a pair of them, so a seam's points have several.
struct Seams {
    vertices: Vec<(usize, usize)>,
    triangles: Vec<[u32; 3]>,
}

impl Seams {
    fn new<'a>(records: impl Iterator<Item = Record<'a>>, points: usize, uvs: usize) -> Result<Self, Problem> {
        let (mut seams, mut known) = (Self { vertices: Vec::new(), triangles: Vec::new() }, HashMap::new());
        for mut record in records {
            let [a, b, c, d, e, f] = [(); 6].map(|()| usize::from(record.u16()));
            if a.max(b).max(c) >= points || d.max(e).max(f) >= uvs {
                return Err(corrupt(format!("triangle {} names a vertex that is not there", seams.triangles.len())));
            }
            // The file's triangles run clockwise.
            let triangle = [(a, d), (c, f), (b, e)].map(|pair| {
                *known.entry(pair).or_insert_with(|| {
                    seams.vertices.push(pair);
                    seams.vertices.len() as u32 - 1
                })
            });
            seams.triangles.push(triangle);
        }
        Ok(seams)
    }
}

/// A frame's name and its whole shape. Normals are worked out from the shape, since the file has only 162 to choose
/// from.
fn frame(mut record: Record, points: usize, seams: &Seams) -> Result<(String, MorphTarget), Problem> {
    let (scale, offset, name) = (record.vec3(), record.vec3(), record.text::<16>().to_lowercase());
    if !(scale.abs() * 255.0 + offset.abs()).cmple(Vec3::splat(MAX_COORDINATE)).all() {
        return Err(corrupt(format!("the frame `{name}` is not within {MAX_COORDINATE} units of the origin")));
    }
    let point = |_| Vec3::from_slice(&record.bytes::<4>().map(f32::from)) * scale + offset;
    let points: Vec<_> = (0..points).map(point).map(space::point_to_renderer).collect();
    let mut normals = vec![Vec3::ZERO; points.len()];
    for triangle in &seams.triangles {
        let corners @ [a, b, c] = triangle.map(|vertex| seams.vertices[vertex as usize].0);
        let area = (points[b] - points[a]).cross(points[c] - points[a]);
        corners.into_iter().for_each(|corner| normals[corner] += area);
    }
    let vertices = seams.vertices.iter().map(|&(point, _)| (points[point], normals[point].normalize_or(Vec3::Y)));
    let (positions, normals) = vertices.unzip();
    Ok((name, MorphTarget::new(positions, normals)))
}

/// The animations that frames' names spell out: `run1` to `run6` are `run`, and `pain201` to `pain204` are `pain2`.
fn runs(names: &[String]) -> Vec<(String, Range<usize>)> {
    let split = |at: usize| {
        let name = names.get(at)?;
        let (word, digits) = name.split_at(name.trim_end_matches(|mark: char| mark.is_ascii_digit()).len());
        Some((word, digits.parse::<usize>().ok()))
    };
    let mut runs: Vec<(String, Range<usize>)> = Vec::new();
    for at in 0..names.len() {
        let continues = |frames: &Range<usize>| {
            let Some((word, number)) = split(frames.start) else { return false };
            let is_in_step =
                |at: usize| split(at) == Some((word, number.map(|it| it.saturating_add(at - frames.start))));
            // One misnamed frame does not end a run.
            is_in_step(at) || is_in_step(at + 1)
        };
        match (runs.last_mut(), split(at)) {
            (Some((_, frames)), _) if continues(frames) => frames.end += 1,
            (_, Some((word, Some(number @ 100..)))) => runs.push((format!("{word}{}", number / 100), at..at + 1)),
            (_, split) => runs.push((split.map_or("", |(word, _)| word).trim_end_matches('_').into(), at..at + 1)),
        }
    }
    // Runs of one name are told apart by their order.
    let mut seen = HashMap::new();
    for (name, _) in &mut runs {
        let count = seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 || name.is_empty() {
            *name = format!("{name}_{count}");
        }
    }
    runs
}

/// It leads back to its first frame, so that it loops smoothly, unless it is a death.
fn clip(name: String, frames: Range<usize>) -> Clip {
    let first = (!name.contains("death")).then_some(frames.start);
    let targets: Vec<_> = frames.chain(first).map(|frame| frame as f32).collect();
    let times = (0..targets.len()).map(|key| key as f32 / FRAMES_PER_SECOND).collect();
    Clip::new(name, Channel::new(0, Property::MorphTarget, Interpolation::Linear, times, targets).into_iter().collect())
}
