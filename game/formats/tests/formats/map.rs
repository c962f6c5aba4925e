//! Uncompiled levels.

use glam::{Vec2, Vec3};
use sconce_formats::{Bounds, Brush, Contents, Level, MemoryFiles};

use crate::fixtures::*;

/// A tetrahedron that is askew to every axis, so that it needs every kind of bevel.
const SHARD: [Vec3; 4] =
    [Vec3::new(0.0, 3.0, 7.0), Vec3::new(90.0, 20.0, -10.0), Vec3::new(30.0, 80.0, 15.0), Vec3::new(41.0, 29.0, 77.0)];

pub fn shard() -> String {
    let point = |at: usize| format!("( {} {} {} ) ", SHARD[at].x, SHARD[at].y, SHARD[at].z);
    brush(&[[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]].map(|face| face.map(point).concat() + WALL))
}

fn only_brush(level: &Level) -> &Brush {
    assert_eq!(level.models[0].brushes.len(), 1, "{:?}", level.warnings);
    &level.models[0].brushes[0]
}

#[test]
fn a_box_is_six_planes_and_twelve_outward_triangles() {
    let (level, look) = level(&world(&cube(WALL)));
    let brush = only_brush(&level);
    assert_eq!((brush.planes.len(), brush.contents), (6, Contents::SOLID));
    assert_eq!(brush.bounds, Bounds { min: Vec3::ZERO, max: Vec3::splat(64.0) });
    assert_eq!((triangles(&look, 0).len(), volume(&look, 0).round()), (12, 64f32.powi(3)));
    assert_eq!((look.meshes[0].parts.len(), only_material(&look).specular), (1, 0.0));
}

#[test]
fn bevels_let_a_box_touch_a_brush_only_where_it_really_does() {
    let (level, _) = level(&world(&shard()));
    let half = Vec3::new(16.0, 16.0, 28.0);
    // Convex shapes are apart exactly if some axis separates them, and these include every axis that could.
    let edges = SHARD.iter().flat_map(|a| SHARD.map(|b| a - b)).chain(Vec3::AXES).collect::<Vec<_>>();
    let axes: Vec<_> = edges.iter().flat_map(|a| edges.iter().filter_map(|b| a.cross(*b).try_normalize())).collect();

    let mut touching = 0;
    for cell in 0..8000 {
        let center = Vec3::new((cell % 20) as f32, (cell / 20 % 20) as f32, (cell / 400) as f32) * 8.3 - 45.1;
        let gap = |axis: &Vec3| SHARD.map(|corner| axis.dot(center - corner)).into_iter().fold(f32::MAX, f32::min);
        let true_gap = axes.iter().map(|axis| gap(axis) - axis.abs().dot(half)).fold(f32::MIN, f32::max);
        let gaps =
            only_brush(&level).planes.iter().map(|p| p.normal.dot(center) - p.distance - p.normal.abs().dot(half));
        if true_gap.abs() > 0.01 {
            assert_eq!(gaps.fold(f32::MIN, f32::max) < 0.0, true_gap < 0.0, "at {center}");
        }
        touching += usize::from(true_gap < 0.0);
    }
    assert!((500..7500).contains(&touching));
}

#[test]
fn textures_lie_as_the_editor_shows_them() {
    let uv = |face, normal, at| uv_at(&level(&world(&cube(face))).1, 0, normal, at);
    let (top, east) = (Vec3::new(8.0, 16.0, 64.0), Vec3::new(64.0, 8.0, 16.0));
    for (found, texel) in [
        (uv(WALL, Vec3::Z, top), [8.0, 48.0]),
        (uv(WALL, Vec3::X, east), [8.0, 48.0]),
        (uv("wall 4 2 0 2 -0.5", Vec3::Z, top), [8.0, 34.0]),
        (uv("wall 0 0 90 1 1", Vec3::Z, top), [16.0, 8.0]),
        (uv("wall 0 0 0 0 0", Vec3::Z, top), [8.0, 48.0]),
        (uv("wall [ 0 1 0 3 ] [ 1 0 0 5 ] 37 2 1", Vec3::Z, top), [11.0, 13.0]),
        (uv("\"wall\" [0 1 0 3] [1 0 0 5] 37 2 1 0 0 0", Vec3::Z, top), [11.0, 13.0]),
    ] {
        assert!((found * 64.0).abs_diff_eq(Vec2::from(texel), 0.01), "{} is not {texel:?}", found * 64.0);
    }
}

