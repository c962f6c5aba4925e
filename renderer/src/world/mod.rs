//! What lives on the GPU between frames, and how each [`Frame`] updates it.
//!
//! Shaders reach all of it by address and index, unchecked. So this is where a caller's data is made safe: indices
//! are checked, numbers are made finite, and what dangles is replaced or left out.

mod alias_table;
mod atmosphere;
mod effects;
mod emitter_ranges;
mod emitters;
mod eye_medium;
mod fog;
mod instances;
mod lamp_slots;
mod lamps;
mod light_bounds;
mod light_split;
mod light_tree;
mod lights;
mod materials;
mod meshes;
mod packing;
mod placement;
mod skinning;
mod sky;
mod table;
mod textures;
mod view;

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use sconce_scene::{Change, Frame, Material, MaterialId, Mesh, MeshId, Texture, TextureId};

use self::atmosphere::Atmosphere;
use self::effects::Effects;
use self::eye_medium::EyeMedium;
use self::instances::Instances;
use self::lights::Lights;
use self::materials::{Features, Materials};
use self::meshes::Meshes;
use self::sky::Sky;
pub use self::textures::Textures;
use crate::gpu::{Accel, Commands, Graph, Staged};
use crate::{Result, shaders};

#[derive(Default)]
pub struct World {
    pending: Pending,
    textures: Textures,
    materials: Materials,
    meshes: Meshes,
    instances: Instances,
    lights: Lights,
    effects: Effects,
    sky: Sky,
    atmosphere: Atmosphere,
    eye_medium: EyeMedium,
    previous_view: Option<shaders::View>,
}

/// The latest value of each thing that has changed since the last frame. `None` removes it.
#[derive(Default)]
struct Pending {
    textures: BTreeMap<TextureId, Option<Texture>>,
    materials: BTreeMap<MaterialId, Option<Box<Material>>>,
    meshes: BTreeMap<MeshId, Option<Box<Mesh>>>,
}

/// The world as one frame has it, ready to trace.
pub struct Scene<'a> {
    constants: shaders::Scene,
    tlas: &'a Accel,
    pub textures: &'a Textures,
    /// Some material in the frame could show two things at once, as glass does.
    pub may_fork: bool,
}

/// What a ray-tracing pass binds. It lasts for one submission.
pub struct BoundScene<'a> {
    pub constants: Staged,
    pub has_effects: bool,
    pub tlas: &'a Accel,
    pub has_fog: bool,
}

impl World {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Texture(id, texture) => drop(self.pending.textures.insert(id, texture)),
            Change::Material(id, material) => drop(self.pending.materials.insert(id, material)),
            Change::Mesh(id, mesh) => drop(self.pending.meshes.insert(id, mesh)),
            _ => tracing::warn!("the renderer is older than the scene crate, and ignores a change"),
        }
    }

    /// Has the next frame make afresh what shaders have made and it would otherwise keep.
    pub fn forget_computed(&mut self) {
        self.atmosphere = Atmosphere::default();
    }

    /// Records the passes that bring the GPU's world up to `frame`: upload, skin, BLAS and TLAS.
    pub fn update(&mut self, graph: &mut Graph, frame: &Frame, size: UVec2) -> Result<Scene<'_>> {
        puffin::profile_function!();
        let Pending { textures, materials, meshes } = std::mem::take(&mut self.pending);
        let textures_changed = !textures.is_empty();
        self.textures.update(graph, textures)?;
        let traits_changed = self.materials.update(graph.commands, materials, textures_changed, &self.textures)?;
        let mut builds = self.meshes.update(graph.commands, meshes, traits_changed, &self.materials)?;

        let mut work = self.instances.update(graph.commands, &frame.instances, &self.meshes)?;
        builds.append(&mut work.builds);
        self.lights.update(graph.commands, frame, &work, &self.instances.emitter_ranges, &self.meshes)?;
        let sky = self.sky.update(graph.commands, &frame.sky, &self.textures)?;
        let effect_tree = self.effects.update(graph.commands, &frame.effects, &self.textures)?;
        graph.commands.end_pass("upload");

        skinning::skin(graph, &work.skins)?;
        self.instances.build(graph.commands, builds)?;
        self.meshes.measure_new(graph.commands)?;

        let view = view::of(&frame.camera, size);
        let wave_turns = frame.time_seconds / f64::from(shaders::WAVE_CLOCK_SECONDS);
        let Features { has_sky_windows, absorbs, may_fork } = self.instances.features();
        let mut constants = shaders::Scene {
            view,
            previous_view: self.previous_view.replace(view).unwrap_or(view),
            sky,
            effect_tree,
            atmosphere: self.atmosphere.update(graph, frame.sky.atmosphere.as_ref())?,
            fog: fog::pack(frame.fog.as_ref()),
            wave_clock: packing::within(wave_turns.rem_euclid(1.0) as f32, 0.0, 1.0),
            instances: self.instances.address(),
            materials: self.materials.address(),
            has_sky_windows: has_sky_windows.into(),
            ..self.lights.constants()
        };
        if absorbs {
            self.eye_medium.find(graph, &mut constants, self.instances.tlas())?;
        }
        Ok(Scene { constants, tlas: self.instances.tlas(), textures: &self.textures, may_fork })
    }
}

impl Scene<'_> {
    pub fn bind(&self, commands: &mut Commands) -> Result<BoundScene<'_>> {
        let has_fog = self.constants.fog.density > 0.0;
        let has_effects = self.constants.effect_tree.node_count > 0;
        Ok(BoundScene { constants: commands.stage(&[self.constants])?, has_effects, tlas: self.tlas, has_fog })
    }

    /// Whether the view is exactly the last frame's.
    pub fn is_still(&self) -> bool {
        bytemuck::bytes_of(&self.constants.view) == bytemuck::bytes_of(&self.constants.previous_view)
    }

    /// Half the width and height of the view, one metre ahead.
    pub fn half_extent(&self) -> Vec2 {
        self.constants.view.half_extent
    }
}
