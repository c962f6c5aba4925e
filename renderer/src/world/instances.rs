//! The frame's instances: their table, and the TLAS over them.
//!
//! Each keeps its slot in both from frame to frame, however the frame orders them. So one that has not changed costs a
//! comparison, and nothing is uploaded for it.

use foldhash::HashMap;
use sconce_scene::{Instance, InstanceId};

use super::emitter_ranges::EmitterRanges;
use super::materials::Features;
use super::meshes::Meshes;
use super::placement::{Placement, Work};
use super::table::Table;
use crate::gpu::{Accel, AccelInstance, Address, BlasBuild, Commands};
use crate::{Error, Result, shaders};

/// An id, and how many instances before it in the frame have the same one.
type Key = (InstanceId, u32);

#[derive(Default)]
pub struct Instances {
    /// In the order of the tables.
    slots: Vec<Slot>,
    slot_by_key: HashMap<Key, usize>,
    /// The slot that each place in the last frame's list had. Most frames have the same list.
    guesses: Vec<usize>,
    frame_count: u64,
    features: Features,
    pub emitter_ranges: EmitterRanges,
    table: Table<shaders::Instance>,
    tlas_input: Table<AccelInstance>,
    tlas: Option<Accel>,
    /// Nothing that the TLAS bounds has changed since it was built.
    tlas_is_current: bool,
}

struct Slot {
    key: Key,
    last_seen: u64,
    placement: Placement,
}

/// Vulkan requires an invertible transform.
fn is_drawable(instance: &Instance) -> bool {
    instance.world_from_object.is_finite() && instance.world_from_object.matrix3.determinant().is_normal()
}

impl Instances {
    /// Returns what is left for others to do.
    pub fn update(&mut self, commands: &mut Commands, instances: &[Instance], meshes: &Meshes) -> Result<Work> {
        puffin::profile_function!();
        if instances.len() > AccelInstance::MAX_COUNT {
            return Err(Error::TooMany { what: "instances", limit: AccelInstance::MAX_COUNT as u64 });
        }
        self.frame_count += 1;
        self.features = Features::default();
        self.guesses.resize(instances.len(), usize::MAX);
        let (mut work, mut repeats, mut seen) = (Work::default(), HashMap::default(), 0);
        for (index, instance) in instances.iter().enumerate() {
            let (key, found) = self.find(index, instance.id, &repeats);
            let at = found.unwrap_or(self.slots.len());
            if meshes.have_changed() || !found.is_some_and(|at| self.slots[at].placement.rests_as(instance)) {
                let Some(mesh) = meshes.get(instance.mesh).filter(|_| is_drawable(instance)) else { continue };
                if found.is_none() {
                    self.slots.push(Slot { key, last_seen: 0, placement: Placement::new(instance) });
                    self.slot_by_key.insert(key, at);
                }
                let placement = &mut self.slots[at].placement;
                let (packed, traced) =
                    placement.follow(commands, instance, mesh, index, &mut self.emitter_ranges, &mut work)?;
                self.table.set(at, packed);
                self.tlas_input.set(at, traced);
            }
            if key.1 > 0 {
                repeats.insert(key.0, key.1);
            }
            (self.slots[at].last_seen, self.guesses[index], seen) = (self.frame_count, at, seen + 1);
            self.features |= self.slots[at].placement.features;
        }

        self.tlas_is_current &= !self.tlas_input.has_changed() && seen == self.slots.len();
        if seen < self.slots.len() {
            self.remove_unseen(&mut work);
        }
        self.table.upload(commands, "instances")?;
        self.tlas_input.upload(commands, "TLAS instances")?;
        Ok(work)
    }

    /// The key of the instance at `index` in the frame, and its slot if it has one.
    fn find(&self, index: usize, id: InstanceId, repeats: &HashMap<InstanceId, u32>) -> (Key, Option<usize>) {
        let guess = Some(self.guesses[index]).filter(|&at| self.slots.get(at).is_some_and(|slot| slot.key == (id, 0)));
        let first = guess.or_else(|| self.slot_by_key.get(&(id, 0)).copied());
        if first.is_none_or(|at| self.slots[at].last_seen != self.frame_count) {
            return ((id, 0), first);
        }
        let key = (id, repeats.get(&id).unwrap_or(&0) + 1);
        (key, self.slot_by_key.get(&key).copied())
    }

    /// The last slot fills each gap, so the tables have none.
    fn remove_unseen(&mut self, work: &mut Work) {
        for at in (0..self.slots.len()).rev() {
            if self.slots[at].last_seen != self.frame_count {
                let mut gone = self.slots.swap_remove(at);
                gone.placement.drop_emitters(&mut self.emitter_ranges, work);
                self.slot_by_key.remove(&gone.key);
                self.slot_by_key.extend(self.slots.get(at).map(|moved| (moved.key, at)));
                self.table.swap_remove(at);
                self.tlas_input.swap_remove(at);
            }
        }
    }

    /// Builds the BLASes, and then the TLAS unless it would come out the same.
    pub fn build(&mut self, commands: &mut Commands, blases: Vec<BlasBuild>) -> Result<()> {
        puffin::profile_function!();
        self.tlas_is_current &= blases.is_empty();
        commands.build_blases(blases)?;
        if !self.tlas_is_current {
            let (address, count) = (self.tlas_input.address(), self.tlas_input.len());
            self.tlas = Some(commands.build_tlas(self.tlas.take(), address, count)?);
            self.tlas_is_current = true;
        }
        Ok(())
    }

    /// Those of every mesh in the frame.
    pub fn features(&self) -> Features {
        self.features
    }

    pub fn address(&self) -> Address {
        self.table.address()
    }

    pub fn tlas(&self) -> &Accel {
        self.tlas.as_ref().expect("the first frame builds one")
    }
}
