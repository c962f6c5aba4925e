//! A level and its entities' bodies, at any moment.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use sconce_formats::{Files, Library, Look, space};
use sconce_scene::{Camera, Frame, Instance, InstanceId, Light, MeshId, Playback, Sky, Stage, StagedModel};
use sconce_shared::{Bodies, Body, BodyId, Pose, Shape};

use crate::LevelContent;
use crate::cast::Cast;
use crate::effects::laser;
use crate::models::{ModelName, Models};
use crate::staged::Staged;

/// The irradiance by which a level with no light is seen.
const WORK_LIGHT: Vec3 = Vec3::splat(2.0);
/// A light at the eye reaches all that is seen, and casts no shadow that shows. It is this far ahead, in metres, so as
/// to be clear of the player's head, and it is as good as even out to the second distance.
const EYE_LIGHT_METRES: (f32, f32) = (0.3, 100.0);

#[derive(Default)]
pub(crate) struct Scenery {
    pub staged: Staged,
    /// What is left of it once its meshes, materials and textures are on the stage.
    look: Look,
    sky: Sky,
    /// For each brush model, its meshes that take turns. One that stands still takes turns with none.
    reels: Vec<Vec<Reel>>,
    models: Models,
    cast: Cast,
}

struct Reel {
    meshes: Vec<Option<MeshId>>,
    frames_per_second: f64,
}

/// How the game has a level.
pub(crate) struct Moment<'a> {
    pub bodies: &'a Bodies,
    /// When to show them at.
    pub ticks: f64,
    /// By entity, the brightness of the lights that have been switched.
    pub lights: &'a BTreeMap<u32, f32>,
}

impl Scenery {
    /// Shows `content` in place of whatever it showed.
    pub fn show(&mut self, content: LevelContent, stage: &mut dyn Stage) {
        puffin::profile_function!();
        let (LevelContent { mut look, models, cast, gives_light, .. }, staged) = (content, &mut self.staged);
        staged.replace(look.textures.split_off(0), look.materials.split_off(0), &models.loaded, stage);
        let mut reel = |meshes: Vec<_>, frames_per_second: f32| Reel {
            meshes: meshes.into_iter().map(|mesh| staged.add_mesh(mesh, stage)).collect(),
            frames_per_second: frames_per_second.into(),
        };
        self.reels = look.meshes.drain(..).map(|mesh| vec![reel(vec![mesh], 0.0)]).collect();
        for flipbook in look.flipbooks.drain(..) {
            self.reels[flipbook.model].push(reel(flipbook.meshes, flipbook.frames_per_second));
        }

        self.sky = look.sky.map_texture(|index| staged.texture(index));
        if !gives_light {
            look.least_light = WORK_LIGHT;
        }
        (self.look, self.models, self.cast) = (look, models, cast);
    }

    /// Loads the models that bodies have newly asked for, and returns what is wrong with the bodies, if they changed.
    pub fn recast(
        &mut self,
        moment: &Moment,
        library: &Library,
        files: &dyn Files,
        stage: &mut dyn Stage,
    ) -> Vec<String> {
        let bodies = || moment.bodies.at(moment.ticks);
        if self.cast.suits(bodies()) {
            return Vec::new();
        }
        puffin::profile_function!();
        let mut warnings = self.add_models(bodies().filter_map(|(_, body)| ModelName::of(body)), library, files, stage);
        self.cast = Cast::new(bodies(), &self.models, &mut warnings);
        warnings
    }

    /// Loads those of some models that are new, and returns what is wrong with them.
    pub fn add_models(
        &mut self,
        names: impl Iterator<Item = ModelName>,
        library: &Library,
        files: &dyn Files,
        stage: &mut dyn Stage,
    ) -> Vec<String> {
        let (known, warnings) = (self.models.loaded.len(), self.models.load(names, library, files));
        if self.models.loaded.len() > known {
            self.staged.add_models(&self.models.loaded, stage);
        }
        warnings
    }

