//! PAK and PKZ archives on the search path.

use std::fs;
use std::io::{Cursor, ErrorKind, Write};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use sconce_formats::{Files, Level, SearchPath};
use tempfile::TempDir;

use crate::fixtures::*;

fn pak(files: &[(&str, &str)]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, text) in files {
        directory.extend(name.bytes().chain([0]).chain(std::iter::repeat(0xcd)).take(56));
        directory.extend([12 + body.len(), text.len()].iter().flat_map(|&number| (number as u32).to_le_bytes()));
        body.extend(text.bytes());
    }
    let [offset, length] = [12 + body.len(), directory.len()].map(|number| (number as u32).to_le_bytes());
    [b"PACK", &offset[..], &length, &body, &directory].concat()
}

fn pkz(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn both(files: &[(&str, &str)]) -> [(&'static str, Vec<u8>); 2] {
    [("a.PAK", pak(files)), ("a.Pkz", pkz(files))]
}

fn game(files: &[(&str, Vec<u8>)]) -> (SearchPath, TempDir) {
    let (mut search_path, folder) = (SearchPath::default(), TempDir::new().unwrap());
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    search_path.add_folder(&folder).unwrap();
    (search_path, folder)
}

#[test]
fn a_level_is_found_in_an_archive_whatever_the_case_and_slashes() {
    let map = world(&cube(WALL));
    for archive in both(&[("Maps\\Yard.MAP", &map), ("maps/deep/b.txt", ""), ("maps2/c.txt", ""), ("maps/e/", "")]) {
        let (files, folder) = game(std::slice::from_ref(&archive));
        assert_eq!(Level::load(&files, "yard").unwrap().models[0].brushes.len(), 1);
        assert_eq!(files.list("MAPS"), ["maps/yard.map"]);

        let mut alone = SearchPath::default();
        alone.add_folder(folder.path().join(archive.0)).unwrap();
        assert_eq!(alone.read("maps/yard.map").unwrap(), map.as_bytes());
    }
}

#[test]
fn loose_files_hide_archives_and_later_archives_hide_earlier_ones() {
    let (files, _folder) = game(&[
        ("pak10.pak", pak(&[("a", "10"), ("b", "10"), ("c", "10")])),
        ("PAK9.pak", pak(&[("a", "9"), ("d", "9")])),
        ("pak0.pak", pak(&[("d", "0"), ("e", "0")])),
        ("textures.pkz", pkz(&[("b", "zip"), ("c", "zip")])),
        ("c", "loose".into()),
    ]);
    for (name, text) in [("a", "10"), ("b", "zip"), ("c", "loose"), ("d", "9"), ("e", "0")] {
        assert_eq!(files.read(name).unwrap(), text.as_bytes(), "{name}");
    }
}

#[test]
fn a_level_given_by_its_path_brings_its_game_folders_archives() {
    let (_, folder) = game(&[("pak0.pak", pak(&[("pics/a.txt", "packed")]))]);
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/yard.map"), "").unwrap();
    let (files, _) = SearchPath::default().for_level(folder.path().join("maps/yard.map")).unwrap();
    assert_eq!(files.read("pics/a.txt").unwrap(), b"packed");
}

#[test]
fn a_name_that_leads_out_of_an_archive_is_left_out() {
    for archive in both(&[("../up.txt", "x"), ("/rooted.txt", "x"), ("bell\x07", "x")]) {
        let (files, _folder) = game(std::slice::from_ref(&archive));
        assert_eq!(files.list(""), [&archive.0.to_lowercase(), "rooted.txt"]);
        assert_eq!(files.read("../up.txt").unwrap_err().kind(), ErrorKind::NotFound);
    }
}

#[test]
fn an_archive_cut_anywhere_is_one_warning_and_the_rest_load() {
    for (name, bytes) in both(&[("a.txt", "text")]) {
        for length in 0..bytes.len() {
            let (mut files, _folder) = game(&[(name, bytes[..length].into()), ("b.pak", pak(&[("b.txt", "b")]))]);
            assert_one_warning(&files.take_warnings(), &[name]);
            assert_eq!(files.read("b.txt").unwrap(), b"b");
        }
    }
}

#[test]
fn an_entry_that_lies_about_its_length_is_refused_by_the_archives_name() {
    let text = "x".repeat(1000);
    for (name, mut bytes) in both(&[("a.txt", &text)]) {
        let at = bytes.windows(4).rposition(|word| word == 1000u32.to_le_bytes()).unwrap();
        for (claim, cause) in [(100_000u32, name), (1 << 30, "256 MiB")] {
            bytes[at..at + 4].copy_from_slice(&claim.to_le_bytes());
            let (files, _folder) = game(&[(name, bytes.clone())]);
            assert_says(&files.read("a.txt").unwrap_err().to_string(), &[name, cause]);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(56), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_corrupt_archive_gives_no_more_than_it_holds(edits in prop::collection::vec(any::<(Index, u8)>(), 1..6)) {
        for (name, mut bytes) in both(&[("a.txt", "one"), ("b.txt", "two two two two")]) {
            edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
            let (files, _folder) = game(&[(name, bytes.clone())]);
            for file in files.list("") {
                match files.read(&file) {
                    Ok(read) => prop_assert!(read.len() <= bytes.len()),
                    Err(error) => prop_assert!(error.to_string().contains(name), "{error}"),
                }
            }
        }
    }
}
