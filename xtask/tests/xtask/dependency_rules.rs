//! Which crate may depend on which.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

use crate::fixture;

/// What the game must run without: the GPU, the window and the network.
const PLATFORM_CRATES: [&str; 3] = ["ash", "winit", "quinn"];

/// A crate depends only on those in rows before its own.
const ORDER: [&[&str]; 7] = [
    &["renderer/scene"],
    &["game/formats"],
    &["game/shared"],
    &["game/client", "game/server"],
    &["game/realm"],
    &["game/module"],
    &["runtime"],
];

/// Every broken rule in the workspace at `root`.
fn violations(root: &Path) -> Vec<String> {
    let folders = members(root);
    let mut found = Vec::new();
    for (package, folder) in &folders {
        for dependency in dependencies(root, package) {
            if let Some(rule) = broken_rule(folder, &dependency, folders.get(&dependency).map(PathBuf::as_path)) {
                found.push(format!("{package} depends on {dependency}: {rule}"));
            }
        }
    }
    found
}

/// The rule that forbids the crate in `folder` to depend on `name`, which is in `ours` if it is one of ours.
fn broken_rule(folder: &Path, name: &str, ours: Option<&Path>) -> Option<&'static str> {
    let row = |folder: &Path| ORDER.iter().position(|row| row.iter().any(|listed| folder == Path::new(listed)));
    if folder.starts_with("game") && PLATFORM_CRATES.contains(&name) {
        return Some("the game needs no platform");
    }
    if folder.starts_with("renderer") && !folder.starts_with("renderer/examples") && name == "winit" {
        return Some("the renderer takes any window");
    }
    if folder == Path::new("renderer/scene") && name == "ash" {
        return Some("scenes are plain data");
    }
    let ours = ours?;
    if (folder.starts_with("renderer") || folder.starts_with("net")) && ours.starts_with("game") {
        Some("the renderer and net stand alone")
    } else if folder == Path::new("xtask") {
        Some("xtask installs what the others need to build")
    } else {
        let is_backward =
            ours == Path::new("runtime") || row(ours).zip(row(folder)).is_some_and(|(to, from)| to >= from);
        is_backward.then_some("dependencies run one way")
    }
}

/// The workspace's packages, and the folder of each from the root.
fn members(root: &Path) -> BTreeMap<String, PathBuf> {
    let metadata: Value = serde_json::from_str(&cargo(root, "metadata --no-deps --format-version=1")).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let member = |package: &Value| {
        let manifest = PathBuf::from(text(&package["manifest_path"]));
        let folder = manifest.parent().unwrap().strip_prefix(text(&metadata["workspace_root"])).unwrap();
        (text(&package["name"]), folder.to_owned())
    };
    metadata["packages"].as_array().unwrap().iter().map(member).collect()
}

/// All that `package` and its tests need, however indirectly. `cargo metadata` would not do: it merges
/// the features that every member asks for.
fn dependencies(root: &Path, package: &str) -> BTreeSet<String> {
    let tree = cargo(root, &format!("tree --package {package} --all-features --edges normal,build,dev --prefix none"));
    tree.lines().filter_map(|line| line.split(' ').next()).filter(|name| *name != package).map(String::from).collect()
}

fn cargo(root: &Path, args: &str) -> String {
    let output = Command::new(env!("CARGO")).args(args.split(' ')).current_dir(root).output().unwrap();
    assert!(output.status.success(), "cargo {args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The violations of a workspace made of `edges`: pairs of folders whose first depends on its second.
/// Each package is named as its folder is.
fn violations_of(edges: &[(&str, &str)]) -> Vec<String> {
    let name = |folder: &str| folder.rsplit('/').next().unwrap().to_owned();
    let folders: BTreeSet<&str> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    let members = Vec::from_iter(&folders);
    let mut files = vec![("Cargo.toml".to_owned(), format!("[workspace]\nresolver = '3'\nmembers = {members:?}"))];
    for folder in folders {
        let mut manifest = format!("[package]\nname = '{}'\nedition = '2024'\n[dependencies]\n", name(folder));
        for (_, to) in edges.iter().filter(|(from, _)| *from == folder) {
            manifest += &format!("{}.path = '{}{to}'\n", name(to), "../".repeat(folder.split('/').count()));
        }
        files.extend([(format!("{folder}/Cargo.toml"), manifest), (format!("{folder}/src/lib.rs"), String::new())]);
    }
    violations(fixture::tree(&files).path())
}

#[test]
fn the_repository_keeps_the_dependency_rules() {
    assert_eq!(violations(&fixture::repository()), [""; 0]);
}

#[test]
fn the_server_build_has_no_sound_input_or_window_library() {
    let desktop = |features: &str| {
        let tree = cargo(&fixture::repository(), &format!("tree -p sconce{features} --edges normal --prefix none"));
        let is_used = |name: &&str| tree.lines().any(|line| line.starts_with(name));
        Vec::from_iter(
            ["alsa", "cpal", "gilrs", "kira", "libudev", "wayland", "winit", "x11"].into_iter().filter(is_used),
        )
    };
    assert!(desktop("").contains(&"winit"));
    assert_eq!(desktop(" --no-default-features"), [""; 0]);
}

#[test]
fn the_game_may_not_reach_a_platform_crate_even_indirectly() {
    for platform in PLATFORM_CRATES {
        let found = violations_of(&[("game/shared", "net"), ("net", platform)]);
        assert_eq!(found, [format!("shared depends on {platform}: the game needs no platform")]);
    }
}

#[test]
fn each_forbidden_edge_is_caught() {
    for (from, to, rule) in [
        ("renderer", "game/data", "stand alone"),
        ("net", "game/shared", "stand alone"),
        ("renderer", "winit", "any window"),
        ("renderer/scene", "ash", "plain data"),
        ("game/client", "game/server", "one way"),
        ("game/server", "game/client", "one way"),
        ("game/formats", "game/shared", "one way"),
        ("game/data", "runtime", "one way"),
        ("xtask", "game/data", "xtask installs"),
    ] {
        let found = violations_of(&[(from, to)]);
        assert!(found.len() == 1 && found[0].contains(rule), "{from} on {to} gave {found:?}");
    }
}
