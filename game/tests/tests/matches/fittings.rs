//! Sconces, lamps, mirrors and the ending.

use sconce_game_tests::{Layout, Match};
use sconce_shared::{Button, ServerGame};

use crate::weapons::{arm, tap};

const TALLY: &str = "function OnLevelSignal(name) state[name] = (state[name] or 0) + 1 end";

fn brightness(game: &mut Match) -> f32 {
    game.player(0).frame().lights[0].intensity.max_element()
}

fn fired(game: &mut Match) -> String {
    game.run_ticks(2);
    game.lua("state.fired or 0")
}

fn with_sconce(place: [f64; 3]) -> Match {
    let keys = [("spawnflags", "1"), ("angle", "180"), ("target", "relay")];
    let level = Layout::field().point("light_sconce", place, &keys);
    Match::on(
        &level
            .point("trigger_relay", [0.0; 3], &[("targetname", "relay"), ("OnTrigger", "!level.Fired")])
            .script(TALLY),
    )
}

#[test]
fn the_use_key_lights_a_sconce_once_and_it_is_in_nobodys_way() {
    let mut game = with_sconce([40.0, 0.0, 46.0]);
    assert_eq!(brightness(&mut game), 0.0);
    (0..2).for_each(|_| tap(&mut game, Button::Use));
    assert_eq!(fired(&mut game), "1");
    assert!(brightness(&mut game) > 0.0 && !game.player(0).frame().effects.is_empty());
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    assert!(game.player(0).feet().x > 200.0);
}

#[test]
fn a_flare_lights_a_sconce_that_is_out_of_reach() {
    let mut game = with_sconce([300.0, 0.0, 220.0]);
    game.player(0).run("setang -32 0");
    arm(&mut game, Button::Weapon4);
    tap(&mut game, Button::Attack);
    game.run_seconds(1.0);
    assert_eq!(fired(&mut game), "1");
}

#[test]
fn a_lamp_that_is_shot_out_stays_out() {
    let mut game = Match::on(&Layout::field().point("light_lamp", [100.0, 0.0, 46.0], &[("targetname", "lamp")]));
    assert!(brightness(&mut game) > 0.0);
    tap(&mut game, Button::Attack);
    game.fire("lamp TurnOn", 0.2);
    assert_eq!(brightness(&mut game), 0.0);
}

#[test]
fn a_beam_that_two_mirrors_lead_to_a_crystal_lights_it() {
    let level = Layout::field()
        .point("target_laser", [40.0, -200.0, 44.0], &[("angle", "90"), ("dmg", "-1"), ("spawnflags", "1")])
        .point("misc_mirror", [40.0, 0.0, 44.0], &[("angle", "90")])
        .point("misc_mirror", [300.0, 0.0, 44.0], &[("angle", "135")])
        .point("misc_receiver", [300.0, 200.0, 44.0], &[("OnLit", "!level.Fired")]);
    let mut game = Match::on(&level.script(TALLY));
    game.run_seconds(2.0);
    assert_eq!(fired(&mut game), "0");
    tap(&mut game, Button::Use);
    game.run_seconds(2.0);
    assert_eq!(fired(&mut game), "1");
}

#[test]
fn a_beam_between_two_mirrors_that_face_each_other_ends() {
    let level =
        Layout::field().point("target_laser", [200.0, 0.0, 44.0], &[("spawnflags", "1"), ("targetname", "beam")]);
    let mut game = Match::on(&[100.0, 300.0].iter().fold(level, |it, &x| it.point("misc_mirror", [x, 0.0, 44.0], &[])));
    game.run_seconds(0.5);
    assert_eq!(game.player(0).frame().effects.len(), 3 * 17);
}

#[test]
fn after_the_ending_nothing_is_harmed_even_in_a_loaded_game() {
    let mut game = Match::on(&Layout::field().point("target_ending", [0.0; 3], &[("targetname", "end")]));
    game.fire("end", 0.2);
    let save = game.server.save().unwrap();
    game.load(&save).unwrap();
    game.lua("Players()[1]:Damage(50)");
    game.run_seconds(10.0);
    assert_eq!((game.health(), game.server.take_next_level()), (100, None));
}

#[test]
fn a_decoration_is_drawn_though_the_server_has_no_such_thing() {
    let bare = crate::furnished(&Layout::field()).player(0).frame().instances.len();
    let mut game = crate::furnished(&Layout::field().point(
        "misc_decoration",
        [99.0, 0.0, 16.0],
        &[("model", "models/crate.glb")],
    ));
    assert!(game.player(0).frame().instances.len() > bare && game.all("misc_decoration").is_empty());
}
