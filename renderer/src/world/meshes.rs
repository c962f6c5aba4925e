//! Meshes on the GPU, each with its BLAS. A static BLAS is compacted a few frames after it is built.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Index;

use foldhash::HashMap;
use glam::Vec4;
use sconce_scene::{Mesh, MeshId};

use super::emitters::MeshEmitter;
use super::materials::{Features, Materials, Traits};
use super::packing;
use super::skinning::Rig;
use crate::gpu::{Accel, Address, BlasBuild, Buffer, Commands, CompactSizes, Geometry, Purpose};
use crate::shaders::{self, NONE};
use crate::{Error, Result};

/// What every device takes in one BLAS.
const MAX_TRIANGLES: usize = (1 << 29) - 1;
const MAX_PARTS: usize = (1 << 24) - 1;

/// Tells one state of a mesh from every other, of any mesh.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Revision(u64);

#[derive(Default)]
pub struct Meshes {
    resident: HashMap<MeshId, ResidentMesh>,
    /// Static BLASes built this frame.
    unmeasured: Vec<(MeshId, Revision)>,
    measuring: VecDeque<(CompactSizes, Vec<(MeshId, Revision)>)>,
    revisions: u64,
    have_changed: bool,
}

pub struct ResidentMesh {
    /// Kept for placing its emitters. It has passed its check, and has no empty part.
    pub source: Box<Mesh>,
    pub vertices: Buffer,
    triangles: Buffer,
    parts: Buffer,
    /// For each part.
    traits: Vec<Traits>,
    pub features: Features,
    pub emitters: Vec<MeshEmitter>,
    pub shape: Shape,
    /// Changes whenever a BLAS of it must be built again.
    pub shape_revision: Revision,
    /// Changes whenever its emitters do.
    pub light_revision: Revision,
}

pub enum Shape {
    /// Every instance shares one BLAS, which is `None` only until its materials are known.
    Static(Option<Accel>),
    /// Each instance has its own.
    Deforming(Rig),
}

impl Meshes {
    /// Uploads what changed, and returns the builds to record once the uploads have landed.
    pub fn update(
        &mut self,
        commands: &mut Commands,
        changes: BTreeMap<MeshId, Option<Box<Mesh>>>,
        materials_changed: bool,
        materials: &Materials,
    ) -> Result<Vec<BlasBuild>> {
        puffin::profile_function!();
        self.have_changed = materials_changed || !changes.is_empty();
        let mut to_dress = Vec::new();
        for (id, mesh) in changes {
            self.resident.remove(&id);
            if let Some(mesh) = mesh.and_then(drawable) {
                self.resident.insert(id, ResidentMesh::upload(commands, mesh)?);
                to_dress.push(id);
            }
        }
        if materials_changed {
            to_dress = self.resident.keys().copied().collect();
        }

        let mut builds = Vec::new();
        for id in to_dress {
            self.revisions += 1;
            let (mesh, revision) = (self.resident.get_mut(&id).expect("it was just listed"), Revision(self.revisions));
            if let Some(build) = mesh.dress(commands, materials, revision)? {
                builds.push(build);
                self.unmeasured.push((id, revision));
            }
        }
        self.compact(commands)?;
        Ok(builds)
    }

    /// Asks how small this frame's new static BLASes could be. Call once they are built.
    pub fn measure_new(&mut self, commands: &mut Commands) -> Result<()> {
        if !self.unmeasured.is_empty() {
            let asked = std::mem::take(&mut self.unmeasured);
            let sizes =
                CompactSizes::ask(commands, asked.iter().filter_map(|(id, _)| self.resident[id].static_blas()))?;
            self.measuring.push_back((sizes, asked));
        }
        Ok(())
    }

    fn compact(&mut self, commands: &mut Commands) -> Result<()> {
        while let Some((mut sizes, asked)) = self.measuring.pop_front_if(|(sizes, _)| sizes.is_answered(commands)) {
            for ((id, revision), &size) in asked.into_iter().zip(sizes.answer()) {
                let unchanged = self.resident.get_mut(&id).filter(|mesh| mesh.shape_revision == revision);
                if let Some(ResidentMesh { shape: Shape::Static(Some(blas)), source, .. }) = unchanged {
                    *blas = commands.compact(&source.name, blas, size)?;
                    self.have_changed = true;
                }
            }
        }
        Ok(())
    }

    /// Whether any may differ from what it was in the last frame.
    pub fn have_changed(&self) -> bool {
        self.have_changed
    }

    pub fn get(&self, id: MeshId) -> Option<&ResidentMesh> {
        self.resident.get(&id)
    }
}

impl Index<MeshId> for Meshes {
    type Output = ResidentMesh;

    fn index(&self, id: MeshId) -> &ResidentMesh {
        &self.resident[&id]
    }
}

