//! Facts about the game, each shown by playing it.

mod audience;
mod avatar;
mod cast;
mod console;
mod editing;
mod effects;
mod endurance;
mod entities;
mod hostile;
mod input;
mod journeys;
mod look_keys;
mod lua;
mod lua_limits;
mod movement;
mod movers;
mod overlay;
mod prediction;
mod random_play;
mod real_levels;
mod saves;
mod scenery;
mod signals;
mod targets;
mod terrain;
mod tumbling;
mod using;
mod view;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

/// For a property test that tries the same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
