//! Levels typed as text.

use glam::Vec3;
use sconce_formats::{Level, MemoryFiles};

use crate::fixtures::*;

pub const MAZE: &str = "#######\n#@..D>#\n#.#####\n#D#\n#.\n";

fn load(bytes: impl Into<Vec<u8>>) -> Level {
    Level::load(&MemoryFiles::new().with("Maps/Maze.TXT", bytes), "maze").unwrap()
}

/// The middle of a cell, at the height of an eye.
fn middle(column: usize, row: usize) -> Vec3 {
    Vec3::new(128.0 * column as f32 + 64.0, -128.0 * row as f32 - 64.0, 46.0)
}

#[test]
fn each_mark_becomes_its_entity_with_north_up_the_page() {
    let level = load(MAZE);
    let classes = Vec::from_iter(level.entities.iter().map(|entity| entity.classname()));
    assert_eq!(classes, ["worldspawn", "info_player_start", "func_door", "trigger_changelevel", "func_door"]);
    assert_eq!((level.entities[1].origin(), level.entities[1].angles().y), (middle(1, 1).with_z(24.0), 0.0));
    let doors = [2, 4].map(|at| level.models[level.entities[at].brush_model().unwrap()].bounds.size());
    assert_eq!(doors, [Vec3::new(16.0, 128.0, 128.0), Vec3::new(128.0, 16.0, 128.0)]);
}

#[test]
fn every_open_cell_is_walled_in_and_every_room_has_a_lamp() {
    let (level, files) = (load(MAZE), MemoryFiles::new());
    let look = level.look(&files);
    let is_lamp = |material: usize| look.materials[material].emission.x > 10.0;
    let mut lit = Vec::new();
    for (row, line) in MAZE.lines().enumerate() {
        for (column, _) in line.match_indices(['.', '@', '>']) {
            let first =
                |way: Vec3| hits(&look, 0, middle(column, row) + 1.3 * Vec3::X, way).into_iter().next().unwrap();
            assert!(Vec3::AXES.iter().all(|&axis| first(axis).distance > 40.0 && first(-axis).distance > 40.0));
            lit.extend(is_lamp(first(Vec3::Z).material).then_some((column, row)));
        }
    }
    assert_eq!(lit, [(2, 1), (5, 1), (1, 4)]);
}

#[test]
fn a_readme_is_not_a_grid_and_does_not_hide_its_level() {
    let readme = "####\nTitle: The Yard\n";
    assert_says(&refusal("maps/a.txt", readme), &["maps/a.txt:2: ", "not a grid", "`T`"]);
    assert_says(&refusal("maps/a.txt", "####\n"), &["maps/a.txt", "no floor"]);
    assert_says(&refusal("maps/a.txt", ".".repeat(513)), &["maps/a.txt:1: ", "512"]);
    let chequered = (".#".repeat(256) + "\n" + &"#.".repeat(256) + "\n").repeat(256);
    assert_says(&refusal("maps/a.txt", chequered), &["maps/a.txt", "faces"]);
    let files = MemoryFiles::new().with("maps/a.txt", readme).with("maps/a.map", world(""));
    assert_eq!(Level::load(&files, "a").unwrap().file, "maps/a.map");
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let load = |bytes: Vec<u8>| Some(load(bytes)).map(|level| (level.entities, level.models));
    for saved in [
        MAZE.replace('\n', "\r\n").into(),
        format!("\u{feff}{}", MAZE.trim_end()).into(),
        format!("\n\t{}", MAZE.replace('\n', " \t\n\t")).into(),
        MAZE.to_lowercase().replace('\n', " // a note\n").into(),
        [b"; caf\xe9\n", MAZE.as_bytes()].concat(),
    ] {
        assert!(load(saved) == load(MAZE.into()));
    }
}
