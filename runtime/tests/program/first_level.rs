//! The level that docs/first-level.md has its reader make.

use serde_json::{Value, json};

use crate::sandbox::{Live, Sandbox, vector};

const PAGE: &str = include_str!("../../../docs/first-level.md");
const MAP: &str = include_str!("../../../docs/first-level/first.map");
const SCRIPT: &str = include_str!("../../../docs/first-level/first.lua");

#[test]
fn the_page_shows_the_keys_and_the_script_of_the_finished_level() {
    let blocks = |start| PAGE.split("```").filter_map(move |block| block.strip_prefix(start)).map(str::trim);
    assert_eq!(Vec::from_iter(blocks("lua")), [SCRIPT.trim()]);
    assert_eq!(blocks("text").count(), 5);
    for keys in blocks("text") {
        assert!(MAP.split('{').any(|entity| keys.lines().all(|line| entity.contains(line))), "{keys}");
    }
}

#[test]
fn a_player_opens_the_gate_and_carries_the_crate_through_for_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/first.map", MAP);
    sandbox.write("maps/first.lua", SCRIPT);
    assert_eq!(sandbox.run("check maps/first.map --json").succeeds().json()[0][0]["problems"], json!([]));

    let mut game = Live::start(&mut sandbox.command("maps/first.map --headless"));
    game.send("setpos -40 -80 24; setang 0 0; wait 4; +use; wait; -use; wait 80");
    let gate: Value = serde_json::from_str(&game.answer("entities gate")).unwrap();
    assert!(vector(&gate[0]["origin"]).z > 80.0, "{gate}");

    game.send("setpos -64 24 24; setang 35 90; wait 4; +use; wait; -use; setang 0 90; wait 20");
    let state =
        game.state_after("setpos -64 0 24; setang 0 45; wait 10; setang 0 0; wait 10; +forward; wait 18; -forward");
    assert_eq!(state["message"], "Delivered!");
    assert_eq!(game.state_after("+use; wait; -use; setpos 192 0 24; wait 4")["message"], "You have the blue key.");
    game.quits();
}
