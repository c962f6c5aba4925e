//! A module's fingerprint is made from the files that each crate lists as `CROSSING`. No type that crosses may be missing.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::fixture;

const CRATES: [&str; 5] = ["renderer/scene", "net", "game/formats", "game/shared", "game/server"];
/// Those of the standard library, whose layout goes with the compiler, and glam's, which are measured.
const FOREIGN: &str = "Arc BTreeMap Box Duration Error Option Result Self Send String Sync Vec Affine2 Affine3A Quat UVec2 Vec2 Vec3 Vec4";

/// Each public type or trait at the top of a file, with the capitalised words that its definition uses as types.
fn definitions(source: &str) -> BTreeMap<String, BTreeSet<String>> {
    let (mut found, mut tokens) = (BTreeMap::new(), source.parse::<TokenStream>().unwrap().into_iter());
    while let Some(token) = tokens.next() {
        let kind = token.to_string();
        if ["struct", "enum", "trait", "type"].contains(&kind.as_str()) {
            let (name, mut words) = (tokens.next().unwrap().to_string(), BTreeSet::new());
            for token in tokens.by_ref() {
                let is_body = matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
                match &token {
                    // A variant's name is not a type, nor is a default method's body a signature.
                    TokenTree::Group(body) if is_body => {
                        body.stream().into_iter().for_each(|part| match (&*kind, &part) {
                            ("enum", TokenTree::Ident(_)) => {}
                            ("trait", TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {}
                            _ => gather(&part, &mut words),
                        })
                    }
                    _ => gather(&token, &mut words),
                }
                if is_body || token.to_string() == ";" {
                    break;
                }
            }
            found.insert(name, words);
        }
    }
    found
}

fn gather(token: &TokenTree, words: &mut BTreeSet<String>) {
    match token {
        TokenTree::Group(group) => group.stream().into_iter().for_each(|token| gather(&token, words)),
        TokenTree::Ident(word) if word.to_string().starts_with(char::is_uppercase) && word.to_string().len() > 1 => {
            words.insert(word.to_string());
        }
        _ => {}
    }
}

/// The types that can be reached from the boundary, and are defined in none of these files.
fn missing_from(files: &[PathBuf]) -> BTreeSet<String> {
    let read = |path: &PathBuf| definitions(&fs::read_to_string(path).unwrap());
    let boundary = read(&fixture::repository().join("game/module/src/boundary.rs"));
    let (mut wanted, mut seen) = (Vec::from_iter(boundary.keys().cloned()), BTreeSet::new());
    let known: BTreeMap<_, _> = files.iter().flat_map(read).chain(boundary).collect();
    while let Some(name) = wanted.pop() {
        if seen.insert(name.clone()) {
            wanted.extend(known.get(&name).into_iter().flatten().cloned());
        }
    }
    seen.retain(|name| !known.contains_key(name) && !FOREIGN.split(' ').any(|foreign| foreign == name));
    seen
}

/// The names that a crate's listed files use, and that it defines only elsewhere. Another crate's type of the same name
/// must not pass for them.
fn namesakes(source: &Path, listed: &[PathBuf]) -> BTreeSet<String> {
    let files = WalkDir::new(source).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let (inside, outside): (Vec<_>, Vec<_>) = files.partition(|path| listed.contains(path));
    let texts = Vec::from_iter(inside.iter().map(|path| fs::read_to_string(path).unwrap()));
    let imports = texts.iter().flat_map(|text| text.lines()).filter(|line| line.starts_with("use sconce_"));
    let known =
        BTreeSet::from_iter(imports.chain([FOREIGN]).flat_map(|line| line.split(|c: char| !c.is_alphanumeric())));
    let [inside, outside]: [BTreeMap<_, _>; 2] = [inside, outside]
        .map(|paths| paths.iter().flat_map(|path| definitions(&fs::read_to_string(path).unwrap())).collect());
    let used = inside.values().flatten().filter(|name| !known.contains(name.as_str()));
    used.filter(|name| outside.contains_key(*name) && !inside.contains_key(*name)).cloned().collect()
}

#[test]
fn the_fingerprint_covers_every_type_that_crosses_into_a_module() {
    let mut listed = Vec::new();
    for source in CRATES.map(|name| fixture::repository().join(name).join("src")) {
        let root = fs::read_to_string(source.join("lib.rs")).unwrap();
        let names = root.split_once("CROSSING").unwrap().1.split('"').skip(1).step_by(2);
        listed.extend(names.map(|name| source.join(name)));
        assert_eq!(namesakes(&source, &listed), BTreeSet::new());
    }
    assert_eq!(missing_from(&listed), BTreeSet::new());

    listed.retain(|path| !path.ends_with("pose.rs"));
    assert_eq!(missing_from(&listed), BTreeSet::from(["Pose".into()]));
}