fn drawable(mut mesh: Box<Mesh>) -> Option<Box<Mesh>> {
    mesh.check().inspect_err(|error| tracing::warn!("mesh {:?} is not drawn: {error}", mesh.name)).ok()?;
    mesh.parts.retain(|part| !part.triangles.is_empty());
    (!mesh.parts.is_empty()).then_some(mesh)
}

impl ResidentMesh {
    fn upload(commands: &mut Commands, source: Box<Mesh>) -> Result<Self> {
        let counts = [
            ("triangles in one mesh", source.triangle_count(), MAX_TRIANGLES),
            ("vertices in one mesh", source.positions.len(), MAX_TRIANGLES),
            ("parts in one mesh", source.parts.len(), MAX_PARTS),
        ];
        if let Some((what, _, limit)) = counts.into_iter().find(|(_, count, limit)| count > limit) {
            return Err(Error::TooMany { what, limit: limit as u64 });
        }
        let vertex = |(index, &position)| shaders::Vertex {
            position,
            normal: source.normals.get(index).copied().map_or(0, packing::direction),
            uv: source.uvs.get(index).copied().unwrap_or_default(),
            tangent: source.tangents.get(index).copied().map_or(0, packing::tangent),
            color: packing::vertex_color(source.colors.get(index).copied().unwrap_or(Vec4::ONE)),
        };
        let vertices: Vec<_> = source.positions.iter().enumerate().map(vertex).collect();
        let triangles: Vec<[u32; 3]> = source.parts.iter().flat_map(|part| &part.triangles).copied().collect();
        Ok(Self {
            vertices: commands.buffer_of(&source.name, &vertices)?,
            triangles: commands.buffer_of(&source.name, &triangles)?,
            parts: Buffer::new(
                &commands.device,
                &source.name,
                (source.parts.len() * size_of::<shaders::Part>()) as u64,
            )?,
            shape: if source.deforms() {
                Shape::Deforming(Rig::upload(commands, &source)?)
            } else {
                Shape::Static(None)
            },
            traits: Vec::new(),
            features: Features::default(),
            emitters: Vec::new(),
            shape_revision: Revision::default(),
            light_revision: Revision::default(),
            source,
        })
    }

    /// Brings all that depends on materials up to date. Returns a build if the mesh needs a new static BLAS.
    fn dress(
        &mut self,
        commands: &mut Commands,
        materials: &Materials,
        revision: Revision,
    ) -> Result<Option<BlasBuild>> {
        let traits = self.source.parts.iter().map(|part| materials.traits(part.material)).collect();
        let old = std::mem::replace(&mut self.traits, traits);
        if old == self.traits {
            return Ok(None);
        }

        self.features = Features::default();
        self.traits.iter().for_each(|traits| self.features |= traits.features);
        self.emitters.clear();
        self.light_revision = revision;
        let mut parts = Vec::new();
        for ((part, traits), triangles) in
            self.source.parts.iter().zip(&self.traits).zip(self.part_triangles().collect::<Vec<_>>())
        {
            let first_emitter = if traits.emission.is_some() { self.emitters.len() as u32 } else { NONE };
            self.emitters.extend(
                traits.emission.iter().flat_map(|emission| MeshEmitter::all(&self.source, part, traits.slot, emission)),
            );
            parts.push(shaders::Part { triangles, material: traits.slot, first_emitter });
        }
        commands.write(&self.parts, &parts)?;

        if old.iter().map(|traits| traits.see_through).eq(self.traits.iter().map(|traits| traits.see_through)) {
            return Ok(None);
        }
        self.shape_revision = revision;
        if matches!(self.shape, Shape::Deforming(_)) {
            return Ok(None);
        }
        let geometries = self.geometries(self.vertices.address());
        let (blas, build) = Accel::blas(&commands.device, &self.source.name, Purpose::Static, geometries)?;
        self.shape = Shape::Static(Some(blas));
        Ok(Some(build))
    }

    /// Where each part's triangles start.
    fn part_triangles(&self) -> impl Iterator<Item = Address> {
        self.source.parts.iter().scan(self.triangles.address(), |next, part| {
            Some(std::mem::replace(next, next.element::<[u32; 3]>(part.triangles.len())))
        })
    }

    /// One for each part, over this mesh's vertices or a posed copy of them.
    pub fn geometries(&self, vertices: Address) -> impl Iterator<Item = Geometry> {
        let vertex_count = self.source.positions.len() as u32;
        self.source.parts.iter().zip(&self.traits).zip(self.part_triangles()).map(move |((part, traits), triangles)| {
            Geometry {
                vertices,
                vertex_count,
                triangles,
                triangle_count: part.triangles.len() as u32,
                opaque: !traits.see_through,
            }
        })
    }

    pub fn static_blas(&self) -> Option<&Accel> {
        match &self.shape {
            Shape::Static(blas) => blas.as_ref(),
            Shape::Deforming(_) => None,
        }
    }

    pub fn parts(&self) -> Address {
        self.parts.address()
    }
}
