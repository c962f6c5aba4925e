//! Shots between players.

use glam::{DVec3, Vec2};
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::Line;
use sconce_scene::Frame;
use sconce_shared::{ClientGame, Input, Rules, ServerGame, Trust};

use crate::remote::{FRAME, bad_line, gathering, rules};

/// The first player faces the second, 600 units along +X.
pub fn duel(level: &Layout, rules: Rules, line: Line) -> Match {
    let mut game = gathering(level, rules, line, 2);
    game.player(0).run("setpos 0 0 24; setang 0 0");
    game.player(1).run("setpos 600 0 24; setang 0 180");
    game.run_seconds(1.0);
    game
}

pub fn health(game: &Match, number: usize) -> i32 {
    game.world().entity(game.entity_of(number)).unwrap().common().health
}

/// Has the first player click with the middle of their screen on the other, as drawn.
fn shoot(game: &mut Match) {
    let player = game.player(0);
    let eye = DVec3::from(player.eye());
    let way = player.client.others().next().unwrap().1.origin - eye;
    let (pitch, yaw) = (-way.z.atan2(way.truncate().length()).to_degrees(), way.y.atan2(way.x).to_degrees());
    player.run(&format!("setang {pitch} {yaw}; +attack; -attack"));
}

/// The share of shots that hit, while both players dodge from side to side.
fn accuracy(rules: Rules, line: Line, shots: u32, onlookers: usize) -> f64 {
    let tally = "function OnEntityDamage(it) state.hits = (state.hits or 0) + 1 return 0 end";
    let (mut game, mut random) = (duel(&Layout::field().script(tally), rules, line), fastrand::Rng::with_seed(5));
    // They fly in rings high above, and use up the budget.
    for place in 0..onlookers {
        let number = game.join(Trust::Remote);
        game.player(number).run(&format!("noclip; setpos {} 0 900; +forward", place % 2 * 900));
    }
    for _ in 0..shots {
        for _ in 0..random.u32(22..30) {
            for number in 0..2 {
                if random.u8(..25) == 0 {
                    let goes_left = (game.player(number).feet().y < random.f64() * 400.0 - 200.0) == (number == 0);
                    game.player(number).run(if goes_left { "+moveleft; -moveright" } else { "-moveleft; +moveright" });
                }
            }
            let game_time = game.now();
            (2..2 + onlookers)
                .for_each(|number| game.player(number).client.input(game_time, Input::Look(Vec2::X * 90.0)));
            game.run_frame(FRAME);
        }
        shoot(&mut game);
    }
    game.run_seconds(1.0);
    game.lua("state.hits or 0").parse::<f64>().unwrap() / f64::from(shots)
}

#[test]
fn on_a_bad_line_shots_at_a_dodging_rival_as_drawn_are_hits() {
    for (shots, onlookers) in [(1000, 0), (300, 30)] {
        let share = accuracy(rules("deathmatch"), bad_line(), shots, onlookers);
        println!("{share} hit, among {onlookers} others");
        assert!(share >= 0.99, "{share}");
    }
}

#[test]
fn a_shot_is_taken_back_no_further_than_the_host_allows() {
    let mut strict = rules("deathmatch");
    strict.rewind_ms = 100;
    assert!(accuracy(strict.clone(), bad_line(), 60, 0) < 0.4);
    assert!(accuracy(rules("deathmatch"), Line::lag_ms(700), 60, 0) < 0.4);
    assert_eq!(accuracy(strict, Line::default(), 60, 0), 1.0);
}

#[test]
fn a_rival_who_has_been_teleported_or_has_died_is_not_hit_where_they_were() {
    let tally = "function OnEntityDamage(_, damage) state.is_hit = state.is_hit or damage == 15 end";
    // In the last, they are put back just where they were.
    for (deed, is_hit) in [
        ("", true),
        ("it:SetOrigin(vector.create(600, 300, 24))", false),
        ("it:SetHealth(0)", false),
        ("it:SetOrigin(it:GetOrigin())", false),
    ] {
        let mut game = duel(&Layout::field().script(tally), rules("deathmatch"), Line::lag_ms(200));
        shoot(&mut game);
        game.lua(&format!("for _, it in Players() do if it:GetOrigin().x > 300 then {deed} end end"));
        game.run_seconds(3.0);
        assert_eq!(game.lua("state.is_hit == true"), is_hit.to_string(), "{deed}");
    }
}

#[test]
fn walls_stop_shots_and_friends_do_not_take_them() {
    let wall = Layout::field().block([300.0, -8.0, 0.0], [308.0, 8.0, 99.0]);
    for (level, mode, left) in
        [(&wall, "deathmatch", 100), (&Layout::field(), "coop", 100), (&Layout::field(), "teams", 85)]
    {
        let mut game = duel(level, rules(mode), Line::lag_ms(50));
        shoot(&mut game);
        game.run_seconds(0.5);
        assert_eq!(health(&game, 1), left, "{mode}");
    }
}

#[test]
fn the_killed_lie_still_and_then_begin_again_far_from_their_killer() {
    let starts = [-64.0, -2000.0]
        .into_iter()
        .fold(Layout::field(), |it, x| it.point("info_player_deathmatch", [x, 0.0, 24.0], &[]));
    let mut game = duel(&starts, rules("deathmatch"), Line::lag_ms(50));
    game.player(0).run("+attack");
    let began = game.now();
    while health(&game, 1) > 0 {
        game.run_ticks(1);
    }
    assert_near!((game.now() - began).as_secs_f64(), 1.9, 0.1);
    game.player(0).run("-attack");
    game.run_seconds(0.2);
    game.player(1).run("+forward; +attack");
    game.run_seconds(1.0);
    assert!(game.player(0).client.others().all(|(_, it)| it.pawn.is_dead()) && game.player(1).feet().x == 600.0);
    assert_eq!((game.player(1).state()["message"].as_str(), health(&game, 0)), (Some("player killed you."), 100));

    game.player(1).run("-forward; -attack");
    game.run_seconds(1.0);
    assert_eq!((health(&game, 1), game.player(1).feet().x), (100, -2000.0));
    let [killer, victim] = [0, 1].map(|number| game.server.clients()[number].member.clone());
    assert_eq!((killer.score, killer.deaths, victim.score, victim.deaths), (1, 0, 0, 1));
}

#[test]
fn a_rival_is_drawn_with_their_shots_and_being_hit_reddens_the_view_without_sparks() {
    let mut game = duel(&Layout::field(), rules("deathmatch"), Line::default());
    let reds =
        |frame: &Frame| frame.overlay[0].vertices.iter().filter(|it| it.color[0] > 20 && it.color[1] < 9).count();
    let calm = game.player(1).frame();
    shoot(&mut game);
    game.run_ticks(9);
    let hit = game.player(1).frame();
    assert_eq!((calm.effects.len(), reds(&calm), reds(&hit)), (0, 0, 4));
    assert!((1..20).contains(&hit.effects.len()));
    assert!(game.player(0).frame().effects.len() > 20);
}
