//! The vertex attributes of a primitive.

use ::gltf::json::{
    Accessor, Index,
    mesh::{Primitive, Semantic},
    validation::Checked::Valid,
};
use glam::{Vec2, Vec3, Vec4};

use super::{Error, error::Place, source::Source};
use crate::{Influence, Mesh, MorphTarget};

/// Sets of four joints that are looked at. A vertex keeps the four that pull hardest.
const JOINT_SETS: u32 = 4;
/// For a vertex that the file gives no weights.
const FIRST_JOINT: Influence = Influence { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] };

/// The accessors that make a primitive's vertices. Primitives that agree on them share the vertices.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Attributes {
    positions: Index<Accessor>,
    normals: Option<Index<Accessor>>,
    tangents: Option<Index<Accessor>>,
    uvs: Option<Index<Accessor>>,
    colors: Option<Index<Accessor>>,
    /// Joints and their weights.
    influences: Vec<[Index<Accessor>; 2]>,
    /// The offsets of positions and of normals.
    targets: Vec<[Option<Index<Accessor>>; 2]>,
}

impl Attributes {
    /// `None` if the primitive has no positions.
    pub fn of(primitive: &Primitive, uv_set: u32) -> Option<Self> {
        let find = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let influences = |set| Some([find(Semantic::Joints(set))?, find(Semantic::Weights(set))?]);
        Some(Self {
            positions: find(Semantic::Positions)?,
            normals: find(Semantic::Normals),
            // glTF has tangents ignored where there are no normals.
            tangents: find(Semantic::Normals).and(find(Semantic::Tangents)),
            uvs: find(Semantic::TexCoords(uv_set)),
            colors: find(Semantic::Colors(0)),
            influences: (0..JOINT_SETS).map_while(influences).collect(),
            targets: primitive.targets.iter().flatten().map(|target| [target.positions, target.normals]).collect(),
        })
    }

    /// Whether it lacks tangents, and has what they are made from.
    pub fn can_make_tangents(&self) -> bool {
        self.tangents.is_none() && self.normals.is_some() && self.uvs.is_some()
    }

    /// The vertices, as a mesh with no triangles.
    pub fn read(&self, source: &mut Source, place: Place) -> Result<Mesh<usize>, Error> {
        let mut mesh = Mesh::new("", source.vectors::<3, _>(place, self.positions)?);
        let count = mesh.positions.len();
        mesh.normals = directions(source, place, self.normals)?;
        if let Some(tangents) = self.tangents {
            mesh.tangents = source.vectors::<4, _>(place, tangents)?;
            mesh.tangents.iter_mut().filter(|tangent| !tangent.is_finite()).for_each(|tangent| *tangent = Vec4::ZERO);
        }
        if let Some(uvs) = self.uvs {
            mesh.uvs = source.vectors::<2, _>(place, uvs)?;
        }
        if let Some(colors) = self.colors {
            mesh.colors = match source.width(place, colors)? {
                3 => source.vectors::<3, Vec3>(place, colors)?.into_iter().map(|rgb| rgb.extend(1.0)).collect(),
                _ => source.vectors::<4, _>(place, colors)?,
            };
            place.finite(mesh.colors.iter().flat_map(Vec4::to_array))?;
        }
        mesh.influences = self.read_influences(source, place, count)?;
        for &[positions, normals] in &self.targets {
            let positions = match positions {
                Some(positions) => source.vectors::<3, _>(place, positions)?,
                None => source.geometry_budget.spend::<Vec3>(count as u64).map(|()| vec![Vec3::ZERO; count])?,
            };
            mesh.morph_targets.push(MorphTarget::new(positions, directions(source, place, normals)?));
        }
        mesh.check().map_err(|error| place.invalid(error))?;
        Ok(mesh)
    }

