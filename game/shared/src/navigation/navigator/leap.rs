//! The legs of a route that are not walked.

use glam::{DVec2, DVec3};

use super::{Navigator, Scene, going, looking};
use crate::movement::GRAVITY;
use crate::navigation::link::{Way, Waypoint};
use crate::{Button, Command};

/// A leap ends within this of its height.
const LEVEL_UNITS: f64 = 6.0;
/// A rider keeps within this of the middle of a lift.
const DECK_UNITS: f64 = 8.0;
/// A flight is left alone while its speed is this near to what would land it on the spot.
const FLIGHT_SLACK_SPEED: f64 = 16.0;
/// At the very end of one, no speed would do, and the way to push would swing about.
const MIN_FLIGHT_SECONDS: f64 = 0.1;
/// How much floor it wants beyond where it comes down.
const LANDING_UNITS: f64 = 24.0;
/// At this speed or less it pushes on, which adds up to 75.
const CREEPING_SPEED: f64 = 20.0;

impl Navigator {
    /// Whether a leap is over, well or badly. If it has ended in the wrong place, the walk that follows finds that out.
    pub(super) fn has_leapt(&self, scene: Scene, next: Waypoint) -> bool {
        let is_level = (next.at.z - scene.origin.z).abs() < LEVEL_UNITS;
        let has_landed = self.has_flown && scene.is_settled();
        match next.way {
            Way::Drop(out) => has_landed || (is_level && scene.towards(next.at).dot(out) <= 0.0),
            Way::Jump(_) | Way::Ladder(_) => {
                scene.pawn.on_ground() && (scene.origin.z > next.at.z - LEVEL_UNITS || self.has_flown)
            }
            Way::Lift(_) => is_level,
            Way::Flight => has_landed && !scene.is_in_field(),
            Way::Teleport => scene.towards(next.at).length() < DECK_UNITS,
            Way::Walk | Way::Detour => false,
        }
    }

    pub(super) fn leap(&mut self, scene: Scene, next: Waypoint) -> Command {
        self.has_flown |= !scene.is_settled() || scene.is_in_field();
        match next.way {
            Way::Drop(out) => step_off(scene, next.at, out),
            Way::Jump(_) | Way::Ladder(_) if scene.origin.z > next.at.z => {
                correction(scene, next.at).map_or(scene.wait(), going)
            }
            Way::Jump(way) if scene.is_settled() => going(way).holding(Button::Jump),
            Way::Jump(way) | Way::Ladder(way) => going(way),
            Way::Lift(_) if scene.towards(next.at).length() > DECK_UNITS => going(scene.towards(next.at)),
            Way::Flight => correction(scene, next.at).map_or(scene.wait(), going),
            _ => scene.wait(),
        }
    }
}

/// Runs off a ledge if there is room to land beyond the foot. If not, it creeps off, and keeps to the wall as it falls.
fn step_off(scene: Scene, foot: DVec3, out: DVec2) -> Command {
    let (velocity, coasting) = (scene.pawn.velocity().truncate(), looking(out.extend(0.0)));
    let overshoot = velocity * seconds_to(scene, foot) - scene.towards(foot);
    let has_room = scene.mesh.is_open(foot, overshoot + out * LANDING_UNITS);
    match (scene.is_settled(), has_room) {
        (true, true) => going(out),
        (true, false) if velocity.length() < CREEPING_SPEED => going(out),
        (false, false) => correction(scene, foot).map_or(coasting, going),
        _ => coasting,
    }
}

/// Until a fall comes down to the height of a point.
fn seconds_to(scene: Scene, landing: DVec3) -> f64 {
    let (rising, height) = (scene.pawn.velocity().z, scene.origin.z - landing.z);
    (rising + (rising * rising + 2.0 * GRAVITY * height).max(0.0).sqrt()) / GRAVITY
}

/// Which way to push in the air, to come down on a point.
fn correction(scene: Scene, landing: DVec3) -> Option<DVec2> {
    let lack =
        scene.towards(landing) / seconds_to(scene, landing).max(MIN_FLIGHT_SECONDS) - scene.pawn.velocity().truncate();
    (lack.length() > FLIGHT_SLACK_SPEED).then_some(lack)
}
