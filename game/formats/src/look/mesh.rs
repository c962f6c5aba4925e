//! A brush model's faces as one mesh.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use sconce_scene::{Mesh, Part};

use super::materials::Materials;
use crate::level::face::Face;
use crate::space;

/// Compilers put extra corners along edges, and a fan through them has triangles with no area to speak of.
const MIN_AREA_SQUARE_UNITS: f32 = 1e-3;

/// One part for each material. There are no normals, so faces are shaded flat.
pub fn build(name: String, faces: &[Face], materials: &mut Materials) -> Mesh<usize> {
    let mut mesh = Mesh::new(name, Vec::new());
    let mut parts: BTreeMap<usize, Vec<[u32; 3]>> = BTreeMap::new();
    for Face { corners, projection, surface } in faces {
        let area: Vec3 = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum();
        let Some(finish) = materials.of(surface, area.z > area.truncate().length()) else { continue };
        let first = mesh.positions.len();
        let uv = |corner: Vec3| Vec2::from(projection.map(|row| row.dot(corner.extend(1.0)))) / finish.texture_size;
        // Near zero, coordinates keep their precision.
        let repeats = uv(corners[0]).floor();
        let uvs = corners.iter().map(|&corner| uv(corner) - repeats);
        mesh.uvs.extend(uvs.map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }));
        mesh.positions.extend(corners.iter().map(|&corner| space::point_to_renderer(corner)));

        for last in 2..corners.len() {
            let area = (corners[last - 1] - corners[0]).cross(corners[last] - corners[0]).length() / 2.0;
            if area > MIN_AREA_SQUARE_UNITS {
                parts.entry(finish.material).or_default().push([0, last - 1, last].map(|at| (first + at) as u32));
            }
        }
    }
    mesh.parts = parts.into_iter().map(|(material, triangles)| Part::new(triangles, material)).collect();
    mesh
}
