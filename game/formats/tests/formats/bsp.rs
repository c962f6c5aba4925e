//! Compiled levels.

use glam::{Vec2, Vec3};
use sconce_formats::{Bounds, Contents, Level, Look, MemoryFiles, SurfaceFlags};
use sconce_scene::Alpha;

use crate::bsp_writer::{BspWriter, MODELS, NODES};
use crate::fixtures::*;

const CUBE: Bounds = Bounds { min: Vec3::ZERO, max: Vec3::splat(64.0) };

/// A slick cube, and a pool that belongs to an entity of the given class.
pub fn yard(wide: bool, class: &str) -> BspWriter {
    BspWriter::new(wide, &(world("") + &entity(class, &[("model", "*1")], "")))
        .with_box(CUBE.min, CUBE.max, Contents::SOLID, "WALL", [2, 0])
        .with_box(Vec3::splat(-32.0), Vec3::splat(-16.0), Contents::WATER, "wall", [0x18, 0])
}

fn load(writer: BspWriter) -> (Level, Look) {
    let files = MemoryFiles::new().with("textures/wall.png", png(64, |_, _| [255; 4]));
    let files = files.with("maps/yard.bsp", writer.finish());
    let level = Level::load(&files, "yard").unwrap();
    let look = level.look(&files);
    (level, look)
}

fn one_cube(contents: Contents, texture: &str, flags: u32) -> Look {
    load(BspWriter::new(false, &world("")).with_box(CUBE.min, CUBE.max, contents, texture, [flags, 0])).1
}

#[test]
fn both_forms_give_brushes_models_and_outward_faces() {
    for wide in [false, true] {
        let (level, look) = load(yard(wide, "func_water"));
        assert_eq!((level.name(), level.entities[1].brush_model()), ("yard", Some(1)));
        let ([solid], [pool]) = (&level.models[0].brushes[..], &level.models[1].brushes[..]) else { panic!() };
        assert_eq!((solid.contents, solid.bounds, solid.planes.len()), (Contents::SOLID, CUBE, 6));
        assert_eq!(solid.planes[0].surface, SurfaceFlags::SLICK);
        assert_eq!((pool.contents, level.models[1].bounds.min), (Contents::WATER, Vec3::splat(-32.0)));
        assert_eq!(volume(&look, 0).round(), 64f32.powi(3));
        assert_eq!(uv_at(&look, 0, Vec3::Z, Vec3::new(16.0, 16.0, 64.0)), Vec2::new(0.5, 0.75));
        assert!(look.warnings.is_empty() && level.warnings.is_empty());
    }
}

#[test]
fn water_keeps_only_the_faces_that_look_out() {
    let (_, look) = load(yard(false, "func_water"));
    assert_eq!((triangles(&look, 1).len(), volume(&look, 1).cbrt().round()), (12, 16.0));
    for part in &look.meshes[1].parts {
        let (water, is_top) = (&look.materials[part.material], part.triangles.len() == 2);
        assert_eq!((water.transmission, water.ior), (1.0, 1.33));
        assert_eq!((water.volume.is_some_and(|volume| volume.liquid), water.waves.is_some()), (is_top, is_top));
    }
    assert_eq!(look.meshes[1].parts.len(), 2);
}

#[test]
fn translucent_mist_is_a_haze_and_not_glass() {
    let look = one_cube(Contents::MIST, "wall", 0x10);
    assert_eq!((triangles(&look, 0).len(), only_material(&look).alpha), (12, Alpha::Blend));
}

#[test]
fn a_sky_face_is_a_window_even_when_flagged_nodraw_and_needs_no_texture() {
    let look = one_cube(Contents::SOLID, "e1u1/clouds", 0x84);
    assert!(only_material(&look).sky_window && look.warnings.is_empty());
    assert!(one_cube(Contents::SOLID, "wall", 0x80).meshes[0].parts.is_empty());
}

#[test]
fn detail_that_a_compiler_left_as_a_model_joins_the_world() {
    let (level, look) = load(yard(false, "func_detail"));
    assert_eq!((level.entities.len(), level.models[0].brushes.len(), triangles(&look, 0).len()), (1, 2, 24));
}

#[test]
fn an_entity_with_no_such_model_is_left_out() {
    let entities = world("") + &entity("func_door", &[("model", "*7")], "");
    let (level, _) =
        load(BspWriter::new(false, &entities).with_box(CUBE.min, CUBE.max, Contents::SOLID, "wall", [0; 2]));
    assert_eq!(level.entities.len(), 1);
    assert_one_warning(&level.warnings, &["maps/yard.bsp", "func_door", "*7"]);
}

#[test]
fn other_games_levels_are_refused_by_name() {
    let mut bytes = yard(false, "func_water").finish();
    bytes[4] = 46;
    assert_says(&refusal("maps/arena.bsp", bytes.clone()), &["maps/arena.bsp", "version 46"]);
    bytes[..4].copy_from_slice(&29u32.to_le_bytes());
    assert_says(&refusal("maps/e1m1.bsp", bytes), &["maps/e1m1.bsp", "not a Quake II BSP"]);
}

#[test]
fn a_tree_that_loops_is_refused() {
    let mut writer = yard(false, "func_water");
    writer.lumps[NODES][4..12].fill(0);
    assert_says(&refusal("maps/yard.bsp", writer.finish()), &["corrupt"]);
}

#[test]
fn a_small_file_cannot_ask_for_the_same_faces_thousands_of_times() {
    let mut writer = yard(false, "func_water");
    writer.lumps[MODELS] = writer.lumps[MODELS].repeat(5000);
    assert_says(&refusal("maps/yard.bsp", writer.finish()), &["over and over"]);
}

#[test]
fn an_ent_file_replaces_the_entities_and_is_named_if_it_is_broken() {
    let load = |ent: &str| {
        let files = MemoryFiles::new().with("maps/yard.bsp", yard(false, "func_water").finish());
        Level::load(&files.with("MAPS/Yard.ENT", ent), "yard")
    };
    let ent = world("") + &entity("func_wall", &[("model", "*1")], "");
    let level = load(&format!("\u{feff}{}", ent.replace('\n', "\r\n"))).unwrap();
    let classes: Vec<_> = level.entities.iter().map(|entity| entity.classname()).collect();
    assert_eq!((classes, level.models.len()), (vec!["worldspawn", "func_wall"], 2));

    assert_says(&load("\n\n}").unwrap_err().to_string(), &["maps/yard.ent:3:"]);
    assert_says(&load("").unwrap_err().to_string(), &["maps/yard.ent", "worldspawn"]);
}
