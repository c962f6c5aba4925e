//! Indexed triangles.

use glam::{Vec2, Vec3, Vec4};

use crate::MaterialId;

/// Vertices, and the triangles between them grouped by material.
///
/// Every list of vertex data but `positions` is either empty or as long as `positions`.
/// `M` names materials: a [`MaterialId`] on a stage, an index in a file that is not on one yet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh<M = MaterialId> {
    /// Shown in messages and debuggers.
    pub name: String,
    /// In metres.
    pub positions: Vec<Vec3>,
    /// Without them, or where they are zero, triangles are shaded flat.
    pub normals: Vec<Vec3>,
    /// As in glTF: `w` is the bitangent's sign. Without them, or where they are zero, they follow from `uvs`.
    pub tangents: Vec<Vec4>,
    /// Texture coordinates, from the image's top left corner.
    pub uvs: Vec<Vec2>,
    /// Multiply the base colour and alpha.
    pub colors: Vec<Vec4>,
    /// The joints that move each vertex.
    pub influences: Vec<Influence>,
    /// Shapes that a [`Pose`](crate::Pose) can blend in.
    pub morph_targets: Vec<MorphTarget>,
    /// The triangles.
    pub parts: Vec<Part<M>>,
}

/// The triangles of a mesh that share a material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part<M = MaterialId> {
    /// Vertex indices, counter-clockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// What they are made of.
    pub material: M,
}

/// The joints that move one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// Indices into [`Pose::joints`](crate::Pose::joints).
    pub joints: [u16; 4],
    /// They sum to 1.
    pub weights: [f32; 4],
}

/// Offsets from a mesh's rest shape.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MorphTarget {
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or none.
    pub normals: Vec<Vec3>,
}

/// Why a [`Mesh`] cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A list of vertex data is of the wrong length.
    #[error("it has {vertices} vertices but {found} {what}")]
    Length {
        /// Which list.
        what: &'static str,
        /// Its length.
        found: usize,
        /// The number of positions.
        vertices: usize,
    },
    /// A triangle names a vertex that is not there.
    #[error("a triangle uses vertex {index}, but there are only {vertices}")]
    Index {
        /// The index.
        index: u32,
        /// The number of positions.
        vertices: usize,
    },
    /// A list of vertex data holds an infinity or a NaN.
    #[error("its {0} hold a number that is not finite")]
    NotFinite(&'static str),
}

impl MorphTarget {
    /// A target from its offsets. `normals` may be empty.
    pub fn new(positions: Vec<Vec3>, normals: Vec<Vec3>) -> Self {
        Self { positions, normals }
    }
}

impl<M> Part<M> {
    /// Triangles of one material.
    pub fn new(triangles: Vec<[u32; 3]>, material: M) -> Self {
        Self { triangles, material }
    }
}

impl<M> Mesh<M> {
    /// A mesh with vertices and no triangles yet.
    pub fn new(name: impl Into<String>, positions: Vec<Vec3>) -> Self {
        Self {
            name: name.into(),
            positions,
            normals: Vec::new(),
            tangents: Vec::new(),
            uvs: Vec::new(),
            colors: Vec::new(),
            influences: Vec::new(),
            morph_targets: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Adds triangles of one material.
    pub fn with_part(mut self, triangles: Vec<[u32; 3]>, material: M) -> Self {
        self.parts.push(Part::new(triangles, material));
        self
    }

    /// The number of triangles in all parts.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    /// Whether a pose can change its shape.
    pub fn deforms(&self) -> bool {
        !self.influences.is_empty() || !self.morph_targets.is_empty()
    }

    /// Checks lengths and indices, and that whatever places a vertex or its texture is finite.
    pub fn check(&self) -> Result<(), MeshError> {
        let vertices = self.positions.len();
        let optional = [
            ("normals", self.normals.len()),
            ("tangents", self.tangents.len()),
            ("texture coordinates", self.uvs.len()),
            ("colours", self.colors.len()),
            ("joint influences", self.influences.len()),
        ];
        let morph_normals = self.morph_targets.iter().map(|target| ("morph normals", target.normals.len()));
        let morph_positions = self.morph_targets.iter().map(|target| ("morph positions", target.positions.len()));
        let mut lengths = optional.into_iter().chain(morph_normals).filter(|&(_, n)| n > 0).chain(morph_positions);
        if let Some((what, found)) = lengths.find(|&(_, found)| found != vertices) {
            return Err(MeshError::Length { what, found, vertices });
        }

        let mut indices = self.parts.iter().flat_map(|part| part.triangles.as_flattened());
        if let Some(&index) = indices.find(|&&index| index as usize >= vertices) {
            return Err(MeshError::Index { index, vertices });
        }

        let finite = [
            ("positions", self.positions.iter().all(|position| position.is_finite())),
            ("texture coordinates", self.uvs.iter().all(|uv| uv.is_finite())),
            ("joint weights", self.influences.iter().flat_map(|influence| influence.weights).all(f32::is_finite)),
            ("morph targets", self.morph_targets.iter().flat_map(|target| &target.positions).all(|p| p.is_finite())),
        ];
        finite.into_iter().find(|&(_, finite)| !finite).map_or(Ok(()), |(what, _)| Err(MeshError::NotFinite(what)))
    }

    /// The same mesh, with its materials named another way.
    pub fn map_materials<N>(self, mut rename: impl FnMut(M) -> N) -> Mesh<N> {
        Mesh {
            name: self.name,
            positions: self.positions,
            normals: self.normals,
            tangents: self.tangents,
            uvs: self.uvs,
            colors: self.colors,
            influences: self.influences,
            morph_targets: self.morph_targets,
            parts: self.parts.into_iter().map(|part| Part::new(part.triangles, rename(part.material))).collect(),
        }
    }
}
