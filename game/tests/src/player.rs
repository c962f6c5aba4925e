//! One client, with a stage to draw on.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, UVec2, Vec3};
use sconce_client::{Bot, Client};
use sconce_formats::{Files, space};
use sconce_scene::{Frame, Recorder};
use sconce_shared::movement::Pawn;
use sconce_shared::{ClientGame, CommandError, Screen};

/// A player in a [`Match`](crate::Match).
pub struct Player {
    /// Their side of the game.
    pub client: Client,
    /// What it has drawn.
    pub stage: Recorder,
    /// What works their controls, if anything does.
    pub bot: Option<Bot>,
}

impl Player {
    /// One with nobody at the controls.
    pub fn new(client: Client) -> Self {
        Self { client, stage: Recorder::default(), bot: None }
    }

    /// Brings their client to a time, and finds any level that it wants in `files`.
    pub fn update(&mut self, now: Duration, files: Arc<dyn Files>) {
        self.client.update(now).unwrap();
        if self.client.wanted_level().is_some() {
            self.client.set_files(files);
        }
        self.bot.iter_mut().for_each(|bot| bot.play(&mut self.client));
    }

    /// Runs one line at the console.
    pub fn try_line(&mut self, line: &str) -> Result<String, CommandError> {
        let words: Vec<_> = line.split_whitespace().collect();
        self.client.command(words[0], &words[1..])
    }

    /// Runs commands with semicolons between them, all of which must work.
    pub fn run(&mut self, script: &str) {
        for line in script.split(';') {
            self.try_line(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        }
    }

    /// What `state` prints.
    pub fn state(&mut self) -> serde_json::Value {
        serde_json::from_str(&self.try_line("state").unwrap()).unwrap()
    }

    /// Their pawn, as predicted.
    pub fn pawn(&self) -> Pawn {
        self.client.pawn().unwrap()
    }

    /// The middle of the bottom of their box.
    pub fn feet(&self) -> DVec3 {
        self.pawn().origin() + DVec3::Z * self.pawn().hull().min.z
    }

    /// Draws a frame.
    pub fn frame(&mut self) -> Frame {
        self.client.draw(&mut self.stage, Screen::new(UVec2::new(1280, 720))).unwrap();
        self.stage.frame.take().unwrap()
    }

    /// Draws a frame, and returns where its camera is in the game's units.
    pub fn eye(&mut self) -> Vec3 {
        space::point_to_game(self.frame().camera.position)
    }
}
