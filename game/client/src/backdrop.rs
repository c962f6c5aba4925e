//! A level as the scenery behind the main menu.

use std::f64::consts::TAU;

use glam::Quat;
use sconce_scene::{Frame, Visibility};

use crate::Viewpoint;
use crate::visit::Visit;

/// The class with which a level says where it looks best from.
const CAMERA_CLASS: &str = "info_player_intermission";
/// The view drifts this far to each side, and takes this long to come back.
const DRIFT_DEGREES: f64 = 3.0;
const DRIFT_SECONDS: f64 = 48.0;

/// Takes the player out of the picture, and looks from the level's own camera if it has one.
pub(crate) fn compose(frame: &mut Frame, visit: &Visit) {
    frame.instances.retain(|instance| instance.visibility == Visibility::Everywhere);
    if let Some(keys) = visit.level.entities.iter().find(|keys| keys.classname() == CAMERA_CLASS) {
        let camera = Viewpoint::new(keys.origin(), keys.angles().x, keys.angles().y).camera();
        (frame.camera.position, frame.camera.rotation) = (camera.position, camera.rotation);
    }
    let drift_degrees = DRIFT_DEGREES * (TAU * visit.seconds() / DRIFT_SECONDS).sin();
    frame.camera.rotation = Quat::from_rotation_y(drift_degrees.to_radians() as f32) * frame.camera.rotation;
}
