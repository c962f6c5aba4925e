//! Noticing saves, and loading again only what they changed.

use std::fs;
use std::sync::Arc;

use sconce_formats::{Files, Level, Library, MemoryFiles, SearchPath, WatchedFiles};

use crate::fixtures::*;
use crate::model_writer::md2;

#[test]
fn only_files_that_were_asked_for_count_as_changes_whether_or_not_they_were_there() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("Old.txt", "1");
    let mut path = SearchPath::default();
    path.add_folder(folder.path()).unwrap();
    let files = WatchedFiles::new(path);
    assert!(files.read("old.txt").is_ok() && files.read("new.txt").is_err());

    write("other.txt", "1");
    assert_eq!(files.changes(), [""; 0]);
    write("NEW.txt", "1");
    write("Old.txt", "22");
    assert_eq!(
        (files.changes(), files.read("new.txt").unwrap()),
        (vec!["new.txt".into(), "old.txt".into()], b"1".into())
    );
    fs::remove_file(folder.path().join("Old.txt")).unwrap();
    assert_eq!([files.changes(), files.changes()], [vec!["old.txt".to_owned()], vec![]]);
}

#[test]
fn a_level_given_by_its_path_finds_its_ent_and_mat_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Yard.map"), world(&cube(WALL))).unwrap();
    fs::write(folder.path().join("yard.mat"), "textures/wall:\nkind SKY").unwrap();
    let (files, name) = SearchPath::default().for_level(folder.path().join("Yard.map")).unwrap();
    let files = WatchedFiles::new(files);
    assert!(Level::load(&files, &name).unwrap().look(&files).materials[0].sky_window);
}

#[test]
fn a_broken_image_or_mat_gives_its_error_and_the_last_good_one() {
    let (library, image) = (Library::default(), |red| png(4, move |_, _| [red, 0, 0, 255]));
    let look = |png: Vec<u8>, factor: &str| {
        let files = MemoryFiles::new().with("maps/a.map", world(&cube(WALL))).with("textures/wall.png", png);
        let files = files.with("materials/a.mat", format!("textures/wall:\nbase_factor {factor}"));
        let look = library.look(&Level::load(&files, "a").unwrap(), &files, &|_| {});
        (look.textures[0].texel([0, 0].into()).x, look.materials[0].base_color.x, look.warnings.len())
    };
    assert_eq!(look(image(255), "0.5"), (1.0, 0.5, 0));
    assert_eq!(look(image(0)[..30].into(), "0.5"), (1.0, 0.5, 1));
    assert_eq!(look(image(0), "half"), (0.0, 0.5, 1));
    assert_eq!(look(image(0), "0.25"), (0.0, 0.25, 0));
}

#[test]
fn a_model_is_loaded_again_only_when_it_or_its_skin_changes() {
    let files = MemoryFiles::new().with("m/a.md2", md2(&[], &["a"])).with("m/skin.png", png(4, |_, _| [9; 4]));
    let library = Library::default();
    let load = |files: MemoryFiles| library.model(&files, "m/a.md2", None);
    let first = load(files.clone()).0.unwrap();
    assert!(Arc::ptr_eq(&first, &load(files.clone().with("maps/a.map", "")).0.unwrap()));
    let (kept, warnings) = load(files.clone().with("m/a.md2", "IDP2"));
    assert!(Arc::ptr_eq(&first, &kept.unwrap()));
    assert_one_warning(&warnings, &["m/a.md2", "cut short"]);
    assert_eq!(load(files.with("m/skin.png", png(8, |_, _| [9; 4]))).0.unwrap().model.textures[0].size().x, 8);
}
