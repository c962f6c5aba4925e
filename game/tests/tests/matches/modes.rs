//! Scores, limits, teams, spectators and chat.

use std::sync::Arc;

use sconce_client::Client;
use sconce_game_tests::{Layout, Match, Player, logged};
use sconce_net::Line;
use sconce_server::{Mode, Server};
use sconce_shared::{ClientGame, Member, Preferences, Rules, ServerGame, Trust};
use serde_json::Value;

use crate::combat::{duel, health};
use crate::remote::{bad_line, gathering, rules};

fn scores(game: &mut Match, number: usize) -> Value {
    serde_json::from_str(&game.player(number).try_line("scores").unwrap()).unwrap()
}

fn members<T>(game: &Match, field: impl Fn(Member) -> T) -> Vec<T> {
    game.server.clients().into_iter().map(|client| field(client.member)).collect()
}

fn rename(game: &mut Match, number: usize, name: &str) {
    let mut preferences = Preferences::default();
    preferences.name = name.into();
    game.player(number).client.set_preferences(preferences);
}

fn rotating(mut rules: Rules) -> (Layout, Rules) {
    rules.rotation = ["Test", "missing", "second"].map(String::from).into();
    (Layout::field().file("maps/second.map", &Layout::field().text()), rules)
}

#[test]
fn a_contest_ends_at_its_frag_limit_and_moves_on_with_the_scores_cleared() {
    for (mode, outcome) in [("deathmatch", "player wins"), ("teams", "red wins")] {
        let (level, mut rules) = rotating(rules(mode));
        (rules.frag_limit, _) = (1, rules.rotation.remove(1));
        let mut game = duel(&level, rules, Line::lag_ms(50));
        game.player(0).run("+attack");
        game.run_seconds(3.0);
        assert_eq!(
            (scores(&mut game, 1)["outcome"].as_str(), members(&game, |it| it.score)),
            (Some(outcome), vec![1, 0])
        );
        game.run_seconds(4.0);
        assert_eq!((health(&game, 1), game.server.take_next_level()), (100, None));
        game.run_seconds(1.5);
        game.player(0).run("-attack");
        game.follow_exit();
        assert_eq!(
            (&game.player(1).state()["map"], &scores(&mut game, 1)["outcome"]),
            (&"second".into(), &Value::Null)
        );
        assert_eq!(members(&game, |it| (it.name, it.score)), [("player".into(), 0), ("player 2".into(), 0)]);
    }
}

#[test]
fn time_runs_out_and_a_level_that_cannot_be_had_is_passed_over() {
    let (level, mut rules) = rotating(rules("deathmatch"));
    rules.time_limit_seconds = 10;
    let mut game = gathering(&level, rules, Line::default(), 2);
    for next in ["missing", "second"] {
        game.run_seconds(10.0);
        assert_eq!(scores(&mut game, 0)["outcome"], "A draw");
        game.run_seconds(6.0);
        assert_eq!(game.server.take_next_level().as_deref(), Some(next));
    }
}

#[test]
fn teams_are_filled_evenly_kept_across_levels_and_can_be_changed() {
    let mut game = gathering(&Layout::field(), rules("teams"), Line::default(), 4);
    assert_eq!(members(&game, |it| it.team), ["red", "blue", "red", "blue"]);
    game.player(0).run("join BLUE");
    game.player(2).run("join green");
    game.run_seconds(0.2);
    assert!(logged().contains(&"The teams are red and blue.".into()));
    game.change_level("test");
    assert_eq!(members(&game, |it| it.team), ["blue", "blue", "red", "blue"]);
}

#[test]
fn a_spectator_flies_unseen_and_harmless_until_they_join() {
    let mut game = duel(&Layout::field(), rules("deathmatch"), Line::lag_ms(50));
    game.player(1).run("spectate");
    game.run_seconds(0.5);
    (0..2).for_each(|number| game.player(number).run("+attack"));
    game.run_seconds(1.0);
    let seen = |game: &mut Match| [0, 1].map(|number| game.player(number).client.others().count());
    assert_eq!((seen(&mut game), health(&game, 0), health(&game, 1)), ([0, 1], 100, 100));
    assert!(game.player(1).pawn().is_flying());
    (0..2).for_each(|number| game.player(number).run("-attack"));
    game.run_seconds(1.0);
    game.player(1).run("join");
    game.run_seconds(0.5);
    assert_eq!((seen(&mut game), game.player(1).pawn().is_flying()), ([1, 1], false));
}

