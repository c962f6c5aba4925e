//! Going on with a module that has been built again.

use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use sconce_shared::Trust;

use super::Game;
use crate::play::edits::Edits;

impl Game {
    /// How many times both sides have been replaced. What the last client left on a stage is of no more use.
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    /// Loads the module again, and has it go on from a save of this moment. If that fails, nothing has changed.
    pub fn restart(&mut self) -> Result<()> {
        ensure!(self.away.is_none(), "only a local game can be restarted");
        let module = self.module.reopened()?;
        let (mut server, (client_end, server_end)) = (module.server(), sconce_net::loopback());
        server.set_rules(self.rules.clone());
        if self.has_player {
            server.connect(Box::new(server_end), Trust::Local);
        }
        let shared = self.server.clone();
        let mut old_server = shared.lock();
        let mut carried = None;
        if let Some(level) = &self.level {
            let (save, edits) = (old_server.save().map_err(Error::from_boxed)?, Edits::of(level.source.files.clone()));
            let id = server.load(edits.of_server.clone(), &save).map_err(Error::from_boxed);
            carried = Some((id.context("the new module cannot go on from this game")?, level.source.clone(), edits));
        }

        if let Some(host) = &mut self.host {
            host.guests.dismiss(&mut **old_server, "its game is restarting; `reconnect` to go on", |_, _| true);
        } else {
            shared.hold();
        }
        *old_server = server;
        drop(old_server);
        self.leave_photo_mode();
        self.end_recording();
        let (client_save, bots) =
            ((self.has_player && self.has_arrived()).then(|| self.client.save()), self.bots.len());
        self.bots.clear();
        self.client = module.client(Arc::new(self.files.clone()));
        (self.module, self.local_link, self.restarts) =
            (module, self.has_player.then_some(client_end), self.restarts + 1);
        if let Some((id, source, edits)) = carried {
            self.follow_server_into(id, source, edits).client_save = client_save;
        }
        if bots > 0 { self.set_bots(bots) } else { Ok(()) }
    }
}
