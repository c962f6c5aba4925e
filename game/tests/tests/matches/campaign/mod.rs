//! The shipped campaign, played with nothing but a player's input. Each level's walkthrough is its `.route` file.

mod fight;
mod hands;
mod pilot;
mod route;
mod steps;

use sconce_formats::{Level, SearchPath};
use sconce_game_tests::Match;
use sconce_server::Server;
use sconce_shared::navigation::NavMesh;
use sconce_shared::{ClientGame, ServerGame};

use pilot::{Pilot, has_ended};

const LEVELS: [&str; 3] = ["foundry", "cistern", "observatory"];

fn begin(level: &str) -> Match {
    Match::new(Server::default(), SearchPath::new(sconce_data::FILES), level)
}

/// Plays the level that is running to its end, and returns the next. `between` is told before each step how many are left.
fn play(game: &mut Match, level: &str, mut between: impl FnMut(&mut Match, usize)) -> Option<String> {
    assert_eq!(game.player(0).state()["map"], level);
    let steps = route::read(level);
    let mesh = NavMesh::new(&Level::load(&SearchPath::new(sconce_data::FILES), level).unwrap());
    let (mut next_level, mut tried) = (None, Vec::new());
    for (index, step) in steps.iter().enumerate() {
        between(game, steps.len() - index);
        let mut pilot = Pilot::new(game, &mesh, &mut tried);
        let outcome = pilot.take(step, index + 1 == steps.len());
        next_level = pilot.next_level;
        let (place, health) = (game.player(0).pawn().origin(), game.health());
        if let Err(why) = outcome {
            panic!("{level}.route:{}: `{}`: {why}. The player is at {place:.0}", step.line, step.text);
        }
        println!("{level} {:5.0} s, health {health:3}: {}", game.world().now().seconds(), step.text);
    }
    next_level
}

#[test]
fn the_whole_game_is_played_to_its_ending_through_a_save_and_a_load() {
    let mut game = begin(LEVELS[0]);
    let mut has_loaded = false;
    for (level, next) in LEVELS.iter().zip(&LEVELS[1..]) {
        let exit = play(&mut game, level, |game, steps_left| {
            if *level == LEVELS[1] && steps_left == 4 {
                // Nothing is kept of the game that was running.
                let (world, view) = (game.server.save().unwrap(), game.player(0).client.save());
                *game = begin(LEVELS[0]);
                game.load(&world).unwrap();
                game.player(0).client.load(&view).unwrap();
                has_loaded = true;
            }
        });
        assert_eq!(exit.as_deref(), Some(*next));
        game.change_level(next);
    }
    play(&mut game, LEVELS[2], |_, _| {});
    assert!(has_ended(&mut game));
    assert!(has_loaded);
}

#[test]
fn foundry_alone() {
    assert_eq!(play(&mut begin("foundry"), "foundry", |_, _| {}).as_deref(), Some("cistern"));
}

#[test]
fn cistern_alone() {
    assert_eq!(play(&mut begin("cistern"), "cistern", |_, _| {}).as_deref(), Some("observatory"));
}

#[test]
fn observatory_alone() {
    let mut game = begin("observatory");
    play(&mut game, "observatory", |_, _| {});
    assert!(has_ended(&mut game));
}