    /// What `camera` sees, `seconds` after the level began.
    pub fn frame(&self, camera: Camera, seconds: f64, moment: &Moment) -> Frame {
        puffin::profile_function!();
        let mut frame = Frame::new(camera.with_exposure(camera.exposure.brighter(self.look.exposure_stops)));
        (frame.time_seconds, frame.fog) = (seconds, self.look.fog);
        (frame.lights, frame.sky) = (self.lights(camera, seconds, moment), self.sky(seconds));
        self.append_brushes(&mut frame, 0, Affine3A::IDENTITY, 0);
        for (id, body) in moment.bodies.at(moment.ticks).filter(|(_, body)| body.is_present) {
            self.append_body(&mut frame, id, body, moment.bodies.pose(body, moment.ticks));
        }
        frame
    }

    pub fn model(&self, name: &ModelName) -> Option<&StagedModel> {
        self.staged.model(name)
    }

    fn append_body(&self, frame: &mut Frame, id: BodyId, body: &Body, pose: Pose) {
        // The world comes first, and the low half numbers the meshes within one model.
        let first_id = (u64::from(id.0) + 1) << 32;
        match body.shape {
            Shape::Brushes { model } => self.append_brushes(frame, model, world_from_body(pose, 1.0), first_id),
            Shape::Model { scale, .. } => {
                let Some((role, model)) = self.cast.role(id).and_then(|it| Some((it, self.model(&it.model)?))) else {
                    return;
                };
                let posed = model.pose(Playback::looped(role.clip, frame.time_seconds));
                posed.append_to(frame, world_from_body(pose, scale), InstanceId(first_id));
            }
            Shape::Beam { to, width, color, ref bends } => {
                laser::append_to(frame, &[&[pose.origin.as_vec3()], &bends[..], &[to]].concat(), width, color);
            }
            _ => {}
        }
    }

    fn append_brushes(&self, frame: &mut Frame, model: usize, place: Affine3A, first_id: u64) {
        let (reels, seconds) = ((first_id..).zip(self.reels.get(model).into_iter().flatten()), frame.time_seconds);
        let instance = |(id, reel): (u64, &Reel)| Some(Instance::new(InstanceId(id), reel.at(seconds)?, place));
        frame.instances.extend(reels.filter_map(instance));
    }

    fn lights(&self, camera: Camera, seconds: f64, moment: &Moment) -> Vec<Light> {
        let mut lights = self.look.lights.clone();
        self.look.flickers.iter().for_each(|flicker| lights[flicker.light].intensity *= flicker.style.at(seconds));
        for switch in &self.look.switches {
            let brightness = moment.lights.get(&(switch.entity as u32));
            lights[switch.light].intensity *= brightness.copied().unwrap_or(switch.starts_on.into());
        }
        if self.look.least_light != Vec3::ZERO {
            let (ahead, core) = EYE_LIGHT_METRES;
            let place = camera.position + camera.rotation * Vec3::NEG_Z * ahead;
            lights.push(Light::point(place, self.look.least_light * core * core).with_core(core));
        }
        lights
    }

    fn sky(&self, seconds: f64) -> Sky {
        let (mut sky, (axis, radians_per_second)) = (self.sky, self.look.sky_spin.normalize_and_length());
        if radians_per_second > 0.0 {
            let angle = (f64::from(radians_per_second) * seconds) % TAU;
            sky.rotation = Quat::from_axis_angle(axis, angle as f32) * sky.rotation;
        }
        sky
    }
}

impl Reel {
    fn at(&self, seconds: f64) -> Option<MeshId> {
        self.meshes[(seconds * self.frames_per_second) as usize % self.meshes.len()]
    }
}

fn world_from_body(Pose { origin, rotation }: Pose, scale: f32) -> Affine3A {
    let rotation = Quat::from_vec4(space::direction_to_renderer(rotation.xyz().as_vec3()).extend(rotation.w as f32));
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, space::point_to_renderer(origin.as_vec3()))
}
