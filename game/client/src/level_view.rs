//! A level as the game shows it, with no game running.

use std::collections::BTreeMap;

use glam::Vec3;
use sconce_formats::{Level, space};
use sconce_scene::{Camera, Frame, Stage};
use sconce_shared::movement::STANDING_EYE_HEIGHT;
use sconce_shared::{Bodies, Start};

use crate::LevelContent;
use crate::scenery::{Moment, Scenery};

/// A place to look from and a way to look, in the game's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// The eye, in units.
    pub eye: Vec3,
    /// Degrees below the horizon.
    pub pitch: f32,
    /// Degrees left of +X.
    pub yaw: f32,
}

impl Viewpoint {
    /// A view from `eye`.
    pub fn new(eye: Vec3, pitch: f32, yaw: f32) -> Self {
        Self { eye, pitch, yaw }
    }

    /// What a lone player first sees of a level, if it has a start.
    pub fn at_start(level: &Level) -> Option<Self> {
        Start::best(level.entities.iter().filter_map(Start::of)).map(Self::standing_at)
    }

    /// What is seen from each `info_player_deathmatch`, in file order.
    pub fn at_spawns(level: &Level) -> Vec<Self> {
        let spawns = level.entities.iter().filter(|keys| keys.classname() == "info_player_deathmatch");
        spawns.filter_map(Start::of).map(Self::standing_at).collect()
    }

    /// The camera that a player has here.
    pub fn camera(self) -> Camera {
        Camera::new(space::point_to_renderer(self.eye), space::view_to_renderer(Vec3::new(self.pitch, self.yaw, 0.0)))
    }

    fn standing_at(start: Start) -> Self {
        Self::new(start.origin + Vec3::Z * STANDING_EYE_HEIGHT as f32, 0.0, start.yaw)
    }
}

/// A level on a stage, with its entities where they were built.
pub struct LevelView {
    scenery: Scenery,
    bodies: Bodies,
}

impl LevelView {
    /// Puts a level's content on a stage, and logs its warnings.
    pub fn new(content: LevelContent, stage: &mut dyn Stage) -> Self {
        content.summary().iter().for_each(|problem| tracing::warn!("{problem}"));
        let (mut scenery, bodies) = (Scenery::default(), content.bodies.iter().cloned().collect());
        scenery.show(content, stage);
        Self { scenery, bodies }
    }

    /// What `camera` sees, `seconds` after the level began. [`Viewpoint::camera`] gives a player's.
    pub fn frame(&self, camera: Camera, seconds: f64) -> Frame {
        self.scenery.frame(camera, seconds, &Moment { bodies: &self.bodies, ticks: 0.0, lights: &BTreeMap::new() })
    }

    /// Takes it off the stage that it was put on.
    pub fn remove_from(self, stage: &mut dyn Stage) {
        self.scenery.staged.remove_from(stage);
    }
}
