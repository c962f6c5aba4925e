//! Finding files and levels.

use std::fs;
use std::io::ErrorKind;

use sconce_formats::{Files, Level, MemoryFiles, SearchPath};
use tempfile::TempDir;

use crate::fixtures::*;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn later_folders_win_whatever_the_case_and_slashes() {
    let first = folder(&[("Pics/B.txt", "first"), ("Pics/c.txt", "first"), ("Pics/deep/d.txt", "")]);
    let second = folder(&[("pics/C.TXT", "second")]);
    let mut files = SearchPath::new(&[("pics/a.txt", b"embedded"), ("pics/b.txt", b"embedded")]);
    files.add_folder(&first).unwrap();
    files.add_folder(&second).unwrap();
    for (name, text) in [("PICS\\A.txt", "embedded"), ("pics//b.txt", "first"), ("./maps/../pics/c.txt", "second")] {
        assert_eq!(files.read(name).unwrap(), text.as_bytes());
    }
    assert_eq!(files.list("Pics/"), ["pics/a.txt", "pics/b.txt", "pics/c.txt"]);
}

#[test]
#[cfg(unix)]
fn a_file_added_to_a_folder_that_has_been_searched_is_found() {
    let game = folder(&[("a.txt", "")]);
    fs::File::open(&game).unwrap().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    let mut files = SearchPath::default();
    files.add_folder(&game).unwrap();
    for name in ["b.txt", "c.txt"] {
        assert!(files.read(name).is_err());
        fs::write(game.path().join(name), "new").unwrap();
        assert_eq!(files.read(name).unwrap(), b"new");
    }
}

#[test]
fn no_name_leads_out_of_a_folder() {
    let outer = folder(&[("outside.txt", ""), ("game/maps/a.txt", "")]);
    let mut files = SearchPath::default();
    files.add_folder(outer.path().join("game")).unwrap();
    let absolute = outer.path().join("outside.txt");
    for name in ["../outside.txt", "maps\\..\\..\\outside.txt", absolute.to_str().unwrap(), "maps", "", "a\0"] {
        assert_eq!(files.read(name).unwrap_err().kind(), ErrorKind::NotFound, "{name}");
    }
    assert!(files.list("..").is_empty());
}

#[test]
fn a_missing_folder_or_level_and_a_huge_file_are_refused_by_name() {
    let game = folder(&[("maps/huge.bsp", "")]);
    fs::File::create(game.path().join("maps/huge.bsp")).unwrap().set_len(257 << 20).unwrap();
    let mut files = SearchPath::default();
    assert_says(&files.add_folder(game.path().join("nowhere")).unwrap_err().to_string(), &["nowhere"]);
    files.add_folder(&game).unwrap();
    assert_says(&Level::load(&files, "huge").unwrap_err().to_string(), &["maps/huge.bsp", "256 MiB"]);
    assert_says(&files.for_level(game.path().join("Gone.bsp")).unwrap_err().to_string(), &["cannot read", "Gone.bsp"]);
    assert_says(&refusal("maps/Empty.BSP", ""), &["maps/Empty.BSP", "too short"]);
    assert_says(&Level::load(&files, "city").unwrap_err().to_string(), &["maps/city.bsp", "maps/city.map"]);
}

#[test]
fn a_name_finds_the_bsp_before_the_map() {
    let sources = MemoryFiles::new().with("maps/yard.map", world("")).with("maps/v1.2.map", world(""));
    let both = sources.clone().with("maps/yard.bsp", crate::bsp::yard(false, "func_water").finish());
    let found = |files: &MemoryFiles, name| Level::load(files, name).unwrap().file;
    assert_eq!(found(&both, "Yard"), "maps/yard.bsp");
    assert_eq!(found(&both, "yard.map"), "maps/yard.map");
    assert_eq!(found(&sources, "Maps\\yard"), "maps/yard.map");
    assert_eq!(found(&sources, "v1.2"), "maps/v1.2.map");
}

#[test]
fn a_level_opened_by_path_brings_its_game_folder() {
    for (level, beside) in [("Maps/Yard.MAP", "a.txt"), ("maps/old/yard.map", "a.txt"), ("x y/yard.map", "x y/a.txt")] {
        let game = folder(&[(level, &world("")), (beside, "found")]);
        let embedded = SearchPath::new(&[("maps/yard.map", b"hidden"), ("a.txt", b"hidden")]);
        let (files, name) = embedded.for_level(game.path().join(level)).unwrap();
        assert_eq!(Level::load(&files, &name).unwrap().name(), "yard");
        assert_eq!(files.read("a.txt").unwrap(), b"found");
    }
    assert_eq!(SearchPath::default().for_level("city").unwrap().1, "city");
}

#[test]
fn messages_name_a_level_by_the_path_that_it_was_given_by() {
    let flawed = world("{\n}\n") + "{ \"classname\" \"light\" \"light\" \"-1\" }";
    let game = folder(&[("drafts/Cut.map", "{"), ("drafts/Flawed.map", &flawed), ("drafts/notes", "")]);
    let path = |name: &str| game.path().join(name).display().to_string();
    let open = |name| SearchPath::default().for_level(path(name));

    let (files, name) = open("drafts/Cut.map").unwrap();
    assert_says(&Level::load(&files, &name).unwrap_err().to_string(), &[&path("drafts/Cut.map:1: ")]);
    let (files, name) = open("drafts/Flawed.map").unwrap();
    let level = Level::load(&files, &name).unwrap();
    for warnings in [&level.warnings, &level.look(&files).warnings] {
        assert_says(&warnings[0], &[&path("drafts/Flawed.map:")]);
    }
    for name in ["drafts", "drafts/notes"] {
        assert_says(&open(name).unwrap_err().to_string(), &[&path(name), "this is not a level"]);
    }
}

#[test]
#[cfg(unix)]
fn a_folder_dated_in_the_future_is_listed_again_only_when_its_date_changes() {
    let game = folder(&[]);
    let tomorrow = std::time::SystemTime::now() + std::time::Duration::from_secs(86_400);
    let mut files = SearchPath::default();
    files.add_folder(&game).unwrap();
    for name in ["a.txt", "b.txt"] {
        fs::write(game.path().join(name), "").unwrap();
        fs::File::open(&game).unwrap().set_modified(tomorrow).unwrap();
        assert_eq!(files.list(""), ["a.txt"]);
    }
    fs::write(game.path().join("c.txt"), "").unwrap();
    assert_eq!(files.list("").len(), 3);
}
