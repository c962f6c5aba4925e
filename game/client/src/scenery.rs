//! A level and its entities' bodies, at any moment.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use sconce_formats::{Look, space};
use sconce_scene::{Camera, Frame, Instance, InstanceId, Light, MeshId, Playback, Sky, Stage, StagedModel};
use sconce_shared::{Bodies, Body, BodyId, Pose, Shape};

use crate::LevelContent;
use crate::models::ModelName;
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
    /// The world, and then the entities.
    figures: Vec<Figure>,
}

struct Reel {
    meshes: Vec<Option<MeshId>>,
    frames_per_second: f64,
}

struct Figure {
    /// `None` for the world.
    body: Option<BodyId>,
    scale: f32,
    shows: Shows,
}

/// How the game has a level.
pub(crate) struct Moment<'a> {
    pub bodies: &'a Bodies,
    /// When to show them at.
    pub ticks: f64,
    /// By entity, the brightness of the lights that have been switched.
    pub lights: &'a BTreeMap<u32, f32>,
}

enum Shows {
    Brushes(usize),
    /// With the index of its clip.
    Model(ModelName, usize),
}

impl Scenery {
    /// Shows `content` in place of whatever it showed.
    pub fn show(&mut self, content: LevelContent, stage: &mut dyn Stage) {
        puffin::profile_function!();
        let (LevelContent { mut look, bodies, models, gives_light, .. }, staged) = (content, &mut self.staged);
        staged.replace(look.textures.split_off(0), look.materials.split_off(0), models, stage);
        let mut reel = |meshes: Vec<_>, frames_per_second: f32| Reel {
            meshes: meshes.into_iter().map(|mesh| staged.add_mesh(mesh, stage)).collect(),
            frames_per_second: frames_per_second.into(),
        };
        self.reels = look.meshes.drain(..).map(|mesh| vec![reel(vec![mesh], 0.0)]).collect();
        for flipbook in look.flipbooks.drain(..) {
            self.reels[flipbook.model].push(reel(flipbook.meshes, flipbook.frames_per_second));
        }

        let world = Figure { body: None, scale: 1.0, shows: Shows::Brushes(0) };
        self.figures =
            [world].into_iter().chain(bodies.iter().filter_map(|(id, body)| Figure::of(*id, body, staged))).collect();
        self.sky = look.sky.map_texture(|index| staged.texture(index));
        if !gives_light {
            look.least_light = WORK_LIGHT;
        }
        self.look = look;
    }

    /// What `camera` sees, `seconds` after the level began.
    pub fn frame(&self, camera: Camera, seconds: f64, moment: &Moment) -> Frame {
        puffin::profile_function!();
        let mut frame = Frame::new(camera.with_exposure(camera.exposure.brighter(self.look.exposure_stops)));
        (frame.time_seconds, frame.fog) = (seconds, self.look.fog);
        (frame.lights, frame.sky) = (self.lights(camera, seconds, moment), self.sky(seconds));
        for (number, figure @ Figure { shows, .. }) in (0u64..).zip(&self.figures) {
            let Some(place) = &figure.place(moment) else { continue };
            // The low half numbers the meshes within one model.
            let first_id = number << 32;
            match shows {
                Shows::Brushes(model) => {
                    let reels = (first_id..).zip(self.reels.get(*model).into_iter().flatten());
                    let instance =
                        |(id, reel): (u64, &Reel)| Some(Instance::new(InstanceId(id), reel.at(seconds)?, *place));
                    frame.instances.extend(reels.filter_map(instance));
                }
                Shows::Model(name, clip) => {
                    let posed = self.model(name).map(|model| model.pose(Playback::looped(*clip, seconds)));
                    posed.inspect(|posed| posed.append_to(&mut frame, *place, InstanceId(first_id)));
                }
            }
        }
        frame
    }

    pub fn model(&self, name: &ModelName) -> Option<&StagedModel> {
        self.staged.model(name).map(|(_, model)| model)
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

impl Figure {
    fn of(id: BodyId, body: &Body, staged: &Staged) -> Option<Self> {
        let (scale, shows) = match &body.shape {
            Shape::Brushes { model, .. } => (1.0, Shows::Brushes(*model)),
            Shape::Model { scale, animation, .. } => {
                let name = ModelName::of(body)?;
                let clip = staged.model(&name)?.0.model.clip_named(animation).filter(|_| !animation.is_empty());
                (*scale, Shows::Model(name, clip.unwrap_or_default()))
            }
            _ => return None,
        };
        Some(Self { body: Some(id), scale, shows })
    }

    /// `None` while it is not there.
    fn place(&self, &Moment { bodies, ticks, .. }: &Moment) -> Option<Affine3A> {
        let Some(id) = self.body else { return Some(Affine3A::IDENTITY) };
        let Pose { origin, rotation } = bodies.pose(bodies.get(id, ticks).filter(|body| body.is_present)?, ticks);
        let rotation =
            Quat::from_vec4(space::direction_to_renderer(rotation.xyz().as_vec3()).extend(rotation.w as f32));
        let origin = space::point_to_renderer(origin.as_vec3());
        Some(Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), rotation, origin))
    }
}