    fn read_influences(&self, source: &mut Source, place: Place, count: usize) -> Result<Vec<Influence>, Error> {
        let mut sets = Vec::new();
        for &[joints, weights] in &self.influences {
            let (joints, weights) = (source.integers(place, joints, 4)?, source.floats(place, weights, 4)?);
            if joints.len() != 4 * count || weights.len() != 4 * count {
                return Err(place.invalid(format!("it does not have joints and weights for just its {count} vertices")));
            }
            place.finite(weights.iter().copied())?;
            sets.push((joints, weights));
        }
        if sets.is_empty() {
            return Ok(Vec::new());
        }
        let mut pulls = Vec::new();
        let influence = |vertex: usize| {
            pulls.clear();
            for (joints, weights) in &sets {
                pulls.extend((4 * vertex..4 * vertex + 4).map(|at| (joints[at], weights[at])));
            }
            strongest(&mut pulls)
        };
        (0..count).map(influence).collect::<Option<_>>().ok_or_else(|| place.invalid("it names a joint over 65535"))
    }
}

/// The four joints that pull hardest, with weights that sum to 1. `None` if one's index is too large.
fn strongest(pulls: &mut Vec<(u32, f32)>) -> Option<Influence> {
    pulls.retain(|&(_, weight)| weight > 0.0);
    pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
    pulls.truncate(4);
    let total: f32 = pulls.iter().map(|&(_, weight)| weight).sum();
    let mut influence = FIRST_JOINT;
    for (slot, &(joint, weight)) in pulls.iter().enumerate() {
        influence.joints[slot] = joint.try_into().ok()?;
        influence.weights[slot] = weight / total;
    }
    Some(influence)
}

/// Normals, or offsets of them. Exporters write NaN for a triangle with no area; zero means "shade it flat".
fn directions(source: &mut Source, place: Place, index: Option<Index<Accessor>>) -> Result<Vec<Vec3>, Error> {
    let Some(index) = index else { return Ok(Vec::new()) };
    let finite = |direction: Vec3| if direction.is_finite() { direction } else { Vec3::ZERO };
    Ok(source.vectors::<3, _>(place, index)?.into_iter().map(finite).collect())
}

/// Puts the vertices of `more` after those of `mesh`. An attribute that only one has is neutral in the other.
pub(super) fn append(source: &mut Source, mesh: &mut Mesh<usize>, more: Mesh<usize>) -> Result<(), Error> {
    let mut joiner = Joiner { source, before: mesh.positions.len(), added: more.positions.len() };
    mesh.positions.extend(more.positions);
    joiner.optional(&mut mesh.normals, more.normals, Vec3::ZERO)?;
    joiner.optional(&mut mesh.tangents, more.tangents, Vec4::ZERO)?;
    joiner.optional(&mut mesh.uvs, more.uvs, Vec2::ZERO)?;
    joiner.optional(&mut mesh.colors, more.colors, Vec4::ONE)?;
    joiner.optional(&mut mesh.influences, more.influences, FIRST_JOINT)?;

    let target_count = mesh.morph_targets.len().max(more.morph_targets.len());
    joiner.source.geometry_budget.spend::<MorphTarget>(target_count as u64)?;
    mesh.morph_targets.resize_with(target_count, MorphTarget::default);
    let mut added_targets = more.morph_targets.into_iter();
    for target in &mut mesh.morph_targets {
        let added = added_targets.next().unwrap_or_default();
        joiner.required(&mut target.positions, added.positions, Vec3::ZERO)?;
        joiner.optional(&mut target.normals, added.normals, Vec3::ZERO)?;
    }
    Ok(())
}

/// Joins lists of `before` and `added` values, either of which may be absent.
struct Joiner<'a, 'b> {
    source: &'a mut Source<'b>,
    before: usize,
    added: usize,
}

impl Joiner<'_, '_> {
    fn optional<T: Clone>(&mut self, list: &mut Vec<T>, more: Vec<T>, neutral: T) -> Result<(), Error> {
        if list.is_empty() && more.is_empty() { Ok(()) } else { self.required(list, more, neutral) }
    }

    fn required<T: Clone>(&mut self, list: &mut Vec<T>, more: Vec<T>, neutral: T) -> Result<(), Error> {
        let total = self.before + self.added;
        self.source.geometry_budget.spend::<T>((total - list.len() - more.len()) as u64)?;
        list.resize(self.before, neutral.clone());
        list.extend(more);
        list.resize(total, neutral);
        Ok(())
    }
}
