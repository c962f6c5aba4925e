//! What the player is in the middle of, as far as the menu cares; and pausing.

use std::mem;

use sconce_shared::Rules;

use super::{Away, Game, Source};
use crate::{online::Address, saves::Whereabouts};

#[derive(Clone, Copy, PartialEq)]
pub enum Situation {
    /// There is no game, though a level may be running as scenery.
    Title,
    /// A game on the local server.
    Local,
    /// A remote server, or a demo.
    Away,
    /// The game has been played to its ending.
    Ended,
}

impl Game {
    pub fn situation(&self) -> Situation {
        match &self.away {
            _ if self.is_at_title => Situation::Title,
            _ if self.client.has_ended() => Situation::Ended,
            Some(_) => Situation::Away,
            None => Situation::Local,
        }
    }

    /// Runs the first level as scenery for the menu. If that fails, the menu has none.
    pub fn go_to_title(&mut self) {
        let (name, whereabouts) = (sconce_data::START_LEVEL, Whereabouts::of("", &self.folders));
        let source = Source { name: name.into(), files: self.files.clone(), whereabouts };
        self.server.lock().set_rules(Rules::default());
        if let Err(error) = self.enter(source, |server, files| server.change_level(files, name)) {
            tracing::error!("{error:#}");
        }
        self.server.lock().set_rules(self.rules.clone());
        self.is_at_title = true;
    }

    /// Whether the player has begun, loaded or joined a game since the last call.
    pub fn take_departure(&mut self) -> bool {
        mem::take(&mut self.has_departed)
    }

    pub(super) fn depart(&mut self) {
        self.leave_photo_mode();
        (self.is_at_title, self.has_departed) = (false, true);
    }

    /// Whether there are bots, or may be guests.
    pub fn has_company(&self) -> bool {
        self.is_hosting() || !self.bots.is_empty()
    }

    /// Whether the running level brought a game folder with it, in which `map` would look first.
    pub fn has_borrowed_folder(&self) -> bool {
        self.level.as_ref().is_some_and(|level| level.source.whereabouts != Whereabouts::of("", &self.folders))
    }

    /// The remote server that the player is playing on.
    pub fn joined_server(&self) -> Option<&Address> {
        self.last_server.as_ref().filter(|_| matches!(self.away, Some(Away::Server(_))) && self.has_arrived())
    }

    /// Stops time or lets it go on, and returns whether it is stopped. A game with other people never is.
    pub fn set_paused(&mut self, is_wanted: bool) -> bool {
        let is_paused = (is_wanted || self.is_in_photo_mode) && self.can_pause();
        self.server.set_paused(is_paused);
        self.client.set_paused(is_paused);
        self.pause_bots(is_paused);
        is_paused
    }
}
