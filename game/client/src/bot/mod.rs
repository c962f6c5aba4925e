//! A player that needs nobody at the controls.

mod aim;
mod atlas;
mod errand;
mod fight;
mod wants;

use std::sync::Arc;

use glam::{DVec2, DVec3};
use sconce_shared::movement::wished_way;
use sconce_shared::navigation::{NavMesh, Navigator};
use sconce_shared::{Button, Buttons, Input, LevelId, Tick};

use crate::Client;
use crate::visit::Visit;
use aim::Look;
use errand::Errands;
use fight::Fight;

/// All that it works, beside the keys for the weapons.
const BUTTONS: [Button; 6] =
    [Button::Forward, Button::Back, Button::MoveLeft, Button::MoveRight, Button::Jump, Button::Attack];
/// A key is held if it is within 67.5 degrees of the way to go, so the eight ways that keys give are shared evenly.
const KEY_SHARE: f64 = 0.383;

/// Finds its way to items, rivals and friends, and fights, through a [`Client`]'s own controls. It knows only what that
/// is told.
#[derive(Debug)]
pub struct Bot {
    random: fastrand::Rng,
    mind: Option<Mind>,
}

/// What it has in mind in one level.
#[derive(Debug)]
struct Mind {
    level: LevelId,
    mesh: Arc<NavMesh>,
    /// It thinks once a tick, however often it is asked to play.
    thought_at: Option<Tick>,
    navigator: Navigator,
    errands: Errands,
    fight: Fight,
}

/// What it means to do in a tick.
#[derive(Default)]
struct Intent {
    /// Which way to look, and to go. Either may be zero.
    gaze: DVec3,
    way: DVec2,
    /// But for those that move it along.
    buttons: Buttons,
}

impl Bot {
    /// Bots with other seeds play otherwise.
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), mind: None }
    }

    /// Works the controls. Call it after each update.
    pub fn play(&mut self, client: &mut Client) {
        client.controls.is_automatic = true;
        let (Some(visit), now) = (&client.visit, client.now) else { return };
        if self.mind.as_ref().is_none_or(|mind| mind.level != visit.id) {
            self.mind = Some(Mind::new(visit.id, atlas::mesh_of(&visit.level)));
        }
        let Some(mind) = self.mind.as_mut().filter(|mind| mind.thought_at != Some(visit.tick())) else { return };
        let (pitch, yaw) = client.controls.look();
        let Intent { gaze, way, mut buttons } = mind.think(visit, Look { pitch, yaw }, &mut self.random);

        let look = Look { pitch, yaw }.turned_towards(gaze);
        let (ahead, way) = (look.heading(), way.normalize_or_zero());
        for (button, direction) in BUTTONS.into_iter().zip([ahead, -ahead, ahead.perp(), -ahead.perp()]) {
            if direction.dot(way) > KEY_SHARE {
                buttons = buttons.with(button);
            }
        }
        client.controls.face(now, look.pitch, look.yaw);
        for button in BUTTONS.into_iter().chain(Button::WEAPONS) {
            let input = if buttons.contains(button) { Input::Press(button) } else { Input::Release(button) };
            client.controls.input(now, input);
        }
    }
}

impl Mind {
    fn new(level: LevelId, mesh: Arc<NavMesh>) -> Self {
        let (navigator, errands, fight) = Default::default();
        Self { level, mesh, thought_at: None, navigator, errands, fight }
    }

    fn think(&mut self, visit: &Visit, look: Look, random: &mut fastrand::Rng) -> Intent {
        if visit.pawn.is_dead() || visit.pawn.is_flying() || visit.society.terms.outcome.is_some() {
            *self = Self::new(self.level, Arc::clone(&self.mesh));
            return Intent::default();
        }
        self.thought_at = Some(visit.tick());
        let foe = self.fight.watch(visit, look);
        let goal = self.errands.goal(visit, &self.mesh, self.fight.quarry(visit), random);
        let command = goal.and_then(|goal| self.navigator.steer(&self.mesh, &visit.solids, &visit.pawn, goal));
        let mut intent = Intent::default();
        match command {
            Some(command) => {
                (intent.gaze, intent.way) = (command.angles.gaze(), wished_way(&command).truncate());
                intent.buttons = command.held.without(Button::Forward);
            }
            None => self.errands.fail(visit),
        }
        if let Some(foe) = foe.filter(|_| !self.navigator.is_committed()) {
            let stands = self.fight.attack(visit, &foe, look, &mut intent, random);
            if stands && !self.errands.is_urgent(visit) {
                intent.way = self.fight.footwork(visit, &self.mesh, &foe, random);
                intent.buttons = intent.buttons.without(Button::Jump);
                self.navigator = Navigator::default();
            }
        }
        intent
    }
}
