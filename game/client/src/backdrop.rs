//! A level as the scenery behind the main menu.

use std::f64::consts::TAU;

use glam::{DVec3, Quat};
use sconce_formats::{Contents, space};
use sconce_scene::{Fov, Frame, Light, LightKind, Visibility};
use sconce_shared::collision::Aabb;
use sconce_shared::{Angles, MenuBackdrop};

use crate::Viewpoint;
use crate::visit::Visit;

/// The class with which a level says where it looks best from.
const CAMERA_CLASS: &str = "info_player_intermission";
/// The view drifts this far to each side, and takes this long to come back.
const DRIFT_DEGREES: f64 = 3.0;
const DRIFT_SECONDS: f64 = 48.0;

/// Where a portrait is taken and lit from: degrees left of the way that the player faces, and units away and up.
const PORTRAIT_CAMERA: [f64; 3] = [-25.0, 120.0, 12.0];
const PORTRAIT_LAMP: [f64; 3] = [20.0, 80.0, 40.0];
const PORTRAIT_FOV_DEGREES: f32 = 40.0;
/// The camera looks this far down, and left of the player, who so stands clear of the menu's rows.
const PORTRAIT_AIM_DEGREES: [f64; 2] = [3.0, 18.0];

pub(crate) fn compose(frame: &mut Frame, visit: &Visit, backdrop: MenuBackdrop) {
    match backdrop {
        MenuBackdrop::Scenery => scenery(frame, visit),
        MenuBackdrop::Portrait => portrait(frame, visit),
        _ => {}
    }
}

/// Takes the player out of the picture, and looks from the level's own camera if it has one.
fn scenery(frame: &mut Frame, visit: &Visit) {
    frame.instances.retain(|instance| instance.visibility == Visibility::Everywhere);
    if let Some(keys) = visit.level.entities.iter().find(|keys| keys.classname() == CAMERA_CLASS) {
        look_from(Viewpoint::new(keys.origin(), keys.angles().x, keys.angles().y), frame);
    }
    let drift_degrees = DRIFT_DEGREES * (TAU * visit.seconds() / DRIFT_SECONDS).sin();
    frame.camera.rotation = Quat::from_rotation_y(drift_degrees.to_radians() as f32) * frame.camera.rotation;
}

fn portrait(frame: &mut Frame, visit: &Visit) {
    frame.instances.retain(|instance| instance.visibility != Visibility::Held);
    frame.instances.iter_mut().for_each(|instance| instance.visibility = Visibility::Everywhere);

    let (origin, yaw) = (visit.pawn.origin(), visit.pawn.angles().yaw_degrees());
    let place = |[turn, away, up]: [f64; 3]| {
        let wanted = origin + Angles::from_degrees(0.0, yaw + turn).gaze() * away + DVec3::Z * up;
        visit.solids.sweep(Aabb::cube(4.0), origin, wanted, Contents::SOLID).end.as_vec3()
    };
    let ([pitch, aside], back) = (PORTRAIT_AIM_DEGREES, yaw + PORTRAIT_CAMERA[0] + 180.0);
    look_from(Viewpoint::new(place(PORTRAIT_CAMERA), pitch as f32, (back + aside) as f32), frame);
    frame.camera.fov = Fov::Vertical(PORTRAIT_FOV_DEGREES.to_radians());

    // One like the nearest of the level's own is neither too bright for the place nor too dim.
    let lamp = space::point_to_renderer(place(PORTRAIT_LAMP));
    let lamps = frame.lights.iter().filter(|light| matches!(light.kind, LightKind::Point));
    let nearest = lamps.min_by(|a, b| a.position.distance(lamp).total_cmp(&b.position.distance(lamp)));
    frame.lights.extend(nearest.map(|like| Light::point(lamp, like.intensity).with_core(like.core)));
}

fn look_from(viewpoint: Viewpoint, frame: &mut Frame) {
    let camera = viewpoint.camera();
    (frame.camera.position, frame.camera.rotation) = (camera.position, camera.rotation);
}
