//! A player at the far end of a line.

use std::time::Duration;

use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::Line;
use sconce_shared::message::Order;
use sconce_shared::{ClientGame, Command, Rules, ServerGame, TICK, Trust};

use crate::random_play;
use crate::raw::Raw;

/// A frame at 60 a second, which is no multiple of a tick.
pub const FRAME: Duration = Duration::from_micros(16_667);

pub fn bad_line() -> Line {
    Line::lag_ms(150).with_jitter_ms(30).with_loss(0.05)
}

pub fn rules(mode: &str) -> Rules {
    let mut rules = Rules::default();
    (rules.mode, rules.cheats) = (mode.into(), true);
    rules
}

/// A match with so many remote players, who have had time to learn their line.
pub fn gathering(level: &Layout, rules: Rules, line: Line, players: usize) -> Match {
    let mut game = Match::hosted(level.files(), "test", rules, line);
    (0..players).for_each(|_| _ = game.join(Trust::Remote));
    game.run_seconds(2.0);
    game
}

/// A walled yard, crowded with all that moves a player and does them no harm.
fn playground() -> Layout {
    let mut level = Layout::field();
    for (min, max) in [(-416.0, -400.0), (400.0, 416.0)] {
        level = level.block([min, -416.0, 0.0], [max, 416.0, 900.0]).block([-416.0, min, 0.0], [416.0, max, 900.0]);
    }
    level
        .box_entity("func_plat", &[("height", "96"), ("dmg", "-1")], [-400.0, -400.0, 0.0], [-200.0, -200.0, 104.0])
        .box_entity("func_plat", &[("height", "64"), ("dmg", "-1")], [200.0, -400.0, 0.0], [400.0, -200.0, 72.0])
        .box_entity("func_rotating", &[("spawnflags", "1"), ("speed", "40")], [-96.0, 104.0, 0.0], [96.0, 296.0, 8.0])
        .box_entity("trigger_push", &[("angle", "-1"), ("speed", "45")], [300.0, -50.0, 0.0], [400.0, 50.0, 8.0])
        .box_entity("trigger_teleport", &[("target", "there")], [-400.0, 300.0, 0.0], [-300.0, 400.0, 64.0])
        .box_entity("trigger_teleport", &[("target", "there")], [300.0, 300.0, 0.0], [400.0, 400.0, 64.0])
        .point("misc_teleporter_dest", [0.0, -100.0, 24.0], &[("targetname", "there"), ("angle", "250")])
}

/// Random play. Returns the corrections, the teleports, and the frames spent on a raised lift.
fn play(line: Line, seed: u64, seconds: u64) -> (u64, u32, u32) {
    let mut game = Match::hosted(playground().files(), "test", rules("coop"), line);
    game.join(Trust::Remote);
    game.player(0).run("+attack");
    let (end, mut inputs) = (game.now() + Duration::from_secs(seconds), random_play::inputs(seed, game.now()));
    let (mut teleports, mut lifted) = (0, 0);
    while game.now() < end {
        while let Some((at, input)) = inputs.next_if(|&(at, _)| at <= game.now() + FRAME) {
            game.player(0).client.input(at, input);
        }
        let before = game.player(0).pawn();
        game.run_frame(FRAME);
        let pawn = game.player(0).pawn();
        teleports += u32::from(pawn.teleported_since(&before));
        lifted += u32::from(pawn.on_ground() && pawn.origin().z > 40.0);
    }
    (game.player(0).client.corrections(), teleports, lifted)
}

#[test]
fn on_a_slow_line_that_loses_nothing_a_lone_player_is_never_corrected() {
    let (corrections, teleports, lifted) = play(Line::lag_ms(100), 1, 300);
    println!("{corrections} corrections, {teleports} teleports, {lifted} frames on lifts");
    assert!(corrections == 0 && teleports > 10 && lifted > 300);
}

#[test]
fn on_a_bad_line_a_lone_player_is_corrected_less_than_once_in_ten_seconds() {
    for seed in 0..3 {
        let (corrections, ..) = play(bad_line(), seed, 300);
        println!("{corrections} corrections");
        assert!(corrections < 30);
    }
}

#[test]
fn a_teleporter_turns_and_moves_a_player_before_the_server_has_heard() {
    let mut game = gathering(&playground(), rules("coop"), Line::lag_ms(300), 1);
    game.player(0).run("setpos 350 350 24");
    game.run_ticks(2);
    assert_near!(game.player(0).feet().y, -100);
    assert_near!(game.player(0).state()["angles"][1].as_f64().unwrap(), 250);
    assert_near!(game.world().pawn(game.entity_of(0)).unwrap().origin().y, 0);
}

#[test]
fn a_client_keeps_its_true_speed_through_a_freeze_and_a_stalled_server() {
    let stalls: [fn(&mut Match); 3] =
        [|game| game.run_frame(TICK * 20), |game| game.run_frame(TICK * 400), |game| game.stall_server(60)];
    for (number, stall) in stalls.into_iter().enumerate() {
        let mut game = gathering(&Layout::field(), rules("coop"), Line::lag_ms(100), 1);
        stall(&mut game);
        game.run_seconds(10.0);
        let corrections = game.player(0).client.corrections();
        game.player(0).run("+forward");
        let moves_on_server = |game: &Match| game.world().pawn(game.entity_of(0)).unwrap().origin().x > 0.0;
        game.run_ticks(8);
        assert!(moves_on_server(&game), "its commands wait too long after stall {number}");
        game.run_ticks(112);
        assert_near!(game.player(0).feet().x, 890, 10.0);
        assert_eq!(game.player(0).client.corrections(), corrections);
    }
}

