//! Where a player begins in a scene that does not say.

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;
use sconce_scene::Camera;

use super::GROUND_MARGIN;
use crate::half_space::edges;
use crate::{Bounds, Brush, Entity, Plane, space};

/// A player's box, around their origin, and the height of their eye.
pub const PLAYER: Bounds = Bounds { min: Vec3::new(-16.0, -16.0, -24.0), max: Vec3::new(16.0, 16.0, 32.0) };
const EYE_HEIGHT: f32 = 22.0;
/// A start is looked for on this many of the largest floor triangles.
const FLOORS_TRIED: usize = 64;
/// A player begins this far above the floor, so that the corners of their box clear a slope.
const CLEARANCE: f32 = 12.0;

pub fn at_camera(camera: Camera, scale: f32) -> Entity {
    let [eye, way] = [camera.position, camera.rotation * Vec3::NEG_Z].map(space::point_to_game);
    start(eye * scale - Vec3::Z * EYE_HEIGHT, way)
}

/// On a floor if there is one, and else on the ground in front of the scene, far enough off to see it.
pub fn find(triangles: &[[Vec3; 3]], brushes: &[Brush], scene: Bounds) -> Entity {
    let distance = scene.size().max_element().clamp(PLAYER.size().x, GROUND_MARGIN / 2.0);
    let outside = Vec3::new(scene.center().x, scene.min.y - distance, scene.min.z - PLAYER.min.z);
    let origin = on_a_floor(triangles, brushes).unwrap_or(outside);
    start(origin, scene.center() - origin)
}

fn start(Vec3 { x, y, z }: Vec3, way: Vec3) -> Entity {
    let yaw = way.truncate().to_angle().to_degrees();
    Entity::new("info_player_start").with("origin", format!("{x} {y} {z}")).with("angle", yaw.to_string())
}

/// On the lowest storey, since a higher one could be the roof; and there, where the ceiling is highest, since a low
/// one could be the lid of a crate.
fn on_a_floor(triangles: &[[Vec3; 3]], brushes: &[Brush]) -> Option<Vec3> {
    let area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a) / 2.0;
    let least_area = PLAYER.size().truncate().element_product() / 4.0;
    let mut floors: Vec<_> =
        triangles.iter().filter(|it| area(it).z > least_area.max(0.9 * area(it).length())).collect();
    floors.sort_by(|a, b| area(b).z.total_cmp(&area(a).z));
    let places = floors.iter().take(FLOORS_TRIED).flat_map(|&&corners @ [a, b, c]| {
        let middle = (a + b + c) / 3.0;
        [middle].into_iter().chain(corners.map(|corner| corner.midpoint(middle)))
    });
    let origins: Vec<_> = places.map(|place| place + Vec3::Z * (CLEARANCE - PLAYER.min.z)).collect();
    let free: Vec<_> = origins.into_par_iter().filter(|&origin| fits(origin, brushes)).collect();

    let lowest = free.iter().map(|origin| origin.z).reduce(f32::min)?;
    let on_lowest_storey = free.into_par_iter().filter(|origin| origin.z < lowest + PLAYER.size().z);
    let measured: Vec<_> = on_lowest_storey.map(|origin| (origin, ceiling_over(origin, triangles))).collect();
    measured.into_iter().min_by(|a, b| b.1.total_cmp(&a.1)).map(|(origin, _)| origin)
}

fn fits(origin: Vec3, brushes: &[Brush]) -> bool {
    let reaches_behind = |plane: &Plane| {
        let nearest = origin + Vec3::select(plane.normal.cmpgt(Vec3::ZERO), PLAYER.min, PLAYER.max);
        plane.normal.dot(nearest) < plane.distance
    };
    !brushes.iter().any(|brush| brush.planes.iter().all(reaches_behind))
}

/// Roughly the height of the first triangle above a point. Infinite under the open sky.
fn ceiling_over(point: Vec3, triangles: &[[Vec3; 3]]) -> f32 {
    let covers = |corners: &&[Vec3; 3]| {
        let sides = || edges(&corners[..]).map(|(from, to)| (to - from).xy().perp_dot((point - from).xy()));
        sides().all(|side| side >= 0.0) != sides().all(|side| side <= 0.0)
    };
    let heights = triangles.iter().filter(covers).map(|[a, b, c]| (a.z + b.z + c.z) / 3.0);
    heights.filter(|&height| height > point.z).fold(f32::INFINITY, f32::min)
}