#[test]
fn spectating_is_no_way_out_of_a_fight_and_ends_with_the_contest() {
    let mut game = duel(&Layout::field(), rules("teams"), Line::default());
    game.player(0).run("+attack; -attack");
    game.run_seconds(0.5);
    game.player(1).run("spectate; join");
    game.run_seconds(0.5);
    assert_eq!(members(&game, |it| (it.score, it.deaths, it.is_spectator))[1], (-1, 1, true));
    game.edit(Layout::field().files()).unwrap();
    assert_eq!(members(&game, |it| (it.score, it.team, it.is_spectator))[1], (-1, "blue".into(), true));
    game.server.set_rules(rules("coop"));
    game.change_level("test");
    assert!(!game.player(1).pawn().is_flying());
}

#[test]
fn a_remote_player_is_greeted_once_they_can_hear_it() {
    let level = Layout::field().script("function OnPlayerEnter(it) it:Message('Welcome, one of ' .. #Players()) end");
    assert_eq!(gathering(&level, rules("coop"), bad_line(), 1).player(0).state()["message"], "Welcome, one of 1");
}

#[test]
fn each_player_gets_their_own_pawn_from_a_save() {
    let mut game = gathering(&Layout::field(), rules("coop"), Line::default(), 3);
    (0..3).for_each(|number| game.player(number).run(&format!("setpos {number}00 0 24")));
    game.run_seconds(0.5);
    let (save, third) = (game.server.save().unwrap(), game.part());
    drop(game.part());
    game.seat(third);
    game.run_seconds(0.5);
    game.load(&save).unwrap();
    game.run_seconds(0.5);
    assert_eq!((game.player(1).feet().x, game.player(0).client.others().count()), (200.0, 1));

    // The one who was missing comes back.
    let mut player = Player::new(Client::new(Box::new(game.connect(Trust::Remote)), Arc::new(Layout::field().files())));
    let mut preferences = Preferences::default();
    preferences.name = "player 2".into();
    player.client.set_preferences(preferences);
    game.seat(player);
    game.run_seconds(0.5);
    assert_eq!((game.player(2).feet().x, game.world().players().count()), (100.0, 3));
}

#[test]
fn each_line_of_chat_reaches_those_it_is_for_once_on_a_bad_line() {
    let mut game = gathering(&Layout::field(), rules("teams"), bad_line(), 3);
    rename(&mut game, 0, " Ann\x1b\n");
    game.run_seconds(3.0);
    assert_eq!(logged().iter().filter(|line| *line == "player is now Ann").count(), 3);
    game.player(0).run("say hello there; say_team left");
    game.run_seconds(2.0);
    let log = logged();
    let count = |line: &str| log.iter().filter(|it| *it == line).count();
    // The server logs it too.
    assert_eq!((count("Ann: hello there"), count("Ann (team): left")), (4, 2));

    (0..30).for_each(|_| game.player(1).run("say spam"));
    game.run_seconds(2.0);
    assert!(logged().iter().filter(|line| line.ends_with("spam")).count() <= 4 * 10);
}

#[test]
fn no_two_players_have_one_name_and_one_who_is_kicked_is_told_why() {
    let mut game = gathering(&Layout::field(), rules("coop"), Line::default(), 4);
    ["Bob", "BOB", "(Server)", "1"].into_iter().enumerate().for_each(|(number, name)| rename(&mut game, number, name));
    game.run_seconds(0.2);
    assert_eq!(members(&game, |it| it.name), ["Bob", "BOB 2", "(Server) 2", "#1"]);

    let mut kicked = game.part();
    game.server.command("announce", &["last warning"]).unwrap();
    game.server.kick(game.server.clients()[3].id, "be nice");
    game.run_seconds(0.2);
    logged();
    assert!(kicked.client.update(game.now()).unwrap_err().to_string().ends_with(": be nice"));
    assert!(logged().contains(&"(server): last warning".into()));
    assert_eq!(scores(&mut game, 0)["players"].as_array().unwrap().len(), 3);
}

#[test]
fn a_mod_adds_a_mode_and_one_that_nobody_has_added_is_refused() {
    struct Duel;
    impl Mode for Duel {
        fn name(&self) -> &'static str {
            "duel"
        }

        fn points(&self, _: &Member, _: &Member) -> i32 {
            7
        }
    }
    let mut server = Server::builder().mode(Duel).build();
    server.set_rules(rules("duel"));
    let mut game = Match::new(server, Layout::field().files(), "test");
    game.join(Trust::Remote);
    game.lua("Players()[1]:SetHealth(0)");
    game.run_seconds(0.2);
    assert_eq!(members(&game, |it| it.score), [7, 0]);

    game.server.set_rules(rules("tag"));
    let error = game.server.change_level(Arc::new(Layout::field().files()), "test").unwrap_err();
    assert_eq!(error.to_string(), "there is no mode tag; there are: single, coop, deathmatch, teams, duel");
}
