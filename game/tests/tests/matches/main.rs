//! Facts about the game, each shown by playing it.

mod animation;
mod audience;
mod avatar;
mod bots;
#[path = "../../../formats/tests/formats/bsp_writer.rs"]
mod bsp_writer;
mod campaign;
mod cast;
mod combat;
mod console;
mod demos;
mod editing;
mod effects;
mod endurance;
mod entities;
mod fittings;
mod hearing;
mod hostile;
mod input;
mod interest;
mod journeys;
mod look_keys;
mod lua;
mod lua_limits;
mod modes;
mod monsters;
mod movement;
mod movers;
mod navigation;
mod overlay;
mod prediction;
mod random_play;
mod raw;
mod real_levels;
mod remote;
mod saves;
mod scenery;
mod signals;
mod targets;
mod terrain;
mod tumbling;
mod using;
mod view;
mod weapons;
mod wire;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

/// A level made for a test, with the shipped models.
fn with_models(layout: &sconce_game_tests::Layout) -> sconce_formats::MemoryFiles {
    let models = sconce_data::FILES.iter().filter(|(name, _)| name.starts_with("models/"));
    models.fold(layout.files(), |files, &(name, bytes)| files.with(name, bytes))
}

/// A match on it.
fn furnished(layout: &sconce_game_tests::Layout) -> sconce_game_tests::Match {
    sconce_game_tests::Match::new(sconce_server::Server::default(), with_models(layout), "test")
}

/// For a property test that tries the same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
