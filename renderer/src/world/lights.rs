//! Keeps the tables of emitters, lamps and suns, and the light tree over them, in step with the frame.
//!
//! While the same lights are there, only those that moved are touched. The tree is built afresh when lights come or
//! go, or when moves have worn it.

use sconce_scene::Frame;

use super::instances::{Key, Placed};
use super::lamps;
use super::light_tree::{Leaf, LightTree};
use super::meshes::{Meshes, Revision};
use super::table::Table;
use crate::gpu::Commands;
use crate::shaders::{self, BRANCH_INDEX_MASK, BRANCH_TO_EMITTER, BRANCH_TO_LAMP, Emitter, Lamp, NONE, Sun};
use crate::{Error, Result};

/// Emitting triangles and lamps together. Each costs about 300 bytes.
const MAX_LIGHTS: usize = 1 << 24;

#[derive(Default)]
pub struct Lights {
    /// The instances whose emitters are in the table, in order.
    sources: Vec<(Key, Revision)>,
    emitters: Table<Emitter>,
    lamps: Table<Lamp>,
    lamp_branches: Vec<u32>,
    suns: Table<Sun>,
    sun_irradiance: f32,
    tree: LightTree,
}

impl Lights {
    pub fn update(&mut self, commands: &mut Commands, frame: &Frame, placed: &[Placed], meshes: &Meshes) -> Result<()> {
        puffin::profile_function!();
        let emitting = placed.iter().filter(|placed| !meshes[placed.mesh].emitters.is_empty());
        if frame.lights.len() + emitting.clone().map(|placed| meshes[placed.mesh].emitters.len()).sum::<usize>()
            > MAX_LIGHTS
        {
            return Err(Error::TooMany { what: "lights and emitting triangles", limit: MAX_LIGHTS as u64 });
        }
        let sources = emitting.clone().map(|placed| (placed.key, meshes[placed.mesh].light_revision));
        let same_lights =
            sources.clone().eq(self.sources.iter().copied()) && lamps::lamps(&frame.lights).count() == self.lamps.len();
        if same_lights {
            self.follow(frame, emitting.clone(), meshes);
        }
        if !same_lights || self.tree.is_worn() {
            self.sources = sources.collect();
            self.rebuild(frame, emitting, meshes);
        }

        let daylight = frame.sky.atmosphere.as_ref().map(super::atmosphere::light);
        let (suns, irradiance) = lamps::suns(frame.lights.iter().chain(&daylight));
        self.suns.replace(suns);
        self.sun_irradiance = irradiance;

        self.emitters.upload(commands, "emitters")?;
        self.lamps.upload(commands, "lamps")?;
        self.suns.upload(commands, "suns")?;
        self.tree.upload(commands)
    }

    fn follow<'a>(&mut self, frame: &Frame, emitting: impl Iterator<Item = &'a Placed>, meshes: &Meshes) {
        let mut end = 0;
        for placed in emitting {
            let (instance, mesh, first) = (&frame.instances[placed.index], &meshes[placed.mesh], end);
            end += mesh.emitters.len();
            if !placed.moved {
                continue;
            }
            // Only the tree's emitters need to be in place, and most of a figure with glowing eyes is not in it.
            for (index, emitter) in (first..).zip(&mesh.emitters).filter(|(_, emitter)| emitter.gives_light()) {
                let ((emitter, bounds), branch) = (emitter.place(&mesh.source, instance), self.emitters[index].branch);
                self.emitters.set(index, Emitter { branch, ..emitter });
                self.tree.change(branch, bounds);
            }
        }
        for (index, (lamp, bounds)) in lamps::lamps(&frame.lights).enumerate() {
            self.lamps.set(index, lamp);
            self.tree.change(self.lamp_branches[index], bounds);
        }
        self.tree.refit();
    }

    fn rebuild<'a>(&mut self, frame: &Frame, emitting: impl Iterator<Item = &'a Placed>, meshes: &Meshes) {
        let (mut records, mut leaves) = (Vec::new(), Vec::new());
        for (instance, mesh) in emitting.map(|placed| (&frame.instances[placed.index], &meshes[placed.mesh])) {
            for emitter in &mesh.emitters {
                let ((record, bounds), target) =
                    (emitter.place(&mesh.source, instance), BRANCH_TO_EMITTER | records.len() as u32);
                leaves.extend(emitter.gives_light().then_some(Leaf { bounds, target }));
                records.push(record);
            }
        }
        self.lamps.replace((0..).zip(lamps::lamps(&frame.lights)).map(|(index, (lamp, bounds))| {
            leaves.push(Leaf { bounds, target: BRANCH_TO_LAMP | index });
            lamp
        }));
        self.lamp_branches.resize(self.lamps.len(), NONE);
        self.tree.build(&mut leaves, |target, branch| {
            let index = (target & BRANCH_INDEX_MASK) as usize;
            *if target >= BRANCH_TO_LAMP { &mut self.lamp_branches[index] } else { &mut records[index].branch } =
                branch;
        });
        self.emitters.replace(records);
    }

    /// The frame's constants, with only what concerns lights filled in.
    pub fn constants(&self) -> shaders::Scene {
        shaders::Scene {
            emitters: self.emitters.address(),
            lamps: self.lamps.address(),
            suns: self.suns.address(),
            light_branches: self.tree.branches.address(),
            light_parents: self.tree.parents.address(),
            sun_count: self.suns.len() as u32,
            sun_irradiance: self.sun_irradiance,
            has_light_tree: u32::from(!self.tree.parents.is_empty()),
            ..Default::default()
        }
    }
}
