//! Saving the local game, and going on from a save.

use anyhow::{Context, Error, Result, ensure};
use sconce_shared::{CommandError, GameError};

use super::{Game, Source};
use crate::saves::{RESCUE, Save, Slot};

#[derive(PartialEq)]
pub(super) enum Autosaves {
    Off,
    On,
    /// One has failed, and the player knows.
    Failing,
}

impl Game {
    /// If this fails, the slot is as it was.
    pub fn save(&mut self, slot: &Slot) -> Result<()> {
        ensure!(self.away.is_none(), "only a local game can be saved");
        ensure!(!self.is_at_title, "there is no game to save");
        let server = self.server.lock().save();
        self.store(slot, server).with_context(|| format!("cannot save {:?}", slot.name))
    }

    /// Saves a local game that cannot go on, under a new name so that nothing is lost.
    pub fn rescue(&mut self) -> Result<Option<Slot>> {
        if self.away.is_some() || self.is_at_title || self.level.is_none() {
            return Ok(None);
        }
        let mut number = 1;
        loop {
            let slot = Slot::named(&format!("{RESCUE}-{number}"))?;
            if !slot.path().exists() {
                return self.save(&slot).map(|()| Some(slot));
            }
            number += 1;
        }
    }

    /// A save that has yet to be given a thumbnail, once there is something to see of it.
    pub fn take_unpictured(&mut self) -> Option<Slot> {
        let has_arrived = self.has_arrived();
        self.unpictured.take_if(|_| has_arrived)
    }

    /// If this fails, the running game goes on.
    pub fn load(&mut self, slot: &Slot) -> Result<()> {
        ensure!(slot.path().exists(), "there is no save called {:?}; `saves` lists them", slot.name);
        let was_contest = self.server.lock().is_contest();
        let mut attempt = || {
            let Save { level, whereabouts, client, server } = slot.read()?;
            let whereabouts = whereabouts.with(&self.folders)?;
            let missing = whereabouts.missing().map(|path| format!("{path} is gone; say where it is now with --data"));
            let source = Source { name: level, files: whereabouts.files()?, whereabouts };
            let entered = self.enter(source, |game, files| game.load(files, &server));
            entered.map_err(|error| missing.into_iter().fold(error, Error::context))?.client_save = client;
            anyhow::Ok(())
        };
        attempt().with_context(|| format!("cannot load {}", slot.path().display()))?;
        // A player's rivals do not follow them into their own game.
        if was_contest && self.has_player && !self.server.lock().is_contest() {
            self.bots.clear();
            self.stop_hosting();
        }
        self.depart();
        Ok(())
    }

    pub(super) fn autosave(&mut self, name: &str) {
        if self.autosaves != Autosaves::Off {
            let server = self.server.lock().snapshot();
            if let Err(error) = Slot::named(name).and_then(|slot| self.store(&slot, server))
                && self.autosaves == Autosaves::On
            {
                tracing::warn!("there is no automatic save: {error:#}");
                self.autosaves = Autosaves::Failing;
            }
        }
    }

    fn store(&mut self, slot: &Slot, server: Result<Vec<u8>, GameError>) -> Result<()> {
        let Source { whereabouts, .. } = &self.level.as_ref().ok_or(CommandError::NoLevel)?.source;
        slot.write(&Save {
            level: self.level_name().unwrap_or_default(),
            whereabouts: whereabouts.clone(),
            client: (self.has_player && self.has_arrived()).then(|| self.client.save()),
            server: server.map_err(Error::from_boxed)?,
        })?;
        self.unpictured = Some(slot.clone());
        Ok(())
    }
}
