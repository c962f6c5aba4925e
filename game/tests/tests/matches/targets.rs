//! Entities that do something when they are triggered.

use glam::Vec3;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::{Event, LineEnd, Link};
use sconce_shared::message::{Bulletin, Change, Message};
use sconce_shared::{Body, Cue, ServerGame, Shape, Trust};

use crate::movement::after;
use crate::movers::{was_fired, with_witness};

/// A field with a witness named `seen`, and an entity named `it` that targets that.
fn with_it(class: &str, origin: [f64; 3], keys: &[(&str, &str)]) -> Layout {
    with_witness(Layout::field(), "seen").point(class, origin, &[keys, &[("targetname", "it")]].concat())
}

/// What the clients are told as a game goes on.
pub fn overheard(game: &mut Match, play: impl FnOnce(&mut Match)) -> Vec<Change> {
    let mut line: LineEnd = game.connect(Trust::Local);
    play(game);
    let changes = std::iter::from_fn(|| line.poll()).filter_map(|event| match event {
        Event::Reliable(bytes) => match Bulletin::decode(&bytes).unwrap() {
            Bulletin::Changes(_, changes) => Some(changes),
            _ => None,
        },
        _ => None,
    });
    changes.flatten().filter(|change| !matches!(change, Change::Member(..))).collect()
}

pub fn cues(changes: Vec<Change>) -> Vec<Cue> {
    changes.into_iter().filter_map(|change| if let Change::Cue(cue) = change { Some(cue) } else { None }).collect()
}

#[test]
fn a_speaker_plays_once_or_switches_its_loop() {
    let speaker = |flags| {
        let keys = [("noise", "World\\Hum"), ("volume", "0.5"), ("spawnflags", flags)];
        overheard(&mut Match::on(&with_it("target_speaker", [1.0, 2.0, 3.0], &keys)), |game| game.fire("it", 0.1))
    };
    let [Change::Sound(sound, place)] = &speaker("0")[..] else { panic!() };
    assert_eq!((&*sound.file, sound.volume, *place), ("sound/world/hum.wav", 0.5, Vec3::new(1.0, 2.0, 3.0)));
    assert!(matches!(speaker("1")[..], [Change::Body(_, Body { shape: Shape::Sound(_), is_present: false, .. })]));
    assert!(matches!(speaker("2")[..], [Change::Body(_, Body { shape: Shape::Sound(_), is_present: true, .. })]));
}

#[test]
fn an_explosion_waits_harms_what_it_can_see_and_fires() {
    let level = with_it("target_explosion", [100.0, 0.0, 28.0], &[("dmg", "80"), ("delay", "1"), ("target", "seen")]);
    let sheltered = level.clone().block([40.0, -64.0, 0.0], [48.0, 64.0, 128.0]);
    for (level, health) in [(level, 70), (sheltered, 100)] {
        let mut game = Match::on(&level);
        game.fire("it", 0.9);
        assert!(game.health() == 100 && !was_fired(&game, "seen"));
        let cues = cues(overheard(&mut game, |game| game.run_seconds(0.3)));
        assert!(matches!(&cues[..], [cue] if cue.name == Cue::EXPLOSION && cue.origin.x == 100.0), "{cues:?}");
        assert!(was_fired(&game, "seen"));
        assert_near!(game.health(), health, 1.0);
    }
}

#[test]
fn a_splash_sprays_what_its_number_says_along_its_angles() {
    for (number, name) in (1..).zip(Cue::SPLASHES) {
        let keys = [("sounds", &*number.to_string()), ("angle", "90"), ("count", "64")];
        let mut game = Match::on(&with_it("target_splash", [0.0; 3], &keys));
        let [cue] = &cues(overheard(&mut game, |game| game.fire("it", 0.1)))[..] else { panic!() };
        assert!(cue.name == name && cue.direction.abs_diff_eq(Vec3::Y, 1e-5) && cue.strength == 2.0, "{cue:?}");
    }
}

#[test]
fn a_laser_burns_while_it_is_on_unless_a_crate_is_in_its_way() {
    let along = with_it("target_laser", [200.0, 0.0, 16.0], &[("angle", "180"), ("dmg", "2")]);
    let aimed = with_it("target_laser", [0.0, 200.0, 16.0], &[("target", "mark"), ("dmg", "2")]);
    let aimed = aimed.point("info_notnull", [0.0, -50.0, 16.0], &[("targetname", "mark")]);
    let blocked = along.clone().point("misc_crate", [100.0, 0.0, 16.0], &[]);
    for (level, health) in [(along, 80), (aimed, 80), (blocked, 100)] {
        let mut game = Match::on(&level);
        game.run_seconds(1.0);
        game.fire("it", 1.0);
        game.fire("it", 1.0);
        assert_near!(game.health(), health, 2.0);
    }
}

#[test]
fn a_laser_in_the_second_dialect_switches_its_target_after_itself() {
    let level = with_it("target_laser", [0.0, 99.0, 9.0], &[("target", "seen"), ("delay", "0.5")]);
    let mut game = Match::on(&Layout::field().file("maps/test.map", &format!("// Game: Q2RTXP\n{}", level.text())));
    game.fire("it", 0.4);
    assert!(!was_fired(&game, "seen"));
    game.run_seconds(0.2);
    assert!(was_fired(&game, "seen"));
}

