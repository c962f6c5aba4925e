//! An example mod: a class of entity for the server, and the effect that clients show for it.

mod effects;
mod wisp;

use sconce_module::Game;

sconce_module::export!(
    Game::new()
        .with_server(|server| server.class::<wisp::Wisp>())
        .with_client(|client| client.with_effect(effects::NAME, effects::SWARM))
);
