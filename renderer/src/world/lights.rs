//! Keeps the tables of emitters, lamps and suns, and the light tree over them, in step with the frame.
//!
//! Only the lights that came, changed or went are touched, and the others keep their indices. The tables may therefore
//! have gaps, which hold lights that give nothing.

use std::collections::BTreeMap;
use std::ops::Range;

use sconce_scene::{Frame, Light};

use super::instances::{Key, Placed};
use super::lamp_slots::LampSlots;
use super::light_bounds::LightBounds;
use super::light_tree::{Bough, LightTree};
use super::meshes::{Meshes, Revision};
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
    /// The instances whose emitters are in the table, and where.
    sources: BTreeMap<Key, Source>,
    frame_count: u64,
    emitters: Table<Emitter>,
    lamps: Table<Lamp>,
    lamp_slots: LampSlots,
    lamp_branches: Vec<u32>,
    suns: Table<Sun>,
    sun_irradiance: f32,
    tree: LightTree,
}

struct Source {
    emitters: Range<usize>,
    revision: Revision,
    last_seen: u64,
}

impl Lights {
    pub fn update(&mut self, commands: &mut Commands, frame: &Frame, placed: &[Placed], meshes: &Meshes) -> Result<()> {
        puffin::profile_function!();
        let emitting = placed.iter().filter(|placed| !placed.emitters.is_empty());
        let lights = || frame.lights.iter().copied().chain(effects::lights(&frame.effects));
        if lights().count() + emitting.clone().map(|placed| placed.emitters.len()).sum::<usize>() > MAX_LIGHTS {
            return Err(TOO_MANY_LIGHTS);
        }
        self.drop_emitters(emitting.clone(), meshes);
        emitting.for_each(|placed| self.follow_emitters(frame, placed, meshes));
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

    /// Empties the places of instances that have gone or changed their mesh, and fits the table to the rest.
    fn drop_emitters<'a>(&mut self, emitting: impl Iterator<Item = &'a Placed>, meshes: &Meshes) {
        self.frame_count += 1;
        let (gap, mut end) = (Emitter { branch: NONE, ..Default::default() }, 0);
        for placed in emitting {
            end = end.max(placed.emitters.end);
            if let Some(source) = self.sources.get_mut(&placed.key)
                && (&source.emitters, source.revision) == (&placed.emitters, meshes[placed.mesh].light_revision)
            {
                source.last_seen = self.frame_count;
            }
        }
        let gone = self.sources.extract_if(.., |_, source| source.last_seen != self.frame_count);
        for index in gone.flat_map(|(_, source)| source.emitters) {
            if self.emitters[index].branch != NONE {
                self.tree.change(self.emitters[index].branch, LightBounds::EMPTY);
            }
            self.emitters.set(index, gap);
        }
        self.emitters.truncate(end);
        (self.emitters.len()..end).for_each(|index| self.emitters.set(index, gap));
    }

    fn follow_emitters(&mut self, frame: &Frame, placed: &Placed, meshes: &Meshes) {
        let (instance, mesh) = (&frame.instances[placed.index], &meshes[placed.mesh]);
        let source =
            Source { emitters: placed.emitters.clone(), revision: mesh.light_revision, last_seen: self.frame_count };
        let is_new = self.sources.insert(placed.key, source).is_none();
        if !is_new && !placed.moved {
            return;
        }
        let mut newcomers = Vec::new();
        // Only the tree's emitters need to be in place, and most of a figure with glowing eyes is not in it.
        let emitters = placed.emitters.clone().zip(&mesh.emitters);
        for (index, emitter) in emitters.filter(|(_, emitter)| is_new || emitter.gives_light()) {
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
