//! glTF scenes as levels.

use glam::{Vec3, vec3};
use sconce_formats::{Level, MemoryFiles};

use crate::fixtures::*;
use crate::model_writer::glb;

fn square(min: f32, max: f32, z: f32) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] = [vec3(min, min, z), vec3(max, min, z), vec3(max, max, z), vec3(min, max, z)];
    [[a, b, c], [a, c, d]]
}

/// A floor at height 0 under a larger roof, with a low lid over most of it.
pub fn hut(scale: f32) -> Vec<u8> {
    let triangles = [square(-600.0, 600.0, 300.0), square(-512.0, 512.0, 0.0), square(-512.0, 200.0, 100.0)].concat();
    glb(&Vec::from_iter(triangles.iter().map(|triangle| triangle.map(|corner| corner * scale))))
}

#[test]
fn a_scene_starts_on_its_lowest_floor_where_there_is_most_room_and_gets_daylight() {
    let level = Level::load(&MemoryFiles::new().with("maps/hut.glb", hut(1.0)), "hut").unwrap();
    let [world, start, model] = &level.entities[..] else { panic!() };
    assert!((24.0..40.0).contains(&start.origin().z) && start.origin().max_element() > 200.0, "{}", start.origin());
    assert_eq!((model.get("model"), model.number("scale")), (Some("maps/hut.glb"), Some(1.0)));
    assert!(world.get("_time_of_day").is_some() && level.warnings.is_empty());
}

#[test]
fn a_miniature_is_enlarged_unless_an_ent_file_chooses_its_scale() {
    let files = MemoryFiles::new().with("maps/hut.glb", hut(0.01));
    let level = Level::load(&files, "hut").unwrap();
    assert_one_warning(&level.warnings, &["maps/hut.glb", "85 times"]);
    let chosen =
        Level::load(&files.with("maps/hut.ent", entity("worldspawn", &[("_scale", "50")], "")), "hut").unwrap();
    assert_eq!(chosen.entities[1].classname(), "info_player_start");
    assert_eq!((chosen.entities[2].number("scale"), chosen.models[0].bounds.max.z.round()), (Some(50.0), 150.0));
}
