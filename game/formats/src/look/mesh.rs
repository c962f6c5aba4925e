//! A brush model's faces as meshes: one that stands still, and a flipbook for each pace of animated texture.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use sconce_scene::{Mesh, Part};

use super::Flipbook;
use super::carve::Piece;
use super::corners::Corners;
use super::materials::Coat;
use crate::space;

/// Compilers put extra corners along edges, and a fan through them has triangles with no area to speak of.
const MIN_AREA_SQUARE_UNITS: f64 = 1e-3;
/// An entity's brushes are drawn a few times this much larger, so that one which is flush with the world, or with
/// another entity, does not flicker.
const SWELLING_UNITS: f32 = 1.0 / 256.0;

pub fn build(name: &str, model: usize, pieces: &[Piece], coats: &[Coat]) -> (Mesh<usize>, Vec<Flipbook>) {
    puffin::profile_function!();
    let shaper = Shaper::new(model, pieces, coats);
    let mut by_pace: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for piece in pieces {
        let Coat { frames, frames_per_second, .. } = &coats[piece.coat];
        by_pace.entry((frames.len() > 1).then_some((frames.len(), *frames_per_second))).or_default().push(piece);
    }
    let frame = |mesh: Mesh<usize>, frame: usize| mesh.map_materials(|coat| coats[coat].frames[frame]);
    let still = frame(shaper.mesh(name, &by_pace.remove(&None).unwrap_or_default()), 0);
    let flipbooks = by_pace.into_iter().filter_map(|(pace, pieces)| {
        let ((count, frames_per_second), mesh) = (pace?, shaper.mesh(name, &pieces));
        let meshes = (0..count).map(|index| frame(mesh.clone(), index)).collect();
        Some(Flipbook { model, meshes, frames_per_second: frames_per_second.into() })
    });
    (still, flipbooks.collect())
}

struct Shaper<'a> {
    coats: &'a [Coat],
    corners: Corners,
    is_smooth: bool,
    swelling_units: f32,
}

impl<'a> Shaper<'a> {
    fn new(model: usize, pieces: &[Piece], coats: &'a [Coat]) -> Self {
        let swelling_units = if model == 0 { 0.0 } else { SWELLING_UNITS * (1 + model % 5) as f32 };
        let corners = Corners::of(pieces.iter().filter(|piece| model > 0 || piece.smoothing() > 0.0));
        Self { coats, corners, is_smooth: pieces.iter().any(|piece| piece.smoothing() > 0.0), swelling_units }
    }

    /// One part for each coat, which stands for its material.
    fn mesh(&self, name: &str, pieces: &[&Piece]) -> Mesh<usize> {
        let mut mesh = Mesh::new(name, Vec::new());
        let mut parts: BTreeMap<usize, Vec<[u32; 3]>> = BTreeMap::new();
        for piece @ Piece { face, coat, corners } in pieces {
            let (first, points) = (mesh.positions.len(), corners.iter().map(|corner| corner.as_vec3()));
            let texel = |point: Vec3| Vec2::from(face.projection.map(|row| row.dot(point.extend(1.0))));
            let uv = |point: Vec3| texel(point) / self.coats[*coat].texture_size;
            // Near zero, coordinates keep their precision.
            let repeats = uv(face.corners[0]).floor();
            let uvs = points.map(|point| uv(point) - repeats);
            mesh.uvs.extend(uvs.map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }));
            let swollen = corners.iter().map(|&it| it.as_vec3() + self.corners.outwards(it) * self.swelling_units);
            mesh.positions.extend(swollen.map(space::point_to_renderer));
            if self.is_smooth {
                let normals = corners.iter().map(|&corner| self.corners.normal(piece, corner));
                mesh.normals.extend(normals.map(space::direction_to_renderer));
            }

            for last in 2..corners.len() {
                let area = (corners[last - 1] - corners[0]).cross(corners[last] - corners[0]).length() / 2.0;
                if area > MIN_AREA_SQUARE_UNITS {
                    parts.entry(*coat).or_default().push([0, last - 1, last].map(|at| (first + at) as u32));
                }
            }
        }
        mesh.parts = parts.into_iter().map(|(coat, triangles)| Part::new(triangles, coat)).collect();
        mesh
    }
}
