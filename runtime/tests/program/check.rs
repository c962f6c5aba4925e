//! `sconce check`.

use crate::sandbox::{Run, Sandbox};

const FLAWED: &str = r#"{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) gone 0 0 0 1 1
}
}
{
"classname" "misc_dragon"
}
"#;

#[test]
fn it_lists_each_problem_with_its_place_and_needs_no_gpu() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/flawed.map", FLAWED);
    let mut command = sandbox.command("check maps/flawed.map maps/yard.map");
    let run = Run::of(command.env("VK_DRIVER_FILES", "none")).succeeds();
    for problem in [
        "maps/flawed.map:3: this brush is left out",
        "maps/flawed.map:7: the class \"misc_dragon\" is unknown",
        "maps/flawed.map: it has no start",
        "maps/flawed.map: it has no light",
        "maps/yard.map: level, ",
        "is missing from textures/",
    ] {
        assert!(run.stdout().contains(problem), "{problem:?} is not in:\n{}", run.stdout());
    }
}

#[test]
fn a_refused_file_fails_the_run_and_the_rest_are_still_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("readme.txt", "Hello");
    sandbox.write("a.md2", "IDP2");
    sandbox.write("a.pak", "PACK");
    sandbox.write("maze.txt", "#@.D>#");
    let run = sandbox.run("check --json readme.txt a.md2 a.pak gone.iqm maze.txt models/automaton.glb orrery");
    let reports =
        run.fails(1, &["4 of 7 refused", "readme.txt:1: this is not a grid", "a.md2: ", "a.pak", "gone.iqm"]).json();
    let reports = reports[0].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(reports.iter().map(|it| it["ok"] == true)),
        [false, false, false, false, true, true, true]
    );
    let [.., maze, automaton, orrery] = &reports[..] else { panic!() };
    assert_eq!(
        (&maze["contents"]["classes"]["func_door"], &maze["contents"]["missing_textures"]),
        (&1.into(), &0.into())
    );
    assert!(automaton["kind"] == "model" && automaton["contents"]["joints"].as_u64() > Some(5));
    assert_eq!(orrery["problems"], serde_json::json!([]));
}

#[test]
fn the_levels_in_an_archive_are_checked_too() {
    let (sandbox, name) = (Sandbox::new(), format!("{:\0<56}", "maps/flawed.map"));
    let numbers = |a: usize, b: usize| [a, b].map(|it| (it as u32).to_le_bytes()).concat();
    sandbox.write(
        "a.pak",
        [b"PACK", &numbers(12, 64)[..], name.as_bytes(), &numbers(76, FLAWED.len()), FLAWED.as_bytes()].concat(),
    );
    let report = &sandbox.run("check a.pak --json").succeeds().json()[0][0];
    assert_eq!(
        (&report["contents"]["files"], &report["contents"]["levels"][0]),
        (&1.into(), &"maps/flawed.map".into())
    );
    assert!(report["problems"][0].as_str().unwrap().starts_with("maps/flawed.map:3: "));
}
