//! MikkTSpace tangents: the ones that glTF's normal maps are baked against when a file has none.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};

use super::{Error, budget::Budget};
use crate::Mesh;

/// About what MikkTSpace needs to work on one triangle, and to split its corners.
type WorkForTriangle = [u8; 256];

/// MikkTSpace's time grows with the square of the triangles that meet at a point. A sphere's pole has some hundreds.
const MAX_TRIANGLES_AT_A_POINT: u32 = 1024;

/// Gives tangents to some parts of a mesh, which must have normals and texture coordinates there.
/// A vertex is split where its triangles disagree, as along the seam of a mirrored texture.
///
/// Where MikkTSpace gives none, or would take too long, the renderer works them out for each triangle.
pub(super) fn generate(mesh: &mut Mesh<usize>, parts: &[usize], budget: &mut Budget) -> Result<(), Error> {
    let mut triangles: Vec<_> = parts.iter().flat_map(|&part| &mesh.parts[part].triangles).copied().collect();
    budget.spend::<WorkForTriangle>(triangles.len() as u64)?;
    if triangles.is_empty() || is_crowded(mesh, &triangles) {
        return Ok(());
    }
    puffin::profile_function!();
    let mut corners = Corners { mesh, triangles: &triangles, tangents: vec![Vec4::ZERO; 3 * triangles.len()] };
    bevy_mikktspace::generate_tangents(&mut corners).ok();
    let tangents = corners.tangents;

    mesh.tangents.resize(mesh.positions.len(), Vec4::ZERO);
    let mut copies = HashMap::new();
    for (vertex, tangent) in triangles.as_flattened_mut().iter_mut().zip(tangents) {
        let held = &mut mesh.tangents[*vertex as usize];
        if *held == Vec4::ZERO {
            *held = tangent;
        } else if *held != tangent {
            budget.spend::<[Vec3; 2]>(mesh.morph_targets.len() as u64)?;
            let key = (*vertex, tangent.to_array().map(f32::to_bits));
            *vertex = *copies.entry(key).or_insert_with(|| copy_vertex(mesh, *vertex as usize, tangent));
        }
    }
    let mut triangles = triangles.into_iter();
    for &part in parts {
        mesh.parts[part].triangles.iter_mut().zip(&mut triangles).for_each(|(old, new)| *old = new);
    }
    Ok(())
}

fn is_crowded(mesh: &Mesh<usize>, triangles: &[[u32; 3]]) -> bool {
    let mut counts = HashMap::new();
    triangles.as_flattened().iter().any(|&vertex| {
        // Adding zero gives -0 the bits of 0.
        let count = counts.entry((mesh.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits)).or_insert(0);
        *count += 1;
        *count > MAX_TRIANGLES_AT_A_POINT
    })
}

fn copy_vertex(mesh: &mut Mesh<usize>, vertex: usize, tangent: Vec4) -> u32 {
    fn copy<T: Copy>(list: &mut Vec<T>, vertex: usize) {
        list.extend(list.get(vertex).copied());
    }
    copy(&mut mesh.positions, vertex);
    copy(&mut mesh.normals, vertex);
    copy(&mut mesh.uvs, vertex);
    copy(&mut mesh.colors, vertex);
    copy(&mut mesh.influences, vertex);
    for target in &mut mesh.morph_targets {
        copy(&mut target.positions, vertex);
        copy(&mut target.normals, vertex);
    }
    mesh.tangents.push(tangent);
    mesh.positions.len() as u32 - 1
}

/// Triangles as MikkTSpace reads them, and a tangent for each of their corners.
struct Corners<'a> {
    mesh: &'a Mesh<usize>,
    triangles: &'a [[u32; 3]],
    tangents: Vec<Vec4>,
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.triangles[face][corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.triangles[face][corner] as usize].normalize_or(Vec3::Z).into()
    }

    /// V is turned over, since bakers have it run up the image.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.mesh.uvs[self.triangles[face][corner] as usize];
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| Vec4::from(space.tangent_encoded()));
        self.tangents[3 * face + corner] = tangent.filter(|tangent| tangent.is_finite()).unwrap_or_default();
    }
}
