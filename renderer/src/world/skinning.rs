//! Joints and morph targets, applied on the GPU.

use glam::{UVec2, UVec4};
use sconce_scene::{Mesh, Pose};

use super::meshes::{ResidentMesh, Revision};
use super::packing;
use crate::Result;
use crate::gpu::{Accel, Address, BlasBuild, Buffer, Commands, Graph, Purpose};
use crate::shaders::{self, ActiveMorph, Influence, MorphOffset, SkinJob};

/// A refit keeps the tree of an older pose, which slowly gets worse to trace.
const REFITS_PER_REBUILD: u32 = 60;
/// The most workgroups that every device takes along one axis.
const MAX_JOBS_PER_DISPATCH: usize = 65_535;
/// A larger mesh has each invocation pose several vertices, so that the small ones beside it waste few.
const MAX_INVOCATIONS_PER_JOB: u32 = 16_384;

/// What bends a mesh. Either buffer may be empty.
pub struct Rig {
    influences: Buffer,
    /// Target after target.
    morph_offsets: Buffer,
}

/// One instance's posed copy of a mesh.
pub struct Skin {
    /// The pose of `vertices[0]`. `vertices[1]` holds the one before.
    pose: Pose,
    vertices: [Buffer; 2],
    moved: bool,
    pub blas: Accel,
    refits: u32,
    pub revision: Revision,
}

impl Rig {
    pub fn upload(commands: &mut Commands, mesh: &Mesh) -> Result<Self> {
        let influences = mesh.influences.iter().map(|influence| Influence {
            weights: influence.weights.into(),
            joints: UVec4::from_array(influence.joints.map(u32::from)),
        });
        let offsets = mesh.morph_targets.iter().flat_map(|target| {
            let normal = |vertex| target.normals.get(vertex).copied().unwrap_or_default();
            target
                .positions
                .iter()
                .enumerate()
                .map(move |(vertex, &position)| MorphOffset { position, normal: normal(vertex) })
        });
        Ok(Self {
            influences: commands.buffer_of(&mesh.name, &influences.collect::<Vec<_>>())?,
            morph_offsets: commands.buffer_of(&mesh.name, &offsets.collect::<Vec<_>>())?,
        })
    }

    fn job(&self, commands: &mut Commands, mesh: &ResidentMesh, pose: &Pose, posed: Address) -> Result<SkinJob> {
        let (source, vertex_count) = (&mesh.source, mesh.source.positions.len());
        let joints: &[_] = if source.influences.is_empty() { &[] } else { &pose.joints };
        let joints: Vec<_> = joints.iter().copied().map(packing::rows).collect();
        let weights = pose.morph_weights.iter().take(source.morph_targets.len()).enumerate();
        let morphs = weights.filter(|(_, weight)| **weight != 0.0).map(|(target, &weight)| ActiveMorph {
            offsets: self.morph_offsets.address().element::<MorphOffset>(target * vertex_count),
            weight,
            unused: 0,
        });
        let morphs: Vec<_> = morphs.collect();
        Ok(SkinJob {
            rest: mesh.vertices.address(),
            posed,
            influences: self.influences.address(),
            joints: commands.stage(&joints)?.address,
            morphs: commands.stage(&morphs)?.address,
            vertex_count: vertex_count as u32,
            joint_count: joints.len() as u32,
            morph_count: morphs.len() as u32,
            unused: 0,
        })
    }
}

impl Skin {
    /// A skin, and the work that first poses it. Skins of different `stagger` are rebuilt in different frames.
    pub fn new(
        commands: &mut Commands,
        mesh: &ResidentMesh,
        rig: &Rig,
        pose: &Pose,
        stagger: usize,
    ) -> Result<(Self, (SkinJob, BlasBuild))> {
        let (device, name) = (&commands.device, &mesh.source.name);
        let vertices =
            [Buffer::new(device, name, mesh.vertices.size())?, Buffer::new(device, name, mesh.vertices.size())?];
        let (blas, build) = Accel::blas(device, name, Purpose::Deforming, mesh.geometries(vertices[0].address()))?;
        let job = rig.job(commands, mesh, pose, vertices[0].address())?;
        let refits = (stagger % REFITS_PER_REBUILD as usize) as u32;
        Ok((
            Self { pose: pose.clone(), vertices, moved: false, blas, refits, revision: mesh.shape_revision },
            (job, build),
        ))
    }

    /// The work that takes it to `pose`, unless it is there already.
    pub fn follow(
        &mut self,
        commands: &mut Commands,
        mesh: &ResidentMesh,
        rig: &Rig,
        pose: &Pose,
    ) -> Result<Option<(SkinJob, BlasBuild)>> {
        self.moved = !self.is_in(pose);
        if !self.moved {
            return Ok(None);
        }
        self.pose.joints.clone_from(&pose.joints);
        self.pose.morph_weights.clone_from(&pose.morph_weights);
        self.vertices.swap(0, 1);
        self.refits = (self.refits + 1) % REFITS_PER_REBUILD;
        let build = self.blas.follow(mesh.geometries(self.vertices()), self.refits == 0);
        Ok(Some((rig.job(commands, mesh, pose, self.vertices())?, build)))
    }

    pub fn is_in(&self, pose: &Pose) -> bool {
        self.pose == *pose
    }

    pub fn moved(&self) -> bool {
        self.moved
    }

    pub fn vertices(&self) -> Address {
        self.vertices[0].address()
    }

    /// As they were in the last frame drawn.
    pub fn previous_vertices(&self) -> Address {
        self.vertices[usize::from(self.moved)].address()
    }
}

pub fn skin(graph: &mut Graph, jobs: &[SkinJob]) -> Result<()> {
    for jobs in jobs.chunks(MAX_JOBS_PER_DISPATCH) {
        let most_vertices = jobs.iter().map(|job| job.vertex_count).max().unwrap_or(0);
        let size = UVec2::new(most_vertices.min(MAX_INVOCATIONS_PER_JOB), jobs.len() as u32);
        let jobs = graph.commands.stage(jobs)?.address;
        graph.run(shaders::Skin { jobs }, size)?;
    }
    Ok(())
}
