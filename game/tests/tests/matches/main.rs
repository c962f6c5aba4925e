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
mod movement;
mod movers;
mod overlay;
mod prediction;
mod random_play;
mod scenery;
mod signals;
mod terrain;
mod view;
