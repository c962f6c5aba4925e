//! A glTF mesh's primitives, joined as one mesh with a part for each.

use std::collections::HashMap;

use ::gltf::json::{self, mesh::Mode};

use super::{
    Error,
    error::Place,
    material,
    source::Source,
    tangents,
    vertices::{self, Attributes},
};
use crate::{Material, Mesh, MeshError, Model, Part};

/// Fills in the model's meshes. `uv_sets` is the set of texture coordinates that each of its materials reads.
pub(super) fn import(source: &mut Source, uv_sets: &[u32], model: &mut Model) -> Result<(), Error> {
    puffin::profile_function!();
    for (index, json) in source.root.meshes.iter().enumerate() {
        model.meshes.push(join(source, Place("mesh", index), json, &model.materials, uv_sets)?);
    }
    let unnamed = model.materials.len();
    if model.meshes.iter().flat_map(|mesh| &mesh.parts).any(|part| part.material == unnamed) {
        model.materials.push(material::unnamed());
    }
    Ok(())
}

/// A primitive that names no material gets the index just past `materials`.
fn join(
    source: &mut Source,
    place: Place,
    json: &json::Mesh,
    materials: &[Material<usize>],
    uv_sets: &[u32],
) -> Result<Mesh<usize>, Error> {
    let mut mesh = Mesh::new(json.name.clone().unwrap_or_else(|| place.to_string()), Vec::new());
    let mut vertex_ranges = HashMap::new();
    let mut parts_without_tangents = Vec::new();

    for primitive in &json.primitives {
        let mode = place.known("primitive mode", primitive.mode)?;
        if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            source.warn(format!("{place}: points and lines are not drawn"));
            continue;
        }
        let uv_set = primitive.material.map_or(Ok(&0), |material| place.follow("material", uv_sets, material))?;
        let material = primitive.material.map_or(materials.len(), |material| material.value());
        let Some(attributes) = Attributes::of(primitive, *uv_set) else {
            source.warn(format!("{place}: a primitive with no positions is not drawn"));
            continue;
        };
        if !vertex_ranges.contains_key(&attributes) {
            let (first, vertices) = (mesh.positions.len(), attributes.read(source, place)?);
            vertices::append(source, &mut mesh, vertices)?;
            let end = u32::try_from(mesh.positions.len()).map_err(|_| place.invalid("it has over 2^32 vertices"))?;
            vertex_ranges.insert(attributes.clone(), (first as u32, end - first as u32));
        }
        let (first, count) = vertex_ranges[&attributes];

        let mut indices = match primitive.indices {
            Some(indices) => source.integers(place, indices, 1)?,
            None => source.geometry_budget.spend::<u32>(count.into()).map(|()| (0..count).collect())?,
        };
        if let Some(&index) = indices.iter().find(|&&index| index >= count) {
            return Err(place.invalid(MeshError::Index { index, vertices: count as usize }));
        }
        indices.iter_mut().for_each(|index| *index += first);

        let normal_mapped = materials.get(material).is_some_and(|material| material.normal_texture.is_some());
        if normal_mapped && attributes.can_make_tangents() {
            parts_without_tangents.push(mesh.parts.len());
        }
        mesh.parts.push(Part::new(triangles(mode, &indices), material));
    }
    tangents::generate(&mut mesh, &parts_without_tangents, &mut source.geometry_budget)?;
    Ok(mesh)
}

fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let corners = 0..indices.len().saturating_sub(2);
    let mut triangles: Vec<_> = match mode {
        Mode::TriangleStrip => corners.map(|i| [indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]]).collect(),
        Mode::TriangleFan => corners.map(|i| [indices[i + 1], indices[i + 2], indices[0]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    };
    // Strips are stitched together by triangles with no area.
    triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
    triangles
}