#[test]
fn numbers_and_names_decide_what_is_solid_and_what_is_drawn() {
    let clip = Contents::PLAYER_CLIP | Contents::MONSTER_CLIP;
    for (face, contents, drawn) in [
        ("wall 0 0 0 1 1 0 16 0", Some(Contents::WINDOW), true),
        ("wall 0 0 0 1 1 32 24 0", Some(Contents::WATER), true),
        ("wall 0 0 0 1 1 536870912 0 0", Some(Contents::SOLID | Contents::LADDER), true),
        ("wall 0 0 0 1 1 65536 0 0", Some(Contents::PLAYER_CLIP), false),
        ("wall 0 0 0 1 1 0 128 0", Some(Contents::SOLID), false),
        ("*lava1 0 0 0 1 1", Some(Contents::LAVA), true),
        ("E1U1\\Clip 0 0 0 1 1 1 0 0", Some(clip), false),
        ("tools/skip 0 0 0 1 1", Some(Contents::SOLID), false),
        ("trigger 0 0 0 1 1", Some(Contents::SOLID), false),
        ("hint 0 0 0 1 1", None, false),
        ("region 0 0 0 1 1", None, false),
        ("wall 0 0 0 1 1 0 132 0", Some(Contents::SOLID), true),
        ("wall 0 0 0 1 1 0 517 0", Some(Contents::SOLID), false),
        ("origin 0 0 0 1 1", None, false),
    ] {
        let (level, look) = level(&world(&cube(face)));
        assert_eq!(level.models[0].brushes.first().map(|brush| brush.contents), contents, "{face}");
        assert_eq!(!look.meshes[0].parts.is_empty(), drawn, "{face}");
    }
}

