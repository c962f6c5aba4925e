//! What monsters notice, and what they do about it.

use sconce_game_tests::{Layout, Match};
use sconce_shared::{Button, ServerGame};

use crate::furnished;
use crate::weapons::tap;

const TALLY: &str = "function OnLevelSignal(name) state[name] = Time() end";

/// It is named `foe`, is 400 units ahead of the player, and faces them unless its keys say otherwise.
fn facing(level: Layout, class: &str, keys: &[(&str, &str)]) -> Match {
    let usual = [("targetname", "foe"), ("angle", "180"), ("OnAlert", "!level.Alert")];
    let usual = usual.into_iter().filter(|(key, _)| keys.iter().all(|(own, _)| own != key));
    furnished(&level.point(class, [400.0, 0.0, 24.0], &Vec::from_iter(usual.chain(keys.iter().copied()))).script(TALLY))
}

fn has(game: &mut Match, signal: &str) -> bool {
    game.lua(&format!("state.{signal} ~= nil")) == "true"
}

fn lamplit() -> Layout {
    Layout::field().point("light_lamp", [0.0, 0.0, 120.0], &[("targetname", "lamp")])
}

#[test]
fn a_sentry_sees_only_a_player_who_is_lit() {
    let shaded = lamplit().block([-64.0, -64.0, 80.0], [64.0, 64.0, 88.0]);
    for (level, is_seen) in [(Layout::field(), false), (shaded, false), (lamplit(), true)] {
        let mut game = facing(level, "monster_sentry", &[]);
        game.run_seconds(3.0);
        assert_eq!((has(&mut game, "alert"), game.health() < 100), (is_seen, is_seen));
    }
}

#[test]
fn a_flare_gives_a_player_away_and_another_games_soldier_needs_no_light() {
    let mut game = facing(Layout::field(), "monster_sentry", &[]);
    game.lua("Spawn('missile_flare', { origin = vector.create(0, 100, 8), speed = 1 })");
    game.run_seconds(0.5);
    assert!(has(&mut game, "alert"));
    let mut game = facing(Layout::field(), "monster_soldier_light", &[]);
    game.run_seconds(0.5);
    assert!(has(&mut game, "alert") && game.problems().is_empty());
}

#[test]
fn one_with_its_back_turned_hears_a_shot_unless_it_lies_in_ambush() {
    for (flags, hears) in [("0", true), ("1", false)] {
        let mut game = facing(lamplit(), "monster_sentry", &[("angle", "0"), ("spawnflags", flags)]);
        game.player(0).run("setang 0 90");
        game.run_seconds(1.0);
        assert!(!has(&mut game, "alert"));
        tap(&mut game, Button::Attack);
        game.run_seconds(0.2);
        assert_eq!(has(&mut game, "alert"), hears);
    }
}

#[test]
fn each_kind_harms_a_player_who_stands_still_and_the_more_at_a_higher_skill() {
    for class in ["monster_sentry", "monster_stoker", "monster_scuttler"] {
        let harm = [0, 2].map(|skill| {
            let mut game = facing(lamplit(), class, &[]);
            let mut rules = sconce_shared::Rules::default();
            rules.skill = skill;
            game.server.set_rules(rules);
            game.change_level("test");
            game.lua("Players()[1]:SetHealth(5000)");
            game.run_seconds(10.0);
            5000 - game.health()
        });
        assert!(0 < harm[0] && 2 * harm[0] < harm[1], "{class}: {harm:?}");
    }
}

#[test]
fn a_scuttler_comes_around_a_wall_and_through_a_door() {
    let level = Layout::field()
        .block([200.0, -4096.0, 0.0], [216.0, 256.0, 128.0])
        .block([200.0, 352.0, 0.0], [216.0, 4096.0, 128.0])
        .box_entity("func_door", &[("angle", "-1")], [200.0, 256.0, 0.0], [216.0, 352.0, 128.0]);
    let mut game = facing(level, "monster_scuttler", &[]);
    game.run_seconds(1.0);
    assert!(!has(&mut game, "alert"));
    game.fire("foe", 8.0);
    assert!(game.health() < 100, "it is at {}", game.stance("foe").origin);
}

#[test]
fn one_that_is_shot_flinches_dies_fires_its_targets_and_drops_its_item() {
    let level =
        Layout::field().point("trigger_relay", [0.0; 3], &[("targetname", "done"), ("OnTrigger", "!level.Done")]);
    let mut game = facing(level, "monster_sentry", &[("target", "done"), ("item", "key_red_key")]);
    game.lua("Find('foe'):Hold()");
    game.player(0).run("setang 1.5 0; +attack");
    game.run_seconds(4.0);
    assert!(has(&mut game, "done"));
    assert_eq!(game.all("key_red_key").len(), 1);
    assert!(game.player(0).client.others().next().unwrap().1.pawn.is_dead());
    game.run_seconds(30.0);
    assert_eq!((game.all("monster_sentry").len(), game.player(0).client.others().count()), (0, 0));
}

#[test]
fn one_patrols_its_corners_round_and_round() {
    let corner = |level: Layout, name, y, next| {
        level.point("path_corner", [400.0, y, 8.0], &[("targetname", name), ("target", next)])
    };
    let mut game = facing(
        corner(corner(Layout::field(), "a", 150.0, "b"), "b", -150.0, "a"),
        "monster_sentry",
        &[("target", "a")],
    );
    let mut ends: Vec<_> = (0..160)
        .filter_map(|_| {
            game.run_ticks(4);
            Some(game.stance("foe").origin.y).filter(|y| y.abs() > 115.0).map(f32::signum)
        })
        .collect();
    ends.dedup();
    assert_eq!(ends[..3], [1.0, -1.0, 1.0]);
}

