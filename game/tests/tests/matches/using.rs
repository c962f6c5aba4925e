//! The use key, and the hint that says what it would do.

use sconce_game_tests::{Layout, Match, assert_near};

/// A panel 40 units ahead, whose outputs are written down.
fn panel(class: &str, keys: &[(&str, &str)]) -> Match {
    let keys = [keys, &[("targetname", "it"), ("angle", "-2"), ("lip", "120")]].concat();
    let script = "function OnEntityOutput(_, name) if name:find('^use') then table.insert(state, name) end end";
    Match::on(&Layout::field().box_entity(class, &keys, [40.0, -64.0, 0.0], [48.0, 64.0, 128.0]).script(script))
}

fn play(game: &mut Match, steps: &[&str]) {
    for script in steps {
        game.player(0).run(script);
        game.run_seconds(0.5);
    }
}

#[test]
fn each_way_of_using_sends_its_own_outputs() {
    for (usage, outputs) in
        [("press", "use use"), ("Toggle", "use useon use useoff"), ("hold", "use useon useoff use useon"), ("none", "")]
    {
        let mut game = panel("func_wall", &[("use", usage)]);
        play(&mut game, &["+use", "-use", "+use"]);
        assert_eq!(game.lua("table.concat(state, ' ')"), outputs);
    }
}

#[test]
fn a_toggled_door_stays_and_a_held_one_shuts_when_its_player_lets_go_or_looks_away() {
    let cases: [(_, &[_], _); 5] = [
        ("toggle", &["+use", "-use"], -8),
        ("toggle", &["+use", "-use", "+use"], 0),
        ("hold", &["+use"], -8),
        ("hold", &["+use", "-use"], 0),
        ("hold", &["+use", "setang 0 180"], 0),
    ];
    for (usage, steps, z) in cases {
        let mut game = panel("func_door", &[("use", usage)]);
        play(&mut game, steps);
        game.run_seconds(5.0);
        assert_near!(game.stance("it").origin.z, z);
    }
}