#[test]
fn a_face_with_no_numbers_takes_its_textures() {
    let contents = |files, face| only_brush(&level_with(files, &world(&cube(face))).0).contents;
    let water = wal_files(wal(&[1], [8, 32, 0]));
    assert_eq!(contents(water.clone(), WALL), Contents::WATER);
    assert_eq!(contents(water.clone(), "wall 0 0 0 1 1 0 0 0"), Contents::SOLID);
    let described = |json: &str| contents(water.clone().with("textures/wall.wal_json", json), WALL);
    assert_eq!(described(r#"{"contents": 16, "sound": "splash"}"#), Contents::SLIME);
    assert_eq!(described(r#"{"contents": ["PLAYERCLIP", "DETAIL"], "flags": "NODRAW"}"#), Contents::PLAYER_CLIP);
}

#[test]
fn an_origin_brush_moves_the_pivot_and_nothing_else() {
    let pivot = brush(&box_faces([4, 4, 0], [12, 8, 64], "origin 0 0 0 1 1"));
    let (level, look) = level(&(world(&cube(WALL)) + &entity("func_door_rotating", &[], &(cube(WALL) + &pivot))));
    let origin = Vec3::new(8.0, 6.0, 32.0);
    assert_eq!((level.entities[1].origin(), level.entities[1].brush_model()), (origin, Some(1)));
    let [door] = &level.models[1].brushes[..] else { panic!() };
    assert_eq!(door.bounds, Bounds { min: -origin, max: 64.0 - origin });
    assert!(door.planes.iter().any(|plane| (plane.normal, plane.distance) == (Vec3::X, 56.0)));
    let at = Vec3::new(20.0, 24.0, 64.0);
    assert!(uv_at(&look, 1, Vec3::Z, at - origin).abs_diff_eq(uv_at(&look, 0, Vec3::Z, at), 1e-3));
}

#[test]
fn groups_join_the_world_unless_their_layer_is_omitted() {
    let group = |keys: &[(&str, &str)]| entity("func_group", keys, &cube(WALL));
    let map = [
        world(&cube(WALL)),
        entity("func_detail_wall", &[], &cube(WALL)),
        group(&[("_tb_type", "_tb_layer"), ("_tb_id", "1")]),
        group(&[("_tb_type", "_tb_group"), ("_tb_id", "4"), ("_tb_group", "3")]),
        group(&[("_tb_type", "_tb_layer"), ("_tb_id", "2"), ("_tb_layer_omit_from_export", "1")]),
        group(&[("_tb_type", "_tb_group"), ("_tb_id", "3"), ("_tb_layer", "2")]),
        entity("light", &[("_tb_group", "4")], ""),
        entity("info_null", &[("_tb_layer", "1")], ""),
    ];
    let (level, _) = level(&map.concat());
    assert_eq!((level.models.len(), level.models[0].brushes.len()), (1, 3));
    assert_eq!(level.entities.iter().map(|e| e.classname()).collect::<Vec<_>>(), ["worldspawn", "info_null"]);
}

#[test]
fn a_bad_brush_is_a_warning_with_its_line() {
    let faces = box_faces([0; 3], [64; 3], WALL);
    let inside_out = [&faces[..5], &box_faces([-64; 3], [-8; 3], WALL)[5..]].concat();
    let many = faces.iter().cycle().take(513).cloned().collect::<Vec<_>>();
    for (bad, why) in [(&faces[..3], "3 faces"), (&faces[..5], "open"), (&inside_out, "no space"), (&many, "limit")] {
        let (level, _) = level(&world(&(cube(WALL) + &brush(bad))));
        assert_one_warning(&level.warnings, &["maps/yard.map:11: ", why]);
        only_brush(&level);
    }
}

#[test]
fn a_repeated_face_is_drawn_once() {
    let faces = box_faces([0; 3], [64; 3], WALL);
    assert_eq!(triangles(&level(&world(&brush(&[&faces[..], &faces[..2]].concat()))).1, 0).len(), 12);
}

#[test]
fn bad_syntax_is_refused_with_its_line() {
    let map = world(&cube(WALL));
    assert_says(&refusal("maps/a.map", map.replacen("( 0 0 0 )", "( 0 nan 0 )", 1)), &["maps/a.map:4: ", "`nan`"]);
    assert_says(&refusal("maps/a.map", &map[..map.len() - 2]), &["maps/a.map:11: ", "cut short"]);
    assert_says(&refusal("maps/a.map", ""), &["maps/a.map", "no worldspawn"]);
    assert_says(&refusal("maps/a.map", "\x1b[2J"), &["\\u{1b}[2J"]);
    assert_says(&refusal("maps/a.map", "{}".repeat(70_000)), &["65536 entities"]);
    assert_says(&refusal("maps/a.doc", map), &["maps/a.doc", ".bsp, .map"]);
}

#[test]
fn a_face_that_is_a_number_short_is_blamed_on_its_own_line() {
    let map = world(&cube("wall 0 0 0 1"));
    assert_says(&refusal("maps/a.map", map), &["maps/a.map:4: ", "expected a number"]);
}

#[test]
fn a_key_whose_numbers_cannot_be_read_is_a_warning() {
    for (key, value, wanted) in [("origin", "-96,0,24", "three numbers"), ("light", "bright", "a number")] {
        let (level, _) = level(&(world("") + &entity("light", &[(key, value)], "")));
        assert_one_warning(&level.warnings, &["maps/yard.map", key, value, wanted]);
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let map = entity("worldspawn", &[("message", r#"the \"Yard\" // café"#), ("wad", r"C:\wads\")], &cube(WALL));
    let load = |bytes: Vec<u8>| {
        let level = Level::load(&MemoryFiles::new().with("maps/a.map", bytes), "a").unwrap();
        (level.entities, level.models)
    };
    let clean = load(map.clone().into());
    assert_eq!(clean.0[0].get("Message"), Some("the \"Yard\" // café"));
    assert_eq!(clean.0[0].get("wad"), Some(r"C:\wads\"));
    for saved in [
        map.replace('\n', "\r\n").into(),
        format!("// note\r{}", map.replace('\n', "\r")).into(),
        format!("\u{feff}{map}\x1a").into(),
        map.replace("1 1\n", "1\t1 // a \"note\" {\n\n").into(),
        map.replace("( ", "(").replace(" )", ")").into(),
        map.replace("\"classname\" \"worldspawn\"", "\"ClassName\" \"WorldSpawn\"").into(),
        format!("\u{feff}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(load(saved), clean);
    }
}