#[test]
fn an_earthquake_jolts_a_player_for_as_long_as_its_count() {
    let mut game = Match::on(&with_it("target_earthquake", [900.0; 3], &[("count", "2")]));
    let cues = cues(overheard(&mut game, |game| game.fire("it", 3.0)));
    assert!(cues.len() == 5 && cues.iter().all(|cue| cue.name == Cue::QUAKE), "{cues:?}");
    let rest = game.player(0).feet();
    game.run_seconds(1.0);
    assert!(rest.length() > 1.0 && game.player(0).feet() == rest);
}

#[test]
fn secrets_and_goals_are_counted_once_and_help_is_kept() {
    for (class, tally) in [("target_secret", "secrets"), ("target_goal", "goals")] {
        let mut game = Match::on(&with_it(class, [0.0; 3], &[("target", "seen")]).entity(class, &[]));
        (0..2).for_each(|_| game.fire("it", 0.1));
        assert_eq!(game.progress()[tally], serde_json::json!({ "found": 1, "total": 2 }));
        assert!(was_fired(&game, "seen"));
    }
    let mut game = Match::on(&with_it("target_help", [0.0; 3], &[("message", "Find the lamp"), ("spawnflags", "1")]));
    game.fire("it", 0.1);
    assert_eq!(game.progress()["help"][0], "Find the lamp");
    assert_eq!(game.player(0).state()["message"], "Find the lamp");
}

#[test]
fn a_spawner_throws_a_new_entity_each_time() {
    let keys = [("target", "misc_crate"), ("angle", "90"), ("speed", "300")];
    let mut game = Match::on(&with_it("target_spawner", [300.0, 0.0, 100.0], &keys));
    (0..2).for_each(|_| game.fire("it", 3.0));
    let crates = game.all("misc_crate");
    assert!(crates.len() == 2 && crates.iter().all(|it| it.origin.y > 80.0 && it.origin.z < 60.0), "{crates:?}");
}

#[test]
fn a_lock_asks_for_its_key_and_takes_it() {
    let server = sconce_server::Server::default();
    let keys: Vec<_> = server.manuals().map(|manual| manual.name).filter(|name| name.starts_with("key_")).collect();
    assert_eq!(keys.len(), 9);
    for key in keys {
        let lock = with_it("trigger_key", [0.0; 3], &[("item", key), ("target", "seen")]);
        let mut game = Match::on(&lock.point(key, [100.0, 0.0, 24.0], &[]));
        game.fire("it", 0.1);
        assert!(game.player(0).state()["message"].as_str().unwrap().starts_with("You need the "));
        game.player(0).run("+forward");
        game.run_seconds(1.0);
        assert!(game.progress()["items"][key] == 1 && game.all(key).is_empty() && !was_fired(&game, "seen"));
        game.fire("it", 0.1);
        assert!(game.progress()["items"][key].is_null() && was_fired(&game, "seen"));
    }
}

#[test]
fn an_elevator_goes_to_the_floor_of_the_button_that_calls_it() {
    let mut level = Layout::field().entity("trigger_elevator", &[("targetname", "call"), ("target", "car")]);
    for (floor, z) in [("0", 0.0), ("1", 100.0), ("2", 200.0)] {
        let (corner, button) = (format!("floor{floor}"), format!("button{floor}"));
        level = level.point("path_corner", [500.0, 0.0, z], &[("targetname", &corner), ("wait", "-1")]);
        let keys = [("targetname", &*button), ("target", "call"), ("pathtarget", &corner)];
        level = level.box_entity("func_button", &keys, [900.0, 0.0, z], [908.0, 8.0, z + 8.0]);
    }
    let car = [("targetname", "car"), ("target", "floor0")];
    let mut game = Match::on(&level.box_entity("func_train", &car, [500.0, 0.0, 0.0], [564.0, 64.0, 8.0]));
    for (button, z) in [("button2", 200), ("button1", 100), ("button0", 0)] {
        game.fire(button, 3.0);
        assert_near!(game.stance("car").origin.z, z);
    }
}

#[test]
fn an_area_portal_passes_a_trigger_on() {
    let keys = [("targetname", "it"), ("target", "seen")];
    let level = with_witness(Layout::field(), "seen").box_entity("func_areaportal", &keys, [50.0; 3], [60.0; 3]);
    let mut game = Match::on(&level);
    game.fire("it", 0.1);
    assert!(was_fired(&game, "seen"));
}

#[test]
fn a_model_with_a_box_blocks_until_it_is_hidden() {
    let keys = [("model", "models/x.glb"), ("mins", "-16 -16 0"), ("maxs", "16 16 64")];
    let mut game = after(&with_it("misc_model", [100.0, 0.0, 0.0], &keys), "+forward", 1.0);
    assert_near!(game.player(0).feet().x, 68);
    game.fire("it", 1.0);
    assert!(game.player(0).feet().x > 200.0);
}

#[test]
fn the_console_gives_items_and_refuses_a_name_that_nothing_has() {
    let mut game = Match::on(&Layout::field());
    game.server.command("give", &["KEY_pass"]).unwrap();
    assert_eq!(game.progress()["items"]["key_pass"], 1);
    assert!(game.server.command("fire", &["nobody"]).unwrap_err().to_string().contains("nothing is named"));
}
