//! Files that are cut short or corrupt: each is refused by name, or loads as something sound.

use image::ImageFormat;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use sconce_formats::{Level, MemoryFiles, ModelFile};
use sconce_scene::Playback;

use crate::fixtures::*;
use crate::model_writer::{frame, iqm, md2, sp2};
use crate::{bsp, grid, map, scenes};

/// Words of a map that are legal, and as awkward as can be.
const WORDS: [&str; 14] =
    ["0", "-0", "1", "-64", "1e-9", "1e-320", "131072", "3e38", "-3e38", "1e308", "{", "}", "\"", "\u{1b}é"];

/// What loading a file of a few kilobytes may allocate at once. It is mostly what any image may take unquestioned.
const MOST_BYTES: u64 = 16 << 20;
const MAT: &str = "textures/wall, textures/b*:\n kind GLASS\n texture_mask **.wal\n is_light 1\n emissive_factor 2\n";

fn yard_map() -> String {
    let keys = [("_sun_light", "80"), ("_sun_angle", "10 -40"), ("_sun_color", " 1 1 1 "), ("_sun_ambient", " 9 ")];
    let lamp = [("origin", " 1 2 3 "), ("light", " 200 "), ("wait", " 1 "), ("mangle", " 0 -90 0 "), ("angle", " 9 ")];
    let door = cube("wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 1 300");
    entity("worldspawn", &keys, &(map::shard() + &cube("sky 0 0 0 1 1")))
        + &entity("light", &lamp, "")
        + &entity("func_door", &[("origin", " 8 8 8 ")], &door)
}

/// A file of each format, and the level or model that reads it.
fn samples() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    vec![
        ("maps/a.bsp", bsp::yard(false, "func_water").finish(), "a"),
        ("maps/a.bsp", bsp::yard(true, "func_detail").finish(), "a"),
        ("maps/a.map", yard_map().into(), "a"),
        ("textures/wall.wal", wal(&[1, 255], [0x21, 0, 100]), "b"),
        ("textures/wall.wal_json", br#"{"width": 32, "height": 32, "flags": 1, "value": 9}"#.into(), "b"),
        ("textures/wall.png", png(4, |x, y| [x as u8, y as u8, 0, 255]), "b"),
        ("textures/wall.tga", encode(ImageFormat::Tga, 4, |x, y| [x as u8, y as u8, 0, 255]), "b"),
        ("textures/wall.jpg", jpeg(), "b"),
        ("materials/a.mat", MAT.into(), "b"),
        ("maps/a.txt", grid::MAZE.into(), "a"),
        ("maps/a.glb", scenes::hut(1.0), "a"),
        ("maps/c.ent", (world("") + &entity("light", &[("origin", "1 2 3"), ("style", "2")], "")).into(), "c"),
        ("m/a.md2", md2(&["env/dusk.pcx"], &["a1", "a2"]), "m/a.md2"),
        ("m/a.iqm", iqm(Some("env/dusk.pcx"), Some("bend")), "m/a.iqm"),
        ("m/bend.iqm", iqm(None, Some("bend")), "m/b.iqm"),
        ("m/a.sp2", sp2(&["env/dusk.pcx", "env/dusk.pcx"]), "m/a.sp2"),
        ("pics/colormap.pcx", pcx(3), "b"),
        ("env/dusk.pcx", pcx(200), "b"),
    ]
}

fn jpeg() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut bytes, ImageFormat::Jpeg).unwrap();
    bytes.into_inner()
}

/// Loads a level or a model with one file replaced, and says whether anything was found wrong.
fn is_noticed(file: &str, bytes: &[u8], reader: &str) -> bool {
    let files = wal_files(wal(&[1], [0; 3])).with("env/dusk.pcx", pcx(1)).with("m/b.iqm", iqm(Some("env/dusk"), None));
    let files = files.with("maps/b.map", entity("worldspawn", &[("sky", "dusk")], &cube(WALL)));
    let files = files.with("maps/c.bsp", bsp::yard(false, "func_wall").finish()).with(file, bytes);
    // Allocations are counted by thread, so all the work is kept on one.
    thread_local!(static POOL: rayon::ThreadPool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let mut problems = Vec::new();
    let load = || problems = problems_of(&files, reader).unwrap_or_else(|error| vec![error.to_string()]);
    let allocated = POOL.with(|pool| pool.install(|| allocation_counter::measure(load))).bytes_max;
    assert!((1..MOST_BYTES).contains(&allocated), "{file}: {allocated} bytes");
    assert!(!problems.iter().any(|problem| problem.contains(char::is_control)), "{problems:?}");
    problems.iter().any(|problem| problem.starts_with(file))
}

fn problems_of(files: &MemoryFiles, reader: &str) -> Result<Vec<String>, sconce_formats::Error> {
    if reader.contains('.') {
        let file = ModelFile::load(files, reader, None)?;
        file.model.meshes.iter().for_each(|mesh| mesh.check().unwrap());
        frame(&file, Playback::looped(0, 0.15));
        return Ok(file.model.warnings);
    }
    let level = Level::load(files, reader)?;
    let look = level.look(files);
    assert_sound(&level, &look);
    Ok([level.warnings, look.warnings].concat())
}

#[test]
fn every_cut_is_noticed_unless_it_falls_between_entities_or_after_the_image() {
    for (file, bytes, level) in samples() {
        assert!(!is_noticed(file, &bytes, level), "{file} whole");
        // A PNG's last 16 bytes only close it.
        let needed = bytes.len() - if file.ends_with(".png") { 16 } else { 0 };
        for cut in (0..needed).map(|length| &bytes[..length]) {
            let is_whole = match file.rsplit('.').next() {
                Some("map" | "ent") => cut.trim_ascii_end().ends_with(b"}"),
                // These have no mark of their end, and a JPEG's decoder shows as much as there is.
                other => matches!(other, Some("mat" | "txt" | "jpg")),
            };
            assert!(is_noticed(file, cut, level) || is_whole, "{file} cut to {}", cut.len());
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Config::default() })]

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
    fn extreme_counts_and_offsets_never_give_an_unsound_level_or_model(
        at in 0..40usize,
        value in prop_oneof![select(&[0, 1, 3, 4096, 0x3fff_3fff, i32::MAX as u32, 1 << 31, u32::MAX][..]), 0..70_000u32],
    ) {
        for (file, mut bytes, level) in samples() {
            if let Some(word) = bytes.as_chunks_mut().0.get_mut(at) {
                *word = value.to_le_bytes();
                is_noticed(file, &bytes, level);
            }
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
    let level = Level::load(&MemoryFiles::new().with("maps/a.map", world(&"{}\n".repeat(150))), "a").unwrap();
    assert_eq!(level.warnings.len(), 101);
    assert_says(&level.warnings[100], &["50 more"]);
}
