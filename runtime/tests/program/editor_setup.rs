//! `sconce editor-setup`.

use std::{env, fs, path::Path, process::Command};

use sconce_server::{
    LUA_DEFINITIONS, Server,
    manual::{Form, Manual},
};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    fgd,
    sandbox::{Run, Sandbox},
};

const CONFIG: &str = "game/trenchbroom/Sconce";

fn set_up() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("editor-setup game").succeeds();
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

fn config(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&text(sandbox, &format!("{CONFIG}/{name}.cfg"))).unwrap()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

#[test]
fn the_fgd_parses_and_holds_all_that_each_class_declares() {
    let (sandbox, server, common) = (set_up(), Server::builder().build(), Manual::common());
    let classes = fgd::parse(&text(&sandbox, &format!("{CONFIG}/Sconce.fgd")));
    for manual in server.manuals() {
        assert_eq!(classes.contains_key(manual.name), manual.form != Form::Made, "{}", manual.name);
        let Some(class) = classes.get(manual.name) else { continue };
        assert_eq!(class.kind == "@SolidClass", manual.form == Form::Brushes, "{}", manual.name);
        assert!(manual.signals.iter().all(|signal| class.help.contains(signal.usage)), "{}", manual.name);
        for manual in [manual].into_iter().chain((manual.name != "worldspawn").then_some(&common)) {
            let keys = manual.keys.iter().map(|key| key.name).chain(manual.outputs.iter().map(|it| it.name()));
            keys.for_each(|key| assert!(class.keys.contains_key(key), "{key} is not in {class:?}"));
            assert!(manual.flags.iter().all(|flag| class.flags.contains_key(&flag.bit)), "{class:?}");
        }
    }

    let (door, barrel) = (&classes["func_door"], &classes["misc_explobox"]);
    assert_eq!(door.keys["speed"].default.as_deref(), Some("100"));
    assert_eq!(door.keys["target"].kind, "target_destination");
    assert_eq!(door.keys["use"].choices, ["none", "press", "toggle", "hold"]);
    assert_eq!(barrel.header["size"], "-14 -14 0 , 14 14 40");
    assert!(barrel.header["model"].contains(r#"{ "path" : "models/barrel.glb" , "scale" : 32 *"#));
    assert!(sandbox.path("game/models/barrel.glb").is_file());
    assert!(classes["worldspawn"].keys.contains_key("_time_of_day") && classes["light"].keys.contains_key("_color"));
}

#[test]
fn the_game_configuration_names_only_what_exists_and_puts_each_flag_at_its_bit() {
    let sandbox = set_up();
    let game = config(&sandbox, "GameConfig");
    assert_eq!((&game["version"], &game["name"]), (&json!(9), &json!("Sconce")));
    for file in [&game["icon"], &game["entities"]["definitions"][0], &game["fileformats"][0]["initialmap"]] {
        assert!(sandbox.path(CONFIG).join(file.as_str().unwrap()).is_file(), "{file}");
    }
    let textures = sandbox.path("game").join(game["materials"]["root"].as_str().unwrap());
    for texture in ["special/mirror", "special/glass", game["tags"]["brush"][0]["material"].as_str().unwrap()] {
        image::open(textures.join(format!("{texture}.png"))).unwrap();
    }

    let bit = |kind: &str, name: &str| {
        list(&game["faceattribs"][kind]).position(|flag| flag["name"] == name).map(|place| 1 << place)
    };
    assert_eq!(["light", "nodraw", "alphatest"].map(|it| bit("surfaceflags", it)), [1, 128, 1 << 25].map(Some));
    assert_eq!(["water", "current_0", "ladder"].map(|it| bit("contentflags", it)), [32, 1 << 18, 1 << 29].map(Some));
    for tag in list(&game["tags"]["brushface"]).filter(|tag| tag["match"] != "material") {
        let kind = format!("{}s", tag["match"].as_str().unwrap());
        assert!(list(&tag["flags"]).all(|name| bit(&kind, name.as_str().unwrap()).is_some()), "{tag}");
    }
    assert_eq!(text(&sandbox, "game/sconce.d.luau"), LUA_DEFINITIONS);
}

#[test]
fn the_profiles_play_and_check_a_new_map_whose_path_has_spaces() {
    let sandbox = set_up();
    sandbox.write("my game/maps/new map.map", text(&sandbox, &format!("{CONFIG}/initial.map")));
    let folder = sandbox.path("my game").display().to_string();
    // As TrenchBroom does: fill in the variables, and then split at the spaces that are not in quotes.
    let launch = |program: &Value, parameters: &Value, more: &[&str]| {
        let line = parameters.as_str().unwrap().replace("${MAP_DIR_PATH}", "${GAME_DIR_PATH}/maps");
        let line = line.replace("${MAP_FULL_NAME}", "new map.map").replace("${MAP_BASE_NAME}", "new map");
        let line = line.replace("${GAME_DIR_PATH}", &folder);
        let parts = line.split('"').zip([false, true].into_iter().cycle());
        let words =
            parts.flat_map(|(part, quoted)| if quoted { vec![part] } else { part.split_whitespace().collect() });
        let mut command = Command::new(program.as_str().unwrap());
        Run::of(command.args(words).args(more).env("SCONCE_HOME", sandbox.path("home"))).succeeds()
    };
    let (engines, compilers) = (config(&sandbox, "GameEngineProfiles"), config(&sandbox, "CompilationProfiles"));
    let (engine, [play, check]) = (&engines["profiles"][0], [0, 1].map(|it| &compilers["profiles"][it]["tasks"][0]));
    for (program, parameters) in [(&engine["path"], &engine["parameters"]), (&play["tool"], &play["parameters"])] {
        let state = launch(program, parameters, &["--headless", "+wait", "20", "+state"]).json().remove(0);
        assert_eq!((&state["map"], &state["on_ground"]), (&json!("new map"), &json!(true)));
    }
    let report = launch(&check["tool"], &check["parameters"], &["--json"]).json().remove(0);
    assert_eq!(report[0]["problems"], json!([]));
}

#[test]
fn a_second_run_updates_what_is_ours_and_keeps_what_is_the_users() {
    let sandbox = set_up();
    let (fgd, glass) = (format!("{CONFIG}/Sconce.fgd"), "game/textures/special/glass.png");
    assert!(sandbox.run("editor-setup game").succeeds().stdout().contains("game: 0 files written"));

    // As an older version would have left it.
    let mut ledger: Value = serde_json::from_str(&text(&sandbox, "game/.sconce-setup.json")).unwrap();
    ledger["sconce.d.luau"] = json!(xxh3_64(b"old"));
    sandbox.write("game/.sconce-setup.json", ledger.to_string());
    sandbox.write("game/sconce.d.luau", "old");
    sandbox.write(&fgd, "mine");
    fs::remove_file(sandbox.path(glass)).unwrap();
    assert!(sandbox.run("editor-setup game").succeeds().stdout().contains("kept your Sconce.fgd"));
    assert_eq!([text(&sandbox, &fgd), text(&sandbox, "game/sconce.d.luau")], ["mine", LUA_DEFINITIONS]);
    assert!(sandbox.path(glass).is_file());

    sandbox.write("game/.sconce-setup.json", "damaged");
    sandbox.write(glass, "mine");
    sandbox.run("editor-setup game").succeeds();
    assert_eq!([text(&sandbox, &fgd), text(&sandbox, glass)], ["mine"; 2]);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("editor-setup maps/yard.map").fails(1, &["cannot make the folder", "yard.map"]);
    sandbox.write("game/textures", "in the way");
    sandbox.run("editor-setup game").fails(1, &["cannot make the folder", "textures"]);
    sandbox.run("editor-setup").fails(2, &["<DIR>"]);
}

#[cfg(target_os = "linux")]
#[test]
fn installing_puts_the_configuration_where_trenchbroom_looks() {
    let sandbox = Sandbox::new();
    Run::of(sandbox.command("editor-setup game --install").env("HOME", sandbox.path("user"))).succeeds();
    assert!(sandbox.path("user/.TrenchBroom/games/Sconce/GameConfig.cfg").is_file());
    assert!(!sandbox.path(CONFIG).exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_programs_path_reaches_trenchbroom_as_text_or_not_at_all() {
    let sandbox = Sandbox::new();
    // A link, since a copy is large, and may be busy while another test forks.
    let links = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let run_as = |name: &str| {
        let program = links.path().join(name);
        fs::hard_link(env!("CARGO_BIN_EXE_sconce"), &program).unwrap();
        Run::of(Command::new(program).arg("editor-setup").arg(sandbox.path("game")))
    };
    run_as("two\nlines").fails(1, &["TrenchBroom cannot be given the path", r"two\nlines"]);
    assert!(!sandbox.path("game").exists());

    run_as(r#"é "${x}" \"#).succeeds();
    let (engines, compilers) = (config(&sandbox, "GameEngineProfiles"), config(&sandbox, "CompilationProfiles"));
    assert!(engines["profiles"][0]["path"].as_str().unwrap().ends_with(r#"/é "${x}" \"#));
    assert!(compilers["profiles"][0]["tasks"][0]["tool"].as_str().unwrap().ends_with(r#"/é "${"$"}{x}" \"#));
}

#[test]
fn the_class_reference_is_up_to_date() {
    let (fresh, page) =
        (text(&set_up(), "game/classes.md"), Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/classes.md"));
    if env::var_os("SCONCE_BLESS").is_some() {
        fs::write(&page, &fresh).unwrap();
    }
    let is_fresh = fs::read_to_string(page).unwrap().lines().eq(fresh.lines());
    assert!(is_fresh, "docs/classes.md is stale: run this test with SCONCE_BLESS=1 to rewrite it");
}
