//! The legs of a route that are not walked.

use glam::{DVec2, DVec3};

use super::walk::CREEPING_SPEED;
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

impl Navigator {
    /// Whether a leap is over, well or badly. If it has ended in the wrong place, the walk that follows finds that out.
    pub(super) fn has_leapt(&self, scene: Scene, next: Waypoint) -> bool {
        let is_level = (next.at.z - scene.origin.z).abs() < LEVEL_UNITS;
        let has_landed = self.has_flown && scene.is_settled();
        match next.way {
            Way::Drop(out) | Way::Creep(out) => has_landed || (is_level && scene.towards(next.at).dot(out) <= 0.0),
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
            Way::Creep(_) if !scene.is_settled() => correction(scene, next.at).map_or(scene.wait(), going),
            Way::Creep(out) if scene.pawn.velocity().length() > CREEPING_SPEED => looking(out.extend(0.0)),
            Way::Drop(out) if !scene.is_settled() => looking(out.extend(0.0)),
            Way::Jump(_) | Way::Ladder(_) if scene.origin.z > next.at.z => {
                correction(scene, next.at).map_or(scene.wait(), going)
            }
            Way::Jump(way) if scene.is_settled() => going(way).holding(Button::Jump),
            Way::Drop(way) | Way::Creep(way) | Way::Jump(way) | Way::Ladder(way) => going(way),
            Way::Lift(_) if scene.towards(next.at).length() > DECK_UNITS => going(scene.towards(next.at)),
            Way::Flight => correction(scene, next.at).map_or(scene.wait(), going),
            _ => scene.wait(),
        }
    }
}

/// Which way to push in the air, to come down on a point.
fn correction(scene: Scene, landing: DVec3) -> Option<DVec2> {
    let (velocity, height) = (scene.pawn.velocity(), scene.origin.z - landing.z);
    let seconds = (velocity.z + (velocity.z * velocity.z + 2.0 * GRAVITY * height).max(0.0).sqrt()) / GRAVITY;
    let lack = scene.towards(landing) / seconds.max(MIN_FLIGHT_SECONDS) - velocity.truncate();
    (lack.length() > FLIGHT_SLACK_SPEED).then_some(lack)
}
