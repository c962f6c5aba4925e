//! A glTF scene as a level: it is shown as a model, and each of its triangles is a brush with no thickness.

mod start;

use std::collections::HashSet;

use glam::{Affine3A, Vec3};
use rayon::prelude::*;
use sconce_scene::{Camera, Frame, InstanceId, Model, Playback, Recorder};

use self::start::PLAYER;
use crate::error::Problem;
use crate::level::{Draft, DraftModel};
use crate::limits::{self, MAX_COORDINATE, MAX_FACES};
use crate::{Bounds, Brush, Contents, Entity, Plane, space};

/// The unseen ground reaches this many units past the scene, so that nobody falls for ever.
const GROUND_MARGIN: f32 = 4096.0;
/// A scene that is smaller than a player every way, down to the first of these, is enlarged to the second. In units.
const SMALLEST_MINIATURE: f32 = 0.01;
const ENLARGED_MINIATURE: f32 = 1024.0;
/// Of a scene that brings no light.
const DEFAULT_TIME_OF_DAY: &str = "10:00";

/// A start and some daylight are made up, where neither it nor `replacements` has them.
pub fn read(
    model: Model,
    file: &str,
    replacements: Option<Vec<Entity>>,
    mut warn: impl FnMut(String),
) -> Result<Draft, Problem> {
    puffin::profile_function!();
    let is_lit = model.gives_light();
    let (mut triangles, camera) = still_triangles(model)?;
    let chosen =
        replacements.iter().flatten().find(|it| it.classname() == "worldspawn").and_then(|it| it.number("_scale"));
    let scale = chosen.filter(|&scale| scale > 0.0).unwrap_or_else(|| scale_to_walk_in(&triangles));
    if chosen.is_none() && scale != 1.0 {
        warn(format!("it is smaller than a player, so it is shown {scale} times its size"));
    }
    triangles.iter_mut().flatten().for_each(|corner| *corner *= scale);
    let count = triangles.len();
    triangles.retain(|corners| corners.iter().all(|corner| corner.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()));
    if triangles.len() < count {
        warn(format!("its triangles that lie more than {MAX_COORDINATE} units from the origin are not solid"));
    }
    let mut brushes: Vec<_> = triangles.par_iter().filter_map(|&triangle| sheet(triangle)).collect();
    let bounds = brushes.iter().map(|brush| brush.bounds).reduce(Bounds::union).unwrap_or_default();

    let mut entities = replacements.unwrap_or_else(|| vec![Entity::new("worldspawn")]);
    let has_class = |start: &str| entities.iter().any(|entity| entity.classname().starts_with(start));
    let (has_start, is_lit) = (has_class("info_player_"), is_lit || has_class("light"));
    for world in entities.iter_mut().filter(|it| it.classname() == "worldspawn" && !it.describes_sky() && !is_lit) {
        world.set("_time_of_day", DEFAULT_TIME_OF_DAY);
    }
    if !has_start {
        entities
            .push(camera.map_or_else(|| start::find(&triangles, &brushes, bounds), |it| start::at_camera(it, scale)));
    }
    entities.push(Entity::new("misc_model").with("model", file).with("scale", scale.to_string()));
    brushes.push(ground(bounds));
    Ok(Draft { format: "glTF", entities, models: vec![DraftModel { brushes, faces: Vec::new() }], visibility: None })
}

/// The triangles that the first clip leaves alone, in the game's space; and the scene's camera.
fn still_triangles(mut model: Model) -> Result<(Vec<[Vec3; 3]>, Option<Camera>), Problem> {
    let mut moving: HashSet<_> = model.clips.iter().take(1).flat_map(|it| it.channels()).map(|it| it.node()).collect();
    for (index, node) in model.nodes.iter_mut().enumerate() {
        if node.skin.is_some() || moving.contains(&index) || node.parent.is_some_and(|it| moving.contains(&it)) {
            moving.insert(index);
            node.mesh = None;
        }
    }
    let (mut stage, mut frame) = (Recorder::default(), Frame::default());
    let staged = model.add_to(&mut stage);
    let posed = staged.pose(Playback::REST);
    posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));

    let mut triangles = Vec::new();
    for instance in &frame.instances {
        let mesh = &stage.meshes[&instance.mesh];
        limits::check(triangles.len() + mesh.triangle_count(), MAX_FACES, "triangles")?;
        let place = |vertex: u32| instance.world_from_object.transform_point3(mesh.positions[vertex as usize]);
        let corners = |triangle: &[u32; 3]| triangle.map(place).map(space::point_to_game);
        triangles.extend(mesh.parts.iter().flat_map(|part| &part.triangles).map(corners));
    }
    Ok((triangles, posed.camera()))
}

fn scale_to_walk_in(triangles: &[[Vec3; 3]]) -> f32 {
    let size = Bounds::around(triangles.iter().flatten().copied()).map_or(0.0, |bounds| bounds.size().max_element());
    if (SMALLEST_MINIATURE..PLAYER.size().z).contains(&size) { (ENLARGED_MINIATURE / size).round() } else { 1.0 }
}

/// A plane for each axis that could separate the triangle from a box: its normal, the box's, and their edges crossed.
fn sheet(corners @ [a, b, c]: [Vec3; 3]) -> Option<Brush> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    let mut normals = vec![normal, -normal];
    let bevels = [(b - a, c - a), (c - b, a - b), (a - c, b - c)].into_iter().flat_map(|(edge, inwards)| {
        let across = Vec3::AXES.into_iter().filter_map(move |axis| edge.cross(axis).try_normalize());
        across.map(move |across| if across.dot(inwards) > 0.0 { -across } else { across })
    });
    for bevel in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(bevels) {
        if !normals.iter().any(|known| known.abs_diff_eq(bevel, 1e-5)) {
            normals.push(bevel);
        }
    }
    let plane = |&normal: &Vec3| Plane::new(normal, Vec3::from(corners.map(|it| normal.dot(it))).max_element());
    let (planes, bounds) = (normals.iter().map(plane).collect(), Bounds::around(corners)?);
    Some(Brush { planes, contents: Contents::SOLID, bounds })
}

fn ground(scene: Bounds) -> Brush {
    let bounds = Bounds {
        min: (scene.min - GROUND_MARGIN).with_z(scene.min.z - 1.0),
        max: (scene.max + GROUND_MARGIN).with_z(scene.min.z),
    };
    let sides = Vec3::AXES.map(|way| [Plane::new(way, way.dot(bounds.max)), Plane::new(-way, -way.dot(bounds.min))]);
    Brush { planes: sides.concat(), contents: Contents::CLIP, bounds }
}
