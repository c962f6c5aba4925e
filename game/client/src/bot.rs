//! A player that needs nobody at the controls.

use std::time::Duration;

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::collision::Aabb;
use sconce_shared::{Angles, Button, Input};

use crate::Client;
use crate::visit::Visit;

/// How often it thinks again about where to go.
const PLAN_MILLISECONDS: std::ops::Range<u64> = 300..1200;
/// How many ways it tries then, and how far it looks along each.
const WAYS: usize = 6;
const LOOKING_UNITS: f64 = 512.0;
/// It turns from a wall that is this near.
const WALL_UNITS: f64 = 40.0;
/// How far off its aim may be, in degrees.
const WOBBLE_DEGREES: f64 = 3.0;

/// Runs, jumps and shoots at whom it sees, through a [`Client`]'s own controls. It knows only what that is told.
#[derive(Debug)]
pub struct Bot {
    random: fastrand::Rng,
    /// The way that it is going, and until when.
    yaw: f64,
    until: Duration,
    sidestep: Option<Button>,
    jumps: bool,
}

impl Bot {
    /// Bots with other seeds play otherwise.
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), yaw: 0.0, until: Duration::ZERO, sidestep: None, jumps: false }
    }

    /// Works the controls. Call it after each update.
    pub fn play(&mut self, client: &mut Client) {
        let (Some(visit), now) = (&client.visit, client.now) else { return };
        if now >= self.until || room(visit, self.yaw) < WALL_UNITS {
            let ways = [(); WAYS].map(|()| self.random.f64() * 360.0).map(|yaw| (yaw, room(visit, yaw)));
            self.yaw = ways.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.yaw, |(yaw, _)| yaw);
            self.sidestep = Some(if self.random.bool() { Button::MoveLeft } else { Button::MoveRight });
            (self.until, self.jumps) =
                (now + Duration::from_millis(self.random.u64(PLAN_MILLISECONDS)), self.random.u8(..4) == 0);
        }

        let prey = prey(visit);
        let [pitch, yaw] = prey.map_or([0.0, self.yaw], |way| {
            let exact = [-way.z.atan2(way.truncate().length()), way.y.atan2(way.x)];
            exact.map(|radians| radians.to_degrees() + (self.random.f64() * 2.0 - 1.0) * WOBBLE_DEGREES)
        });
        let sidestep = self.sidestep.filter(|_| prey.is_some());
        let buttons = [
            (Button::Forward, prey.is_none_or(|way| way.length() > LOOKING_UNITS / 2.0)),
            (Button::MoveLeft, sidestep == Some(Button::MoveLeft)),
            (Button::MoveRight, sidestep == Some(Button::MoveRight)),
            (Button::Jump, self.jumps && visit.pawn.on_ground()),
            (Button::Attack, prey.is_some()),
        ];
        client.controls.face(now, pitch, yaw);
        for (button, is_down) in buttons {
            client.controls.input(now, if is_down { Input::Press(button) } else { Input::Release(button) });
        }
    }
}

/// How far it could go that way, stairs aside.
fn room(visit: &Visit, yaw: f64) -> f64 {
    let (from, way) = (visit.pawn.origin(), Angles::from_degrees(0.0, yaw).gaze());
    let chest = Aabb { min: DVec3::new(-12.0, -12.0, -4.0), max: DVec3::new(12.0, 12.0, 4.0) };
    visit.solids.sweep(chest, from, from + way * LOOKING_UNITS, Contents::BLOCKS_PLAYERS).fraction * LOOKING_UNITS
}

/// From its eye to the nearest player in plain sight who is not in its team.
fn prey(visit: &Visit) -> Option<DVec3> {
    let (eye, others) = (visit.pawn.eye(), visit.crowd.others.iter());
    let rivals =
        others.filter(|(id, other)| !other.figure.pawn.is_dead() && !visit.society.are_mates([visit.actor, **id]));
    let mut ways: Vec<_> = rivals.map(|(_, other)| other.figure.bounds().center() - eye).collect();
    ways.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let is_clear = |way: &DVec3| {
        visit.solids.sweep(Aabb::cube(0.0), eye, eye + *way, Contents::SOLID | Contents::WINDOW).normal.is_none()
    };
    ways.into_iter().take(WAYS).find(is_clear)
}
