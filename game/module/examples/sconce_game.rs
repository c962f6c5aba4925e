//! Sconce's own game as a module, for working on it with `game_restart`.

sconce_module::export!(sconce_module::Game::new());
