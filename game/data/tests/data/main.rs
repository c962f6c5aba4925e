//! The shipped content is whole, and sound to walk in.

use std::{collections::BTreeSet, fs, io, path::Path};

use glam::{Vec3, vec3};
use sconce_data::FILES;
use sconce_formats::{Brush, Contents, Entity, Level, SearchPath, space};
use sconce_scene::{Frame, InstanceId, Model, Playback, Recorder, glam::Affine3A, gltf};
use sconce_shared::{Prop, Weapon};

const PROPS: [Prop; 6] = [Prop::CRATE, Prop::BARREL, Prop::DEBRIS, Prop::KEY, Prop::BLUE_KEY, Prop::RED_KEY];

/// The folders and files whose models the game's code names, where the others are named by levels.
const NAMED_IN_CODE: [&str; 10] = [
    "drops/",
    "fittings/",
    "items/",
    "missiles/",
    "monsters/",
    "realm/sack.glb",
    "weapons/",
    "player.glb",
    "player_blue.glb",
    "scorch.glb",
];

fn level() -> Level {
    Level::load(&SearchPath::new(FILES), "orrery").unwrap()
}

fn model(name: &str) -> Model {
    let (_, bytes) = FILES.iter().find(|(file, _)| *file == name).unwrap_or_else(|| panic!("{name} is not embedded"));
    gltf::import(bytes, |_| Err(io::ErrorKind::NotFound.into())).unwrap()
}

fn starts(level: &Level) -> Vec<&Entity> {
    level.entities.iter().filter(|entity| entity.classname().starts_with("info_player_")).collect()
}

fn names_under(root: &Path, name: String) -> Vec<String> {
    let Ok(entries) = fs::read_dir(root.join(&name)) else { return vec![name] };
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    // TrenchBroom keeps its backups beside the level.
    names.filter(|child| child != "autosave").flat_map(|child| names_under(root, format!("{name}/{child}"))).collect()
}

fn ray_hits(brush: &Brush, from: Vec3, direction: Vec3) -> bool {
    let (mut enters, mut leaves) = (0.0, f32::INFINITY);
    for plane in &brush.planes {
        let approach = plane.normal.dot(direction);
        let distance = (plane.distance - plane.normal.dot(from)) / approach;
        if approach.is_sign_negative() { enters = distance.max(enters) } else { leaves = distance.min(leaves) }
    }
    enters <= leaves
}

#[test]
fn every_file_of_the_game_folder_is_embedded() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let on_disk = ["env", "maps", "materials", "models", "music", "realm", "sound", "textures"]
        .into_iter()
        .flat_map(|folder| names_under(root, folder.into()));
    assert_eq!(BTreeSet::from_iter(on_disk), FILES.iter().map(|(name, _)| name.to_string()).collect());
}

#[test]
fn the_levels_and_the_models_load_with_no_warning_and_no_prop_is_unused() {
    let (search_path, names) = (SearchPath::new(FILES), || FILES.iter().map(|&(name, _)| name));
    let mut used = BTreeSet::from_iter(PROPS.map(|prop| prop.file.to_owned()));
    for name in names().filter_map(|name| name.strip_prefix("maps/")?.strip_suffix(".map")) {
        let level = Level::load(&search_path, name).unwrap();
        assert_eq!(level.warnings, [""; 0]);
        assert_eq!(level.look(&search_path).warnings, [""; 0]);
        let models = level.entities.iter().filter_map(|entity| entity.get("model"));
        // A star and a number stand for an entity's own brushes.
        used.extend(models.filter(|model| !model.starts_with('*')).map(str::to_owned));
    }
    for name in names().filter(|name| name.ends_with(".glb")) {
        assert_eq!(model(name).warnings, [""; 0], "{name}");
        let is_in_code = NAMED_IN_CODE.iter().any(|start| name.starts_with(&format!("models/{start}")));
        assert!(used.remove(name) || is_in_code, "{name} is not used");
    }
    assert_eq!(used, BTreeSet::new(), "these are missing");
}

