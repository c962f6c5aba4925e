//! The only way that the autopilot acts: keys and the mouse.

use glam::{DVec2, DVec3};
use sconce_game_tests::Match;
use sconce_shared::{Button, Buttons, ClientGame, Input, Preferences};

/// At a sensitivity of 1.
const DEGREES_PER_COUNT: f64 = 0.022;
const MOVING_KEYS: [Button; 4] = [Button::Forward, Button::Back, Button::MoveLeft, Button::MoveRight];
/// A key is held if it is within 67.5 degrees of the way to go.
const KEY_SHARE: f64 = 0.383;

/// What to do in one tick.
#[derive(Clone, Copy, Default)]
pub struct Gesture {
    /// Which way to look, and to go. Either may be zero.
    pub gaze: DVec3,
    pub way: DVec2,
    pub buttons: Buttons,
}

impl Gesture {
    pub fn looking(gaze: DVec3) -> Self {
        Self { gaze, ..Self::default() }
    }

    pub fn holding(self, button: Button) -> Self {
        Self { buttons: self.buttons.with(button), ..self }
    }

    /// Gives the first player's client its input, and lets the tick pass.
    pub fn make(mut self, game: &mut Match) {
        let (now, player) = (game.now(), game.player(0));
        let angles = player.pawn().angles();
        let gaze = self.gaze.normalize_or(angles.gaze());
        let (pitch, yaw) = (-gaze.z.asin().to_degrees(), gaze.y.atan2(gaze.x).to_degrees());
        let turn =
            DVec2::new((angles.yaw_degrees() - yaw + 180.0).rem_euclid(360.0) - 180.0, pitch - angles.pitch_degrees());
        let counts = turn / DEGREES_PER_COUNT / f64::from(Preferences::default().sensitivity);
        player.client.input(now, Input::Look(counts.as_vec2()));

        let ahead = gaze.truncate().normalize_or_zero();
        for (key, direction) in MOVING_KEYS.into_iter().zip([ahead, -ahead, ahead.perp(), -ahead.perp()]) {
            if direction.dot(self.way.normalize_or_zero()) > KEY_SHARE {
                self = self.holding(key);
            }
        }
        for key in [&MOVING_KEYS[..], &[Button::Jump, Button::Use, Button::Attack], &Button::WEAPONS].concat() {
            player.client.input(now, if self.buttons.contains(key) { Input::Press(key) } else { Input::Release(key) });
        }
        game.run_ticks(1);
    }
}
