//! A view that has left the player, for taking photographs. It goes by the wall's clock.

use std::time::Duration;

use glam::DVec3;
use sconce_formats::{Contents, space};
use sconce_scene::{Frame, Visibility};
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::{Angles, Button, Input, Preferences};

use crate::Viewpoint;
use crate::controls::Controls;

/// It sets off slowly, to place a picture by the inch, and is at its fastest after so long.
const UNITS_PER_SECOND: [f64; 2] = [40.0, 320.0];
const SECONDS_TO_FULL_SPEED: f64 = 1.5;
/// Nearer to the player's eye than this, it would be inside their head.
const CLEAR_OF_BODY_UNITS: f64 = 24.0;
const ROOM: Aabb = Aabb::cube(2.0);

pub(crate) struct FreeView {
    pub eye: DVec3,
    /// Its own, so that the player's aim stays as it was.
    pub controls: Controls,
    /// It has jumped since it was last drawn.
    pub is_cut: bool,
    flown_until: Duration,
    seconds_under_way: f64,
}

impl FreeView {
    pub fn new(from: Viewpoint, preferences: &Preferences, now: Duration) -> Self {
        let mut controls = Controls::default();
        controls.preferences = preferences.clone();
        controls.face(now, from.pitch.into(), from.yaw.into());
        Self { eye: from.eye.as_dvec3(), controls, is_cut: false, flown_until: now, seconds_under_way: 0.0 }
    }

    pub fn input(&mut self, at: Duration, input: Input, solids: &Solids) {
        self.fly_until(at, solids);
        self.controls.input(self.flown_until, input);
    }

    pub fn fly_until(&mut self, now: Duration, solids: &Solids) {
        let seconds = now.saturating_sub(self.flown_until).as_secs_f64();
        self.flown_until = self.flown_until.max(now);
        let ((command, _), (pitch, yaw)) = (self.controls.command(self.flown_until), self.controls.look());
        let (effort, is_held) = (command.effort(), |button| f64::from(command.held.contains(button)));
        let way = Angles::from_degrees(pitch, yaw).gaze() * effort.y
            + Angles::from_degrees(0.0, yaw - 90.0).gaze() * effort.x
            + DVec3::Z * (is_held(Button::Jump) - is_held(Button::Crouch));

        let ([slowest, fastest], midway) = (UNITS_PER_SECOND, self.seconds_under_way + seconds / 2.0);
        let speed = slowest + (fastest - slowest) * (midway / SECONDS_TO_FULL_SPEED).min(1.0);
        // An axis at a time, so that it slides along a wall. One that was put inside a wall can fly out.
        for step in DVec3::AXES.map(|axis| axis * way.clamp_length_max(1.0) * speed * seconds) {
            let sweep = solids.sweep(ROOM, self.eye, self.eye + step, Contents::SOLID);
            self.eye = if sweep.normal.is_some() { sweep.end } else { self.eye + step };
        }
        self.seconds_under_way = if way == DVec3::ZERO { 0.0 } else { self.seconds_under_way + seconds };
    }

    pub fn viewpoint(&self) -> Viewpoint {
        let (pitch, yaw) = self.controls.look();
        Viewpoint::new(self.eye.as_vec3(), pitch as f32, yaw as f32)
    }

    /// Turns what the player sees into what is seen of them from here.
    pub fn compose(&mut self, frame: &mut Frame) {
        let camera = self.viewpoint().camera();
        let metres_away = camera.position.distance(frame.camera.position);
        let is_clear = f64::from(metres_away * space::UNITS_PER_METRE) > CLEAR_OF_BODY_UNITS;
        let keeps = |visibility: &mut Visibility| {
            if is_clear && *visibility == Visibility::Body {
                *visibility = Visibility::Everywhere;
            }
            *visibility != Visibility::Held
        };
        frame.instances.retain_mut(|instance| keeps(&mut instance.visibility));
        frame.effects.retain_mut(|effect| keeps(&mut effect.visibility));
        (frame.camera.position, frame.camera.rotation) = (camera.position, camera.rotation);
        frame.camera.cut |= std::mem::take(&mut self.is_cut);
    }
}