#[test]
fn a_script_sends_one_somewhere_and_sets_it_on_another() {
    let level =
        Layout::field().point("monster_stoker", [400.0, 800.0, 24.0], &[("targetname", "other"), ("angle", "90")]);
    let mut game = facing(level, "monster_scuttler", &[("OnArrived", "!level.Arrived")]);
    game.lua("Find('foe'):GoTo(vector.create(400, 400, 24), true)");
    while !has(&mut game, "arrived") && game.now().as_secs() < 5 {
        game.run_ticks(1);
    }
    assert!((game.stance("foe").origin.y - 400.0).abs() < 32.0);
    game.lua("Find('foe'):Attack(Find('other'))");
    game.run_seconds(5.0);
    assert!(game.lua("Find('other'):GetHealth()").parse::<i32>().unwrap() < 280 && game.health() == 100);
    let error = game.server.command("lua", &["Players()[1]:Hold()"]).unwrap_err().to_string();
    assert!(error.contains("only a monster"), "{error}");
}

#[test]
fn one_that_is_to_appear_later_cannot_be_seen_or_shot_until_then() {
    let mut game = facing(lamplit(), "monster_sentry", &[("spawnflags", "2")]);
    tap(&mut game, Button::Attack);
    game.run_seconds(1.0);
    assert_eq!((game.player(0).client.others().count(), game.lua("Find('foe'):GetHealth()")), (0, "60".into()));
    game.fire("foe", 0.5);
    assert!(game.player(0).client.others().count() == 1 && has(&mut game, "alert"));
}

#[test]
fn a_fight_that_is_saved_goes_on_alike_when_it_is_loaded() {
    let level = lamplit().point("monster_stoker", [500.0, 300.0, 24.0], &[("angle", "180")]);
    let mut game =
        facing(level.point("monster_scuttler", [900.0, 0.0, 24.0], &[("angle", "180")]), "monster_sentry", &[]);
    game.lua("Players()[1]:SetHealth(5000)");
    game.run_seconds(2.0);
    let save = game.server.save().unwrap();
    let outcomes = [(); 2].map(|()| {
        game.load(&save).unwrap();
        game.run_seconds(5.0);
        (game.health(), game.all("monster_scuttler"), game.all("monster_stoker"))
    });
    assert!(outcomes[0] == outcomes[1] && outcomes[0].0 < 4950, "{outcomes:?}");
}

#[test]
fn nothing_strikes_through_glass() {
    let pane = Layout::default().block([20.0, -4096.0, 0.0], [24.0, 4096.0, 128.0]).filled(2, 0x10);
    let mut game = facing(pane.floor().start([0.0, 0.0, 24.0]), "monster_scuttler", &[]);
    game.run_seconds(5.0);
    assert!(has(&mut game, "alert") && game.health() == 100);
}

#[test]
fn one_that_stands_in_lava_burns_and_drops_its_key_where_it_last_stood_in_safety() {
    let pool = Layout::default().block([300.0, 300.0, 0.0], [500.0, 500.0, 16.0]).filled(8, 0);
    let mut game = facing(pool.floor().start([0.0, 0.0, 24.0]), "monster_sentry", &[("item", "key_pass")]);
    game.run_ticks(2);
    game.lua("Find('foe'):SetOrigin(vector.create(400, 400, 24))");
    game.run_seconds(2.2);
    assert!(game.all("key_pass")[0].origin.distance([400.0, 0.0, 16.0].into()) < 1.0);
}

#[test]
fn one_arrives_under_a_goal_that_hangs_in_the_air() {
    let mut game = facing(Layout::field(), "monster_scuttler", &[("OnArrived", "!level.Arrived")]);
    game.lua("Find('foe'):GoTo(vector.create(400, 300, 500), true)");
    game.run_seconds(2.0);
    assert!(has(&mut game, "arrived"));
}

#[test]
fn a_contest_has_none_and_no_level_has_more_than_the_limit() {
    let level = Layout::field().point("monster_soldier", [400.0, 0.0, 24.0], &[]);
    for (mode, count) in [("deathmatch", 0), ("coop", 512)] {
        let mut game = Match::hosted(level.files(), "test", crate::remote::rules(mode), Default::default());
        for row in 0..30 {
            game.lua(&format!("for i = 1, 20 do pcall(Spawn, 'monster_stoker', {{ origin = vector.create(i * 64, {row} * 64, 24) }}) end"));
            game.run_ticks(1);
        }
        assert_eq!(game.world().monsters().count(), count);
    }
}

#[test]
fn one_that_is_sent_where_there_is_no_way_gives_up() {
    let mut game = facing(Layout::field(), "monster_sentry", &[("OnLost", "!level.Lost")]);
    game.lua("Find('foe'):GoTo(vector.create(9000, 0, 24))");
    game.run_seconds(6.0);
    assert!(has(&mut game, "lost"));
}

#[test]
fn a_check_tells_of_a_misspelt_monster_and_of_one_in_a_wall() {
    let level = Layout::field().block([200.0, 200.0, 0.0], [600.0, 600.0, 400.0]).point(
        "monster_stoker",
        [400.0, 400.0, 200.0],
        &[],
    );
    let problems = Match::on(&level.point("monster_sentri", [0.0, 99.0, 24.0], &[])).problems().join("\n");
    assert!(problems.contains("is it monster_sentry?") && problems.contains("a monster is inside"), "{problems}");
}
