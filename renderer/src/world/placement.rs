//! One instance from frame to frame: where it was, its skin, and its run of the table of emitters.

use std::ops::Range;

use glam::Affine3A;
use sconce_scene::{Instance, MeshId, Visibility};

use super::emitter_ranges::EmitterRanges;
use super::materials::Features;
use super::meshes::{ResidentMesh, Revision, Shape};
use super::packing;
use super::skinning::Skin;
use crate::Result;
use crate::gpu::{AccelInstance, BlasBuild, Commands};
use crate::shaders::{self, SEEN_BY_EYE, SEEN_BY_WORLD, SkinJob};

pub struct Placement {
    mesh: MeshId,
    visibility: Visibility,
    world_from_object: Affine3A,
    /// Its transform or pose differs from the last frame's.
    moved: bool,
    pub features: Features,
    skin: Option<Box<Skin>>,
    emitters: Range<usize>,
    light_revision: Revision,
}

/// What follows from the changes to a frame's instances.
#[derive(Default)]
pub struct Work {
    pub skins: Vec<SkinJob>,
    pub builds: Vec<BlasBuild>,
    /// The runs of emitters that are no more. A new run may lie over them.
    pub darkened: Vec<Range<usize>>,
    pub shining: Vec<Shining>,
}

/// An instance whose emitters are new, or have moved.
pub struct Shining {
    /// In the frame.
    pub index: usize,
    pub emitters: Range<usize>,
    pub is_new: bool,
}

pub fn ray_mask(visibility: Visibility) -> u32 {
    match visibility {
        Visibility::Held => SEEN_BY_EYE,
        Visibility::Body => SEEN_BY_WORLD,
        _ => SEEN_BY_EYE | SEEN_BY_WORLD,
    }
}

impl Placement {
    /// It has yet to [`follow`](Self::follow) the instance.
    pub fn new(instance: &Instance) -> Self {
        let Instance { mesh, visibility, world_from_object, .. } = *instance;
        let (moved, features, skin, emitters, light_revision) = Default::default();
        Self { mesh, visibility, world_from_object, moved, features, skin, emitters, light_revision }
    }

    /// Whether following `instance` would change nothing, unless its mesh has changed. A frame after it stops, an
    /// instance must still forget where it was.
    pub fn rests_as(&self, instance: &Instance) -> bool {
        (self.mesh, self.visibility, self.moved) == (instance.mesh, instance.visibility, false)
            && self.world_from_object == instance.world_from_object
            && self.skin.as_ref().is_none_or(|skin| skin.is_in(&instance.pose))
    }

    /// Returns the instance, which is at `index` in the frame, as shaders and the TLAS take it.
    pub fn follow(
        &mut self,
        commands: &mut Commands,
        instance: &Instance,
        mesh: &ResidentMesh,
        index: usize,
        ranges: &mut EmitterRanges,
        work: &mut Work,
    ) -> Result<(shaders::Instance, AccelInstance)> {
        let is_relit = std::mem::replace(&mut self.light_revision, mesh.light_revision) != mesh.light_revision;
        if is_relit {
            self.drop_emitters(ranges, work);
            self.emitters = ranges.allocate(mesh.emitters.len())?;
        }
        if let Some((job, build)) = self.pose(commands, mesh, instance, index)? {
            work.skins.push(job);
            work.builds.push(build);
        }
        let (place, skin, rest) = (instance.world_from_object, self.skin.as_deref(), mesh.vertices.address());
        let previous = std::mem::replace(&mut self.world_from_object, place);
        (self.mesh, self.visibility, self.features) = (instance.mesh, instance.visibility, mesh.features);
        self.moved = previous != place || skin.is_some_and(Skin::moved);
        if (is_relit || self.moved) && !self.emitters.is_empty() {
            work.shining.push(Shining { index, emitters: self.emitters.clone(), is_new: is_relit });
        }

        let (rows, seen_by) = (packing::rows(place), ray_mask(instance.visibility));
        let packed = shaders::Instance {
            world_from_object: rows,
            previous_world_from_object: packing::rows(previous),
            vertices: skin.map_or(rest, Skin::vertices),
            previous_vertices: skin.map_or(rest, Skin::previous_vertices),
            parts: mesh.parts(),
            first_emitter: self.emitters.start as u32,
            handedness: place.matrix3.determinant().signum(),
            leaving_mask: if seen_by == SEEN_BY_EYE { SEEN_BY_EYE } else { SEEN_BY_WORLD },
            has_moved: self.moved.into(),
            unused: Default::default(),
        };
        let blas = skin.map(|skin| &skin.blas).or(mesh.static_blas()).expect("a mesh is static or has a skin");
        Ok((packed, AccelInstance::new(rows, seen_by as u8, blas)))
    }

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
        self.skin = Some(Box::new(skin));
        Ok(Some(work))
    }

    pub fn drop_emitters(&mut self, ranges: &mut EmitterRanges, work: &mut Work) {
        if !self.emitters.is_empty() {
            ranges.free(self.emitters.clone());
            work.darkened.push(std::mem::take(&mut self.emitters));
        }
    }
}
