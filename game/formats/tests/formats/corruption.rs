//! Files that are cut short or corrupt: each is refused by name, or loads as something sound.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use sconce_formats::{Level, MemoryFiles};

use crate::fixtures::*;
use crate::{bsp, map};

/// Words of a map that are legal, and as awkward as can be.
const WORDS: [&str; 14] =
    ["0", "-0", "1", "-64", "1e-9", "1e-320", "131072", "3e38", "-3e38", "1e308", "{", "}", "\"", "\u{1b}é"];

fn yard_map() -> String {
    let keys = [("_sun_light", "80"), ("_sun_angle", "10 -40"), ("_sun_color", " 1 1 1 "), ("_sun_ambient", " 9 ")];
    let lamp = [("origin", " 1 2 3 "), ("light", " 200 "), ("wait", " 1 "), ("mangle", " 0 -90 0 "), ("angle", " 9 ")];
    let door = cube("wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 1 300");
    entity("worldspawn", &keys, &(map::shard() + &cube("sky 0 0 0 1 1")))
        + &entity("light", &lamp, "")
        + &entity("func_door", &[("origin", " 8 8 8 ")], &door)
}

/// A file of each format, and the level that reads it.
fn samples() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    vec![
        ("maps/a.bsp", bsp::yard(false, "func_water").finish(), "a"),
        ("maps/a.bsp", bsp::yard(true, "func_detail").finish(), "a"),
        ("maps/a.map", yard_map().into(), "a"),
        ("textures/wall.wal", wal(&[1, 255], [0x21, 0, 100]), "b"),
        ("textures/wall.wal_json", br#"{"width": 32, "height": 32, "flags": 1, "value": 9}"#.into(), "b"),
        ("textures/wall.png", png(4, |x, y| [x as u8, y as u8, 0, 255]), "b"),
        ("pics/colormap.pcx", pcx(3), "b"),
        ("env/dusk.pcx", pcx(200), "b"),
    ]
}

/// Loads a level with one file replaced, and says whether anything was found wrong.
fn is_noticed(file: &str, bytes: &[u8], level: &str) -> bool {
    let files = wal_files(wal(&[1], [0; 3])).with("env/dusk.pcx", pcx(1));
    let files = files.with("maps/b.map", entity("worldspawn", &[("sky", "dusk")], &cube(WALL))).with(file, bytes);
    match Level::load(&files, level) {
        Ok(level) => {
            let look = level.look(&files);
            assert_sound(&level, &look);
            level.warnings.iter().chain(&look.warnings).any(|warning| warning.starts_with(file))
        }
        Err(error) => {
            let message = error.to_string();
            assert!(message.starts_with(file) && !message.contains(char::is_control), "{message:?}");
            true
        }
    }
}

#[test]
fn every_cut_is_noticed_unless_it_falls_between_entities_or_after_the_image() {
    for (file, bytes, level) in samples() {
        assert!(!is_noticed(file, &bytes, level), "{file} whole");
        // A PNG's last 16 bytes only close it.
        let needed = bytes.len() - if file.ends_with(".png") { 16 } else { 0 };
        for cut in (0..needed).map(|length| &bytes[..length]) {
            let is_whole = file.ends_with(".map") && cut.trim_ascii_end().ends_with(b"}");
            assert!(is_noticed(file, cut, level) || is_whole, "{file} cut to {}", cut.len());
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Config::default() })]

    #[test]
    fn corrupt_bytes_never_give_an_unsound_level(
        edits in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), select(&[0, 1, 0x7f, 0x80, 0xff][..])]), 1..6),
    ) {
        for (file, mut bytes, level) in samples() {
            edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
            is_noticed(file, &bytes, level);
        }
    }

    #[test]
    fn extreme_numbers_never_give_an_unsound_level(edits in prop::collection::vec((any::<Index>(), select(&WORDS[..])), 1..5)) {
        let map = yard_map();
        let mut words: Vec<_> = map.split(' ').collect();
        let numbers: Vec<_> = (0..words.len()).filter(|&at| words[at].parse::<f32>().is_ok()).collect();
        edits.iter().for_each(|(at, word)| words[*at.get(&numbers)] = word);
        is_noticed("maps/a.map", words.join(" ").as_bytes(), "a");
    }
}

#[test]
fn warnings_past_a_hundred_are_counted() {
    let level = Level::load(&MemoryFiles::new().with("maps/a.map", world(&"{}".repeat(150))), "a").unwrap();
    assert_eq!(level.warnings.len(), 101);
    assert_says(&level.warnings[100], &["50 more"]);
}
