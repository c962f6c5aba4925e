//! Keeps the tables of emitters, lamps and suns, and the light tree over them, in step with the frame.
//!
//! Only the lights that came, changed or went are touched, and the others keep their indices. The tables may therefore
//! have gaps, which hold lights that give nothing.

use std::ops::Range;

use sconce_scene::{Frame, Light};

use super::emitter_ranges::EmitterRanges;
use super::lamp_slots::LampSlots;
use super::light_bounds::LightBounds;
use super::light_tree::{Bough, LightTree};
use super::meshes::Meshes;
use super::placement::{Shining, Work};
use super::table::Table;
use super::{effects, lamps};
use crate::gpu::Commands;
use crate::shaders::{self, BRANCH_INDEX_MASK, BRANCH_TO_EMITTER, BRANCH_TO_LAMP, Emitter, Lamp, NONE, Sun};
use crate::{Error, Result};

/// Emitting triangles and lamps together. Each costs about 300 bytes.
pub const MAX_LIGHTS: usize = 1 << 24;
pub const TOO_MANY_LIGHTS: Error = Error::TooMany { what: "lights and emitting triangles", limit: MAX_LIGHTS as u64 };

#[derive(Default)]
pub struct Lights {
    emitters: Table<Emitter>,
    lamps: Table<Lamp>,
    lamp_slots: LampSlots,
    lamp_branches: Vec<u32>,
    suns: Table<Sun>,
    sun_irradiance: f32,
    tree: LightTree,
}

impl Lights {
    pub fn update(
        &mut self,
        commands: &mut Commands,
        frame: &Frame,
        work: &Work,
        ranges: &EmitterRanges,
        meshes: &Meshes,
    ) -> Result<()> {
        puffin::profile_function!();
        let lights = || frame.lights.iter().copied().chain(effects::lights(&frame.effects));
        let (emitter_count, end) = ranges.count_and_end();
        if lights().count() + emitter_count > MAX_LIGHTS {
            return Err(TOO_MANY_LIGHTS);
        }
        self.drop_emitters(&work.darkened, end);
        work.shining.iter().for_each(|shining| self.follow_emitters(frame, shining, meshes));
        self.follow_lamps(lights());
        for (target, branch) in self.tree.settle() {
            let index = (target & BRANCH_INDEX_MASK) as usize;
            match target >= BRANCH_TO_LAMP {
                true => self.lamp_branches[index] = branch,
                false => self.emitters.set(index, Emitter { branch, ..self.emitters[index] }),
            }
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

    /// Empties the places of instances that have gone or changed their mesh, and ends the table at `end`.
    fn drop_emitters(&mut self, darkened: &[Range<usize>], end: usize) {
        let gap = Emitter { branch: NONE, ..Default::default() };
        for index in darkened.iter().cloned().flatten() {
            if self.emitters[index].branch != NONE {
                self.tree.change(self.emitters[index].branch, LightBounds::EMPTY);
            }
            self.emitters.set(index, gap);
        }
        self.emitters.truncate(end);
        (self.emitters.len()..end).for_each(|index| self.emitters.set(index, gap));
    }

    fn follow_emitters(&mut self, frame: &Frame, shining: &Shining, meshes: &Meshes) {
        let instance = &frame.instances[shining.index];
        let mesh = &meshes[instance.mesh];
        let mut newcomers = Vec::new();
        // Only the tree's emitters need to be in place, and most of a figure with glowing eyes is not in it.
        let emitters = shining.emitters.clone().zip(&mesh.emitters);
        for (index, emitter) in emitters.filter(|(_, emitter)| shining.is_new || emitter.gives_light()) {
            let ((record, bounds), branch) = (emitter.place(&mesh.source, instance), self.emitters[index].branch);
            let branch =
                self.follow(branch, Bough { bounds, target: BRANCH_TO_EMITTER | index as u32 }, &mut newcomers);
            self.emitters.set(index, Emitter { branch, ..record });
        }
        self.tree.add(newcomers);
    }

    fn follow_lamps(&mut self, lights: impl Iterator<Item = Light>) {
        let lamps: Vec<_> = lamps::lamps(lights).collect();
        let (slots, emptied) = self.lamp_slots.assign(lamps.iter().map(|(lamp, _)| lamp.position));
        let gaps = emptied.into_iter().map(|slot| (slot, (Lamp::default(), LightBounds::EMPTY)));
        for (slot, (lamp, bounds)) in slots.into_iter().zip(lamps).chain(gaps) {
            self.lamps.set(slot, if bounds.is_dark() { Lamp::default() } else { lamp });
            self.lamp_branches.resize(self.lamps.len(), NONE);
            let (light, mut newcomer) = (Bough { bounds, target: BRANCH_TO_LAMP | slot as u32 }, Vec::new());
            self.lamp_branches[slot] = self.follow(self.lamp_branches[slot], light, &mut newcomer);
            self.tree.add(newcomer);
        }
    }

    /// Tells the tree what has become of the light on `branch`, and returns its branch for now. Dark lights have none.
    fn follow(&mut self, branch: u32, light: Bough, newcomers: &mut Vec<Bough>) -> u32 {
        match branch {
            NONE => newcomers.extend((!light.bounds.is_dark()).then_some(light)),
            _ => self.tree.change(branch, light.bounds),
        }
        if light.bounds.is_dark() { NONE } else { branch }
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
            has_light_tree: u32::from(!self.tree.is_empty()),
            ..Default::default()
        }
    }
}