#[test]
fn a_weapon_that_lies_about_turns_on_its_middle() {
    for weapon in Weapon::ALL {
        let (model, mut frame) = (model(weapon.model), Frame::default());
        let points = model.meshes[0].positions.clone();
        let staged = model.add_to(&mut Recorder::default());
        staged.pose(Playback::held(0, 0.5)).append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        let points = || points.iter().map(|&point| frame.instances[0].world_from_object.transform_point3(point));
        let middle = points().fold(Vec3::MAX, Vec3::min).midpoint(points().fold(Vec3::MIN, Vec3::max));
        assert!(middle.length() < 0.001, "{}: {middle}", weapon.model);
    }
}

#[test]
fn a_player_has_room_and_a_floor_at_each_of_the_five_starts() {
    let level = level();
    let blocked = |origin: Vec3| {
        let (centre, half) = (origin + Vec3::Z * 4.0, vec3(16.0, 16.0, 28.0));
        level.models[0].brushes.iter().any(|brush| {
            brush.planes.iter().all(|plane| plane.normal.dot(centre) - plane.normal.abs().dot(half) < plane.distance)
        })
    };
    assert_eq!(starts(&level).len(), 5);
    for origin in starts(&level).into_iter().map(Entity::origin) {
        assert!(!blocked(origin) && blocked(origin - Vec3::Z), "at {origin}");
    }
}

#[test]
fn no_line_leads_out_of_the_level() {
    const RAYS: usize = 4000;
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let level = level();
    let walls = Vec::from_iter(level.models[0].brushes.iter().filter(|brush| brush.contents.contains(Contents::SOLID)));
    for from in starts(&level).into_iter().map(Entity::origin) {
        for ray in 0..RAYS {
            let z = 1.0 - (2 * ray + 1) as f32 / RAYS as f32;
            let direction = (glam::Vec2::from_angle(ray as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt()).extend(z);
            assert!(walls.iter().any(|wall| ray_hits(wall, from, direction)), "from {from} along {direction}");
        }
    }
}

#[test]
fn the_automaton_walks_a_closed_loop_on_the_floor_with_a_light_in_its_skin() {
    let model = model("models/automaton.glb");
    let (mesh, lap_seconds) = (model.meshes[0].clone(), f64::from(model.clips[0].duration_seconds()));
    assert!(mesh.deforms() && mesh.parts.iter().any(|part| model.materials[part.material].emission != Vec3::ZERO));

    let staged = model.add_to(&mut Recorder::default());
    let points_at = |share: f64| {
        let mut frame = Frame::default();
        staged.pose(Playback::held(0, share * lap_seconds)).append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        Vec::from_iter((0..mesh.positions.len()).map(|vertex| frame.instances[0].pose.position(&mesh, vertex)))
    };
    let moves = |share| points_at(0.0).into_iter().zip(points_at(share)).map(|(from, to)| from.distance(to));
    assert!(moves(0.5).all(|metres| metres > 5.0) && moves(1.0).all(|metres| metres < 0.001));
    for step in 0..101 {
        let lowest = points_at(f64::from(step) / 101.0).iter().map(|point| point.y).fold(f32::INFINITY, f32::min);
        assert!(lowest.abs() < 0.02, "its lowest point is at {lowest} m");
    }
}

#[test]
fn each_prop_fills_the_box_that_it_collides_by() {
    for prop in PROPS {
        let points = Vec::from_iter(model(prop.file).meshes.iter().flat_map(|it| &it.positions).copied());
        let points = || points.iter().copied().map(space::point_to_game);
        let [least, most] = prop.corners;
        let slack = [points().fold(Vec3::MAX, Vec3::min) - least, most - points().fold(Vec3::MIN, Vec3::max)];
        for slack in slack {
            // A key is slender, and turns in its box.
            let gap = if prop.corners == Prop::KEY.corners { slack.z } else { slack.max_element() };
            assert!(slack.min_element() > -0.01 && gap < 0.5, "{}: {slack}", prop.file);
        }
    }
}

#[test]
fn all_that_is_embedded_is_under_ten_megabytes() {
    let bytes: usize = FILES.iter().map(|(_, bytes)| bytes.len()).sum();
    assert!(bytes < 10_000_000, "{bytes}");
}