/// How unevenly a runner is drawn: the most that their speed strays from the truth in any frame, as a share of it.
fn unevenness(line: Line) -> f64 {
    let mut game = gathering(&Layout::field(), rules("coop"), line, 2);
    game.player(1).run("setpos -3900 0 24; +forward");
    game.run_seconds(3.0);
    let mut place = || {
        game.run_frame(FRAME);
        game.player(0).client.others().next().unwrap().1.origin.x
    };
    let places: Vec<_> = (0..1200).map(|_| place()).collect();
    places.windows(2).map(|pair| ((pair[1] - pair[0]) / FRAME.as_secs_f64() / 300.0 - 1.0).abs()).fold(0.0, f64::max)
}

#[test]
fn others_are_drawn_smoothly_whatever_the_line_loses() {
    for line in [Line::default(), bad_line(), Line::lag_ms(200).with_jitter_ms(80).with_loss(0.15)] {
        assert_near!(unevenness(line), 0, 0.1);
    }
}

#[test]
fn when_snapshots_stop_a_runner_is_guessed_at_as_far_as_a_wall() {
    let level = Layout::field().block([400.0, -64.0, 0.0], [416.0, 64.0, 128.0]);
    let mut game = gathering(&level, rules("coop"), Line::lag_ms(50), 2);
    game.player(1).run("+forward");
    let place = |game: &mut Match| game.player(0).client.others().next().unwrap().1.origin.x;
    while game.world().pawn(game.entity_of(1)).unwrap().origin().x < 340.0 {
        game.run_ticks(1);
    }
    game.stall_server(30);
    game.run_ticks(20);
    assert_near!(place(&mut game), 384, 0.5);
}

#[test]
fn a_rider_is_drawn_standing_on_their_lift() {
    let keys = [("targetname", "lift"), ("angle", "-1"), ("speed", "200"), ("lip", "-900"), ("wait", "-1")];
    let level = Layout::field().box_entity("func_door", &keys, [100.0, -64.0, 0.0], [228.0, 64.0, 8.0]);
    let mut game = gathering(&level, rules("coop"), bad_line(), 2);
    (0..2).for_each(|number| game.player(number).run(&format!("setpos 160 {} 33", number * 40)));
    game.run_seconds(1.0);
    game.fire("lift", 1.0);
    for _ in 0..100 {
        game.run_frame(FRAME);
        let eye = game.player(0).eye();
        assert_near!(game.player(0).client.others().next().unwrap().1.origin.z + 22.0, eye.z, 0.5);
    }
    assert!(game.player(0).feet().z > 400.0);
}

#[test]
fn a_crowd_and_a_heap_of_crates_fit_the_budget_and_nothing_starves() {
    let crates = (0..60).map(|n| [f64::from(n % 10) * 80.0 + 300.0, f64::from(n / 10) * 80.0, 200.0 + f64::from(n)]);
    let level =
        crates.fold(Layout::field(), |level, place| level.point("misc_crate", place, &[("angles", "20 30 40")]));
    let mut game = gathering(&level, rules("coop"), Line::lag_ms(50).with_loss(0.05), 24);
    (0..24).for_each(|number| game.player(number).bot = Some(sconce_client::Bot::new(number as u64)));
    let mut raw = Raw::join(&mut game);
    game.lua("for _, it in FindByClass('misc_crate') do it:SetVelocity(vector.create(90, 0, 500)) end");
    let (mut oldest, mut newest) = (0, std::collections::BTreeMap::new());
    for _ in 0..400 {
        raw.give(&mut game, &[Order::Move(Command::default())]);
        let Some(snapshot) = raw.packets.last().and_then(|packet| packet.snapshot.as_ref()) else { continue };
        for (id, actor) in &snapshot.actors {
            let newest = newest.entry(*id).and_modify(|tick| *tick = actor.tick.0.max(*tick)).or_insert(actor.tick.0);
            oldest = oldest.max(snapshot.status.tick.0.saturating_sub(*newest));
        }
    }
    let bytes_per_second = (raw.bytes + 44 * raw.packets.len()) / 10;
    println!("{bytes_per_second} bytes a second; the oldest word of a player was {oldest} ticks old");
    assert!((6000..9100).contains(&bytes_per_second) && oldest < 30 && raw.snapshot.actors.len() == 24);

    (0..23).for_each(|_| drop(game.part()));
    game.player(0).bot = None;
    game.player(0).run("setpos -999 0 24; -attack; -forward; -jump; -moveleft; -moveright");
    game.run_seconds(15.0);
    let places = |listing: String| -> Vec<_> {
        serde_json::from_str::<Vec<serde_json::Value>>(&listing)
            .unwrap()
            .iter()
            .map(|it| it["origin"].clone())
            .collect()
    };
    let known = places(game.player(0).try_line("entities crate").unwrap());
    assert_eq!(known, places(game.server.command("entities", &["crate"]).unwrap()));
}

#[test]
fn a_player_who_joins_late_finds_the_level_as_it_is_and_follows_it_to_the_next() {
    let keys = [("targetname", "gate"), ("angle", "-1"), ("wait", "-1")];
    let level = Layout::field().box_entity("func_door", &keys, [64.0, -64.0, 0.0], [72.0, 64.0, 128.0]);
    let mut game = gathering(&level, rules("coop"), bad_line(), 1);
    game.fire("gate", 3.0);
    game.join(Trust::Remote);
    for reach in [250.0..400.0, 40.0..48.0] {
        game.player(1).run("+forward");
        game.run_seconds(1.0);
        assert!(reach.contains(&game.player(1).feet().x) && game.player(0).client.others().count() == 1);
        game.change_level("test");
    }
}
