//! Photo mode: time stands still, and the view is free.

use anyhow::{Result, ensure};
use sconce_shared::CommandError;

use super::{Away, Game};

impl Game {
    pub fn is_in_photo_mode(&self) -> bool {
        self.is_in_photo_mode
    }

    pub fn can_photograph(&self) -> bool {
        self.can_pause() && self.has_player && self.has_arrived() && !self.is_at_title
    }

    pub fn enter_photo_mode(&mut self) -> Result<()> {
        self.require_player()?;
        ensure!(self.can_pause(), "a game with other people cannot be stopped for a photograph; `record` a demo of it");
        ensure!(self.can_photograph(), CommandError::NoLevel);
        if !std::mem::replace(&mut self.is_in_photo_mode, true) {
            self.set_paused(true);
            self.client.set_free_view(true);
        }
        Ok(())
    }

    pub fn leave_photo_mode(&mut self) {
        if std::mem::take(&mut self.is_in_photo_mode) {
            self.client.set_free_view(false);
            self.set_paused(false);
        }
    }

    pub(super) fn can_pause(&self) -> bool {
        !self.is_hosting() && !matches!(self.away, Some(Away::Server(_)))
    }
}
