//! Facts about the game, each shown by playing it.

mod avatar;
mod console;
mod editing;
mod endurance;
mod entities;
mod hostile;
mod input;
mod movement;
mod movers;
mod overlay;
mod prediction;
mod random_play;
mod scenery;
mod signals;
mod terrain;
mod view;
