//! What Sconce's client and server share: time, input, collision, movement and messages, and the traits through
//! which a runtime drives them both.
//!
//! Everything here is in Quake's terms: Z is up, and 32 units make a metre. Nothing here reads a clock.
//!
//! What these pages leave out, such as the wire's messages, is public only for Sconce's own crates, and may change.

mod actor;
mod angles;
pub mod animation;
mod bodies;
mod body;
pub mod collision;
mod command;
mod console;
mod course;
mod cue;
mod dropdown;
mod game;
mod grid;
mod input;
mod member;
mod menu;
#[doc(hidden)]
pub mod message;
pub mod movement;
#[doc(hidden)]
pub mod navigation;
mod panel;
mod pauses;
mod prop;
mod rules;
mod speakers;
mod stand_in;
mod start;
mod tick;
mod weapon;
mod weather;

pub use actor::Figure;
#[doc(hidden)]
pub use actor::{Actor, Track};
pub use angles::Angles;
pub use bodies::{Bodies, BodyId};
pub use body::{Aura, Body, DECORATION_CLASS, MODEL_CLASS, Shape, Solidity};
pub use command::{Buttons, Command};
pub use console::{CommandError, CommandHelp};
pub use course::{Course, Pose, Stance};
pub use cue::{Cue, Hint, Sound};
pub use dropdown::{ConsoleEvent, Tone};
pub use game::{ClientGame, ClientId, ClientSummary, GameError, LevelId, Screen, ServerGame, Trust};
pub use grid::GridVec;
pub use input::{Button, Input, Preferences};
pub use member::{Guise, Member};
pub use menu::{MenuBackdrop, MenuControl, MenuPage, MenuRow, MenuSpot};
pub use message::Order;
pub use panel::Panel;
#[doc(hidden)]
pub use pauses::Pauses;
pub use prop::Prop;
pub use rules::Rules;
pub use speakers::*;
#[doc(hidden)]
pub use stand_in::stand_in;
#[doc(hidden)]
pub use start::{START_CLASSES, Start};
pub use tick::{TICK, TICK_SECONDS, TICKS_PER_SECOND, Tick};
pub use weapon::{ARMOUR, Ammunition, Discharge, SHOT_UNITS, Weapon};
pub use weather::Weather;

/// The sources that define what crosses into a game module. Its fingerprint is made from them.
#[doc(hidden)]
pub const CROSSING: &[&str] = &[
    include_str!("console.rs"),
    include_str!("dropdown.rs"),
    include_str!("game.rs"),
    include_str!("input.rs"),
    include_str!("member.rs"),
    include_str!("menu.rs"),
    include_str!("rules.rs"),
    include_str!("speakers.rs"),
];
