//! The whole of what a runtime asks of a game.
//!
//! On one thread, a tick is `now += TICK; client.update(now)?; server.tick();`. With a window, the server ticks on a
//! thread of its own, and the client is updated and drawn as often as is useful.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};
use sconce_formats::Files;
use sconce_net::Link;
use sconce_scene::Stage;
use serde::{Deserialize, Serialize};

use crate::{CommandError, CommandHelp, ConsoleEvent, Input, Member, MenuPage, MenuSpot, Preferences, Rules, Speakers};

/// Why a game cannot go on. With its sources, it names the cause.
pub type GameError = Box<dyn std::error::Error + Send + Sync>;

/// Names one run of a level on a server. Starting the same level again gives a new id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LevelId(pub u32);

/// How far a server trusts a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trust {
    /// The player at this machine, who may cheat, and whose commands are waited for.
    Local,
    /// Anyone else.
    Remote,
}

/// Names a connection to a server. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

/// What a host is told of a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientSummary {
    /// Which it is.
    pub id: ClientId,
    /// Its player.
    pub member: Member,
    /// It has yet to play in the running level.
    pub is_loading: bool,
}

impl ClientSummary {
    /// Of a connection whose player is so.
    pub fn new(id: ClientId, member: Member, is_loading: bool) -> Self {
        Self { id, member, is_loading }
    }
}

/// The picture that a client draws into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// Its width and height in pixels.
    pub size: UVec2,
    /// The display's scale factor, which sizes the overlay.
    pub pixels_per_point: f32,
}

impl Screen {
    /// A screen of ordinary density.
    pub fn new(size: UVec2) -> Self {
        Self { size, pixels_per_point: 1.0 }
    }

    /// Sets the scale factor.
    pub fn with_pixels_per_point(self, pixels_per_point: f32) -> Self {
        Self { pixels_per_point, ..self }
    }
}

/// The authority over a game. Only Sconce implements it, so it may gain methods.
pub trait ServerGame: Send {
    /// Takes a new client, whose player joins the running level or the next one.
    fn connect(&mut self, link: Box<dyn Link>, trust: Trust) -> ClientId;

    /// The clients that are still connected, in the order that they came.
    fn clients(&self) -> Vec<ClientSummary>;

    /// Tells a client why, and drops its link.
    fn kick(&mut self, client: ClientId, reason: &str);

    /// The running level's file, by its name on the search path.
    fn level_file(&self) -> Option<String>;

    /// Whether the running level is played for a score, and so holds no progress to keep.
    fn is_contest(&self) -> bool;

    /// The models and sounds that the running level has named so far, those of its scripts among them.
    fn named_files(&self) -> Vec<String>;

    /// The names of the modes that [`Rules::mode`] may be.
    fn modes(&self) -> Vec<&'static str>;

    /// Sets how the game is played.
    fn set_rules(&mut self, rules: Rules);

    /// Starts a level from `files`, and moves every player to it. If that fails, the running level goes on. Unless
    /// [`take_next_level`](Self::take_next_level) gave the name, it is a new game, and nothing is carried over.
    fn change_level(&mut self, files: Arc<dyn Files>, name: &str) -> Result<LevelId, GameError>;

    /// Reads the running level again, and starts it with every player where they stand. If that fails, it goes on as
    /// it was.
    fn reload_level(&mut self) -> Result<LevelId, GameError>;

    /// Reads the running level's scripts again. One that does not compile goes on as it was, and is the error.
    fn reload_scripts(&mut self) -> Result<(), GameError>;

    /// The whole game as bytes. It then goes on from those bytes, so as to run exactly as a game that loads them does.
    fn save(&mut self) -> Result<Vec<u8>, GameError>;

    /// The same bytes, leaving the running game untouched: for saves that the player did not ask for.
    fn snapshot(&self) -> Result<Vec<u8>, GameError>;

    /// Goes on from what [`save`](Self::save) returned, with its level read from `files`. If that fails, the running
    /// game goes on.
    fn load(&mut self, files: Arc<dyn Files>, save: &[u8]) -> Result<LevelId, GameError>;

    /// The name of a level that the game has asked to go to since the last call, for
    /// [`change_level`](Self::change_level).
    fn take_next_level(&mut self) -> Option<String>;

    /// Reads what clients sent, steps the world by one [`TICK`](crate::TICK), and tells them the outcome.
    fn tick(&mut self);

