//! Players that this process plays itself. Each is a whole client, and to the server it is a guest like any other.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use sconce_client::{Bot, Client};
use sconce_shared::{ClientGame, CommandError, Preferences, TICK, Trust};

use super::Game;
use crate::settings::MAX_BOTS;

const NAMES: [&str; 16] = [
    "Cinder", "Tallow", "Flint", "Wick", "Bellows", "Taper", "Clinker", "Snuffer", "Tinder", "Rivet", "Ingot",
    "Pyrite", "Lumen", "Gimbal", "Ratchet", "Soot",
];

pub(super) struct LocalBot {
    client: Client,
    bot: Bot,
    /// It plays once a tick, however often the player's client is updated.
    due: Duration,
}

impl Game {
    pub fn bot_count(&self) -> usize {
        self.bots.len()
    }

    /// Has bots join or leave, the newest first, until there are so many. They stay through changes of level.
    pub fn set_bots(&mut self, count: usize) -> Result<()> {
        ensure!(count <= MAX_BOTS as usize, "there may be {MAX_BOTS} bots at most");
        ensure!(self.away.is_none(), "only a local game can be given bots");
        ensure!(self.level.is_some() && !self.is_at_title, CommandError::NoLevel);
        self.bots.truncate(count);
        for number in self.bots.len()..count {
            let (client_end, server_end) = sconce_net::loopback();
            self.server.lock().connect(Box::new(server_end), Trust::Remote);
            let mut client = Client::new(Box::new(client_end), Arc::new(self.files().clone()));
            let mut preferences = Preferences::default();
            preferences.name = NAMES[number % NAMES.len()].into();
            client.set_preferences(preferences);
            self.bots.push(LocalBot { client, bot: Bot::new(number as u64), due: Duration::ZERO });
        }
        Ok(())
    }

    pub(super) fn update_bots(&mut self, now: Duration) {
        let Some(level) = &self.level else { return };
        self.bots.retain_mut(|LocalBot { client, bot, due }| {
            if now < *due {
                return true;
            }
            *due = (*due + TICK).max(now);
            if client.wanted_level().is_some() {
                client.set_files(Arc::new(level.source.files.clone()));
            }
            let outcome = client.update(now).map(|()| bot.play(client));
            outcome.inspect_err(|error| tracing::warn!("a bot has left: {error}")).is_ok()
        });
    }

    pub(super) fn pause_bots(&mut self, is_paused: bool) {
        self.bots.iter_mut().for_each(|bot| bot.client.set_paused(is_paused));
    }
}
