//! What the player's input acts on.

use std::time::Duration;

use super::{console::Console, game::Game};
use crate::{script::Script, settings::Setting};

pub struct Context<'a> {
    pub console: &'a mut Console,
    pub game: &'a mut Game,
    /// When the input came.
    pub at: Duration,
}

impl Context<'_> {
    pub fn run_line(&mut self, line: &str) {
        self.console.submit(self.at, line);
    }

    /// Runs commands that are already in words, as far as the first mistake.
    pub fn run(&mut self, commands: Vec<Vec<String>>) {
        self.console.begin(self.at, Script::of_words(commands));
    }

    /// At once, so that the next input sees the outcome.
    pub fn change(&mut self, settings: impl IntoIterator<Item = Setting>) {
        settings.into_iter().for_each(|setting| self.console.change(self.game, setting));
    }
}