    /// Runs a console command, and returns what to print, which may be nothing.
    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError>;

    /// The console commands that it knows.
    fn commands(&self) -> Vec<CommandHelp>;
}

/// One player's side of a game. Times are on any one clock that never runs backwards. Only Sconce implements it, so it
/// may gain methods.
pub trait ClientGame {
    /// Leaves any server or demo, and talks to the server at the other end of `link` from now on.
    fn connect(&mut self, link: Box<dyn Link>);

    /// Leaves any server or demo.
    fn disconnect(&mut self);

    /// The file of a level that a remote server or a demo has come to, while the client waits for
    /// [`set_files`](Self::set_files). The name is a stranger's.
    fn wanted_level(&self) -> Option<(LevelId, &str)>;

    /// The address of a server that this one has sent the player on to, once. It is a stranger's.
    fn take_referral(&mut self) -> Option<String>;

    /// Sets where the next level is read from. For a local server, call it before the update that learns of the level.
    fn set_files(&mut self, files: Arc<dyn Files>);

    /// Shows a title and a percentage in place of the HUD, until it is given `None`.
    fn show_progress(&mut self, progress: Option<(String, u8)>);

    /// Starts or stops recording all that the player sees.
    fn set_recording(&mut self, is_on: bool);

    /// The parts of the recording that have been finished since the last call. Stopping finishes the last.
    fn take_recording(&mut self) -> Vec<Vec<u8>>;

    /// Leaves any server, plays such parts from the next update on, and returns how long they last. The console
    /// commands `demo_seek`, `demo_pause` and `demo_speed` steer it. It holds its last moment.
    fn play_demo(&mut self, parts: Vec<Vec<u8>>) -> Result<Duration, GameError>;

    /// Has the next draw load whatever has changed among the level's materials, images and models.
    fn reload_look(&mut self);

    /// Sets what the player has chosen.
    fn set_preferences(&mut self, preferences: Preferences);

    /// Takes something that the player did at time `at`. Give inputs in order, before the update that passes them.
    fn input(&mut self, at: Duration, input: Input);

    /// Reads what the server sent, and plays every tick that has ended by `now`. After an error it has left the level
    /// and dropped its link, and can be given another.
    fn update(&mut self, now: Duration) -> Result<(), GameError>;

    /// Stops the game's time at the last update, or lets it go on from there. Only a server that stops too can be paused.
    fn set_paused(&mut self, is_paused: bool);

    /// Lets the view leave the player, or brings it back. While it is free, input flies it, even in a pause, and there is
    /// no HUD.
    fn set_free_view(&mut self, is_free: bool);

    /// Draws the moment of the last update. The first draw of a level puts it on the stage and takes the last one
    /// off, so it must always be the same stage. A stage that skips a frame should carry its camera's `cut` over.
    fn draw(&mut self, stage: &mut dyn Stage, screen: Screen) -> Result<(), GameError>;

    /// Plays what is heard as of the last update. It must always be the same speakers.
    fn hear(&mut self, speakers: &mut dyn Speakers);

    /// The level that the player is in. Once this is what [`ServerGame::change_level`] returned, they have arrived.
    fn level(&self) -> Option<LevelId>;

    /// Whether the game has been played to its ending. A contest has none.
    fn has_ended(&self) -> bool;

    /// Shows a page of the menu in place of the HUD, until it is given `None`.
    fn show_menu(&mut self, page: Option<MenuPage>);

    /// What that page has at a pixel of a screen.
    fn menu_spot(&self, pixel: Vec2, screen: Screen) -> MenuSpot;

    /// Shows these paragraphs on screen, in place of the last ones.
    fn set_notices(&mut self, notices: &[String]);

    /// Changes what the drop-down console shows.
    fn show_in_console(&mut self, event: ConsoleEvent);

    /// What a saved game needs that only the client knows, such as exactly where the player looks.
    fn save(&self) -> Vec<u8>;

    /// Goes on from what [`save`](Self::save) returned. Call it once the player has arrived in the loaded game.
    fn load(&mut self, save: &[u8]) -> Result<(), GameError>;

    /// Runs a console command at the moment of the last update, and returns what to print, which may be nothing.
    /// Offer what it calls [`CommandError::Unknown`] to a local server.
    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError>;

    /// The console commands that it knows.
    fn commands(&self) -> Vec<CommandHelp>;
}
