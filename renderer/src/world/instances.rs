//! The frame's instances: their table, their skins, what they were a frame ago, and the TLAS over them.

use std::collections::HashMap;
use std::ops::Range;

use glam::Affine3A;
use sconce_scene::{Instance, InstanceId, MeshId, Visibility};

use super::emitter_ranges::EmitterRanges;
use super::meshes::{Meshes, ResidentMesh, Shape};
use super::packing;
use super::skinning::Skin;
use super::table::Table;
use crate::gpu::{Accel, AccelInstance, Address, BlasBuild, Commands};
use crate::shaders::{self, SEEN_BY_EYE, SEEN_BY_WORLD, SkinJob};
use crate::{Error, Result};

/// An id, and how many instances before it in the frame have the same one.
pub type Key = (InstanceId, u32);

#[derive(Default)]
pub struct Instances {
    remembered: HashMap<Key, Remembered>,
    frame_count: u64,
    placed: Vec<Placed>,
    emitter_ranges: EmitterRanges,
    table: Table<shaders::Instance>,
    tlas_input: Table<AccelInstance>,
    tlas: Option<Accel>,
    /// Nothing that the TLAS bounds has changed since it was built.
    tlas_is_current: bool,
}

struct Remembered {
    last_seen: u64,
    world_from_object: Affine3A,
    skin: Option<Skin>,
    emitters: Range<usize>,
}

/// An instance that is drawn.
pub struct Placed {
    pub key: Key,
    /// Its index in the frame.
    pub index: usize,
    pub mesh: MeshId,
    /// Its transform or pose differs from the last frame's.
    pub moved: bool,
    /// Where its emitting triangles are in their table.
    pub emitters: Range<usize>,
}

pub fn ray_mask(visibility: Visibility) -> u32 {
    match visibility {
        Visibility::Held => SEEN_BY_EYE,
        Visibility::Body => SEEN_BY_WORLD,
        _ => SEEN_BY_EYE | SEEN_BY_WORLD,
    }
}

/// Vulkan requires an invertible transform.
fn is_drawable(instance: &Instance) -> bool {
    instance.world_from_object.is_finite() && instance.world_from_object.matrix3.determinant().is_normal()
}

impl Instances {
    /// Returns the skinning to run, and the BLAS work that follows it.
    pub fn update(
        &mut self,
        commands: &mut Commands,
        instances: &[Instance],
        meshes: &Meshes,
    ) -> Result<(Vec<SkinJob>, Vec<BlasBuild>)> {
        puffin::profile_function!();
        if instances.len() > AccelInstance::MAX_COUNT {
            return Err(Error::TooMany { what: "instances", limit: AccelInstance::MAX_COUNT as u64 });
        }
        self.frame_count += 1;
        self.placed.clear();
        let (mut work, mut repeats) = ((Vec::new(), Vec::new()), HashMap::new());
        for (index, instance) in instances.iter().enumerate().filter(|(_, instance)| is_drawable(instance)) {
            let Some(mesh) = meshes.get(instance.mesh) else { continue };
            let mut key = (instance.id, 0);
            if self.remembered.get(&key).is_some_and(|first| first.last_seen == self.frame_count) {
                key.1 = *repeats.entry(instance.id).and_modify(|count| *count += 1).or_insert(1);
            }
            let world_from_object = instance.world_from_object;
            let unseen = Remembered { last_seen: 0, world_from_object, skin: None, emitters: 0..0 };
            let state = self.remembered.entry(key).or_insert(unseen);
            state.last_seen = self.frame_count;
            let previous = std::mem::replace(&mut state.world_from_object, world_from_object);
            work.extend(state.pose(commands, mesh, instance, index)?);
            self.emitter_ranges.fit(&mut state.emitters, mesh.emitters.len())?;

            let (skin, rest, rows) = (state.skin.as_ref(), mesh.vertices.address(), packing::rows(world_from_object));
            let blas = skin.map(|skin| &skin.blas).or(mesh.static_blas()).expect("a mesh is static or has a skin");
            let seen_by = ray_mask(instance.visibility);
            self.tlas_input.set(self.placed.len(), AccelInstance::new(rows, seen_by as u8, blas));
            let packed = shaders::Instance {
                world_from_object: rows,
                previous_world_from_object: packing::rows(previous),
                vertices: skin.map_or(rest, Skin::vertices),
                previous_vertices: skin.map_or(rest, Skin::previous_vertices),
                parts: mesh.parts(),
                first_emitter: state.emitters.start as u32,
                handedness: world_from_object.matrix3.determinant().signum(),
                leaving_mask: if seen_by == SEEN_BY_EYE { SEEN_BY_EYE } else { SEEN_BY_WORLD },
                unused: Default::default(),
            };
            self.table.set(self.placed.len(), packed);
            let moved = previous != world_from_object || skin.is_some_and(Skin::moved);
            self.placed.push(Placed { key, index, mesh: instance.mesh, moved, emitters: state.emitters.clone() });
        }

        let gone = self.remembered.extract_if(|_, state| state.last_seen != self.frame_count);
        gone.for_each(|(_, mut state)| self.emitter_ranges.free(&mut state.emitters));
        self.tlas_is_current &= !self.tlas_input.has_changed() && self.tlas_input.len() == self.placed.len();
        self.table.truncate(self.placed.len());
        self.tlas_input.truncate(self.placed.len());
        self.table.upload(commands, "instances")?;
        self.tlas_input.upload(commands, "TLAS instances")?;
        Ok(work)
    }

    /// Builds the BLASes, and then the TLAS unless it would come out the same.
    pub fn build(&mut self, commands: &mut Commands, blases: Vec<BlasBuild>) -> Result<()> {
        self.tlas_is_current &= blases.is_empty();
        commands.build_blases(blases)?;
        if !self.tlas_is_current {
            let (address, count) = (self.tlas_input.address(), self.tlas_input.len());
            self.tlas = Some(commands.build_tlas(self.tlas.take(), address, count)?);
            self.tlas_is_current = true;
        }
        Ok(())
    }

    /// In the order of the table.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    pub fn address(&self) -> Address {
        self.table.address()
    }

    pub fn tlas(&self) -> &Accel {
        self.tlas.as_ref().expect("the first frame builds one")
    }
}

impl Remembered {
    /// Keeps a skin exactly if the mesh deforms, and returns any work that it needs.
    fn pose(
        &mut self,
        commands: &mut Commands,
        mesh: &ResidentMesh,
        instance: &Instance,
        index: usize,
    ) -> Result<Option<(SkinJob, BlasBuild)>> {
        let fitting = self.skin.take().filter(|skin| skin.revision == mesh.shape_revision);
        let Shape::Deforming(rig) = &mesh.shape else { return Ok(None) };
        if let Some(skin) = fitting {
            return self.skin.insert(skin).follow(commands, mesh, rig, &instance.pose);
        }
        let (skin, work) = Skin::new(commands, mesh, rig, &instance.pose, index)?;
        self.skin = Some(skin);
        Ok(Some(work))
    }
}
