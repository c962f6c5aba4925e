//! Bots, on clients of their own.

use std::path::Path;

use glam::DVec3;
use sconce_client::Bot;
use sconce_formats::{Files, SearchPath};
use sconce_game_tests::{Layout, Match};
use sconce_net::Line;
use sconce_shared::{ServerGame, Trust, Weapon};

use crate::remote::{gathering, rules};

const FRAG_LIMIT: u32 = 10;

/// Eight of them play to the limit, and all have their part in it.
fn assert_that_bots_finish_a_deathmatch(files: impl Files + 'static, level: &str, limit_seconds: u64) {
    let mut rules = rules("deathmatch");
    rules.frag_limit = FRAG_LIMIT;
    let mut game = Match::hosted(files, level, rules, Line::lag_ms(40));
    for number in 0..8 {
        game.join(Trust::Remote);
        game.player(number).bot = Some(Bot::new(number as u64));
    }
    let scores =
        |game: &Match| Vec::from_iter(game.server.clients().iter().map(|it| (it.member.score, it.member.deaths)));
    let mut weapons = [false; Weapon::ALL.len()];
    while scores(&game).iter().all(|&(score, _)| score < FRAG_LIMIT as i32) {
        assert!(game.now().as_secs() < limit_seconds, "{level}: scores and deaths are {:?}", scores(&game));
        game.run_ticks(10);
        game.world().players().for_each(|(_, pawn)| weapons[pawn.arms().slot()] = true);
    }
    let (seconds, scores) = (game.now().as_secs(), scores(&game));
    println!("{level}: won in {seconds} seconds; scores and deaths are {scores:?}");
    let (points, deaths) = scores.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1 as i32));
    assert!(scores.iter().all(|&(_, deaths)| deaths > 0) && weapons[..3] == [true; 3], "{weapons:?}");
    assert!(points * 4 >= deaths * 3, "too many die by their own hand");
    game.run_seconds(7.0);
    assert!(game.server.take_next_level().is_some());
}

#[test]
fn eight_bots_finish_a_deathmatch_in_the_arena() {
    assert_that_bots_finish_a_deathmatch(SearchPath::new(sconce_data::FILES), "crucible", 300);
}

#[test]
fn eight_bots_finish_a_deathmatch_in_city() {
    let Some(shared) = std::env::var_os("SCONCE_SHARED") else { return };
    let path = Path::new(&shared).join("corpus/action/maps/city.bsp");
    let (files, level) = SearchPath::new(sconce_data::FILES).for_level(&path).unwrap();
    assert_that_bots_finish_a_deathmatch(files, &level, 600);
}

/// A field with a wall across the way along X, and a way round its end.
fn walled() -> Layout {
    Layout::field().block([200.0, -4096.0, 0.0], [216.0, 300.0, 256.0])
}

#[test]
fn a_bot_goes_round_a_wall_for_a_weapon_and_leaves_health_that_it_does_not_need() {
    let level =
        walled().point("weapon_shotgun", [400.0, 0.0, 16.0], &[]).point("item_health", [0.0, -120.0, 16.0], &[]);
    let mut game = gathering(&level, rules("deathmatch"), Line::default(), 1);
    game.player(0).bot = Some(Bot::new(1));
    let ticks = (0..160).position(|_| {
        game.run_ticks(1);
        assert!(game.player(0).feet().y > -60.0);
        game.player(0).pawn().arms().has(1)
    });
    assert!(ticks.is_some());
}

#[test]
fn a_bot_takes_a_moment_to_react_and_draws_the_weapon_for_the_range() {
    for (range, weapon) in [(120, Weapon::SHOTGUN), (600, Weapon::LAUNCHER), (1500, Weapon::PISTOL)] {
        let mut game = gathering(&Layout::field(), rules("deathmatch"), Line::default(), 2);
        game.lua("for _, item in {'weapon_shotgun', 'ammo_shells', 'weapon_rocketlauncher', 'ammo_rockets'} do Players()[2]:Give(item, 20) end");
        game.player(0).run(&format!("setpos {range} 0 24"));
        game.run_seconds(1.0);
        game.player(1).bot = Some(Bot::new(1));
        game.run_seconds(0.3);
        assert_eq!(game.health(), 100);
        game.run_seconds(0.3);
        assert_eq!(*game.player(1).pawn().arms().weapon(), weapon);
        game.run_seconds(12.0);
        assert!(game.server.clients()[0].member.deaths > 0, "at {range}");
    }
}

#[test]
fn in_co_op_bots_follow_a_player_and_fight_monsters_through_a_change_of_level() {
    let second = walled().point("monster_scuttler", [400.0, -400.0, 24.0], &[]);
    let first =
        walled().box_entity("trigger_changelevel", &[("map", "second")], [900.0, -64.0, 0.0], [964.0, 64.0, 64.0]);
    let mut game = gathering(&first.file("maps/second.map", &second.text()), rules("coop"), Line::lag_ms(40), 4);
    (1..4).for_each(|number| game.player(number).bot = Some(Bot::new(number as u64)));
    let lead_on = |game: &mut Match| {
        game.player(0).run("setpos 700 0 24; setang 0 0");
        game.run_seconds(10.0);
        for number in 1..4 {
            assert!(game.player(number).feet().distance(DVec3::X * 700.0) < 256.0, "{}", game.player(number).feet());
        }
    };
    lead_on(&mut game);
    assert_eq!(game.health(), 100);
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    game.player(0).run("-forward");
    game.follow_exit();

    let is_alive = |game: &Match| {
        game.world().entities().any(|(_, it)| it.common().classname == "monster_scuttler" && it.common().health > 0)
    };
    assert!(is_alive(&game) && game.player(3).state()["map"] == "second");
    lead_on(&mut game);
    assert!(!is_alive(&game));
}
