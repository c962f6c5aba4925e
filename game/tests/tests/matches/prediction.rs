//! The client and the server agree, whatever the line and the frame rate.

use std::time::Duration;

use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::Line;
use sconce_shared::message::Order;
use sconce_shared::movement::Pawn;
use sconce_shared::{Button, ClientGame, Command, Input, TICK};

use crate::random_play;

/// Thirty seconds of random play in frames of this length, and time for the server to hear all of it.
fn play(line: Line, seed: u64, frame: Duration) -> Match {
    let mut game = Match::on(&random_play::nasty_room()).with_line(line);
    let end = game.now() + Duration::from_secs(30);
    for (at, input) in random_play::inputs(seed, game.now()).take_while(|&(at, _)| at < end) {
        while game.now() + frame <= at {
            game.run_frame(frame);
        }
        game.player(0).client.input(at, input);
    }
    for (button, _) in random_play::HABITS {
        game.player(0).client.input(end, Input::Release(button));
    }
    game.run_frame(end - game.now());
    game.run_seconds(4.0);
    game
}

fn on_server(game: &Match) -> Pawn {
    let pawns: Vec<_> = game.world().entities().filter_map(|(_, entity)| entity.common().pawn).collect();
    assert_eq!(pawns.len(), 1);
    pawns[0]
}

#[test]
fn the_same_input_gives_the_same_state_and_other_input_does_not() {
    let [first, again, other] = [1, 1, 2].map(|seed| on_server(&play(Line::default(), seed, TICK)));
    assert_eq!(first, again);
    assert_ne!(first.origin(), other.origin());
}

#[test]
fn prediction_is_exact_and_the_outcome_the_same_on_any_line_at_any_frame_rate() {
    let expected = on_server(&play(Line::default(), 3, TICK));
    let bad = Line::lag_ms(150).with_jitter_ms(30).with_loss(0.05);
    let awful = Line::lag_ms(400).with_jitter_ms(200).with_loss(0.4);
    for (line, frame_ms) in [(Line::default(), 4), (Line::default(), 500), (bad, 7), (bad, 330), (awful, 25)] {
        let mut game = play(line, 3, Duration::from_millis(frame_ms));
        assert_eq!(game.player(0).client.corrections(), 0, "{line:?} at {frame_ms} ms");
        assert_eq!((game.player(0).pawn(), on_server(&game)), (expected, expected), "{line:?} at {frame_ms} ms");
    }
}

#[test]
fn a_lagging_player_moves_before_the_server_has_heard() {
    let mut game = Match::on(&Layout::field()).with_line(Line::lag_ms(300));
    game.player(0).run("+forward");
    game.run_ticks(4);
    assert!(game.player(0).feet().x > 10.0);
    assert_near!(on_server(&game).origin().x, 0);
}

#[test]
fn cheats_are_predicted_on_a_bad_line() {
    let mut game = Match::on(&Layout::field()).with_line(Line::lag_ms(200).with_jitter_ms(50).with_loss(0.3));
    for script in ["+forward", "setpos 0 500 200", "noclip", "setpos 9 9 900; noclip", "-forward"] {
        game.player(0).run(script);
        game.run_ticks(3);
    }
    game.run_seconds(4.0);
    assert_eq!(game.player(0).pawn(), on_server(&game));
    assert_eq!(game.player(0).client.corrections(), 0);
}

#[test]
fn when_the_server_moves_a_player_they_replay_from_there_once() {
    let mut game = Match::on(&Layout::field()).with_line(Line::lag_ms(200));
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    let world = game.server.world_mut().unwrap();
    let (id, _) = world.entities().find(|(_, entity)| entity.common().pawn.is_some()).unwrap();
    let sidestep = Command::default().holding(Button::MoveLeft);
    world.order(id, &Order::Move(sidestep));

    let mut last = game.player(0).eye();
    for _ in 0..40 {
        game.run_ticks(1);
        let eye = game.player(0).eye();
        assert_near!(eye.distance(last), 8.5, 3.0);
        last = eye;
    }
    game.player(0).run("-forward");
    game.run_seconds(1.0);
    assert_eq!(game.player(0).client.corrections(), 1);
    assert_eq!(game.player(0).pawn(), on_server(&game));
    assert!(game.player(0).feet().y > 5.0);
}

#[test]
fn a_server_that_missed_ticks_loses_no_input_and_catches_up() {
    let mut game = Match::on(&Layout::field());
    game.stall_server(60);
    game.player(0).run("+forward");
    game.run_seconds(2.0);
    game.player(0).run("-forward");
    game.run_seconds(3.0);
    assert_near!(on_server(&game).origin().x, 600, 30.0);

    game.player(0).run("+back");
    game.run_ticks(2);
    assert_eq!(game.player(0).pawn(), on_server(&game));
    assert_eq!(game.player(0).client.corrections(), 0);
}

#[test]
fn a_client_that_freezes_in_mid_air_lands_and_then_plays_on() {
    let mut game = Match::on(&Layout::field());
    game.player(0).run("setpos 0 0 500");
    game.run_ticks(1);
    game.run_frame(Duration::from_secs(60) - TICK / 2);
    assert_near!(on_server(&game).origin().z, 24);

    game.run_frame(TICK / 2);
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    assert!(game.player(0).feet().x > 250.0);
    assert_eq!(game.player(0).pawn(), on_server(&game));
}
