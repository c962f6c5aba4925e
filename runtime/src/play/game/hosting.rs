//! The local server is open to others.

use anyhow::{Context, Result, bail, ensure};
use sconce_shared::{CommandError, ServerGame};

use super::Game;
use crate::{
    online::{Bind, Host, Order, Stall},
    terminal,
};

impl Game {
    /// Listens, and prints how to join.
    pub fn host(&mut self, bind: &Bind) -> Result<()> {
        if let Some(host) = &self.host {
            bail!("this game is already listening on {}", host.address());
        }
        ensure!(self.level.is_some() && !self.is_at_title, CommandError::NoLevel);
        self.leave_photo_mode();
        let host = self.host.insert(Host::listen(bind, &self.online)?);
        self.server.send_through(self.online.network()?.dispatch());
        self.server.release();
        tracing::info!("listening on {} (UDP), with the certificate {}", host.address(), host.certificate);
        host.ways_in().iter().try_for_each(|address| terminal::print(format!("Join with: sconce +connect {address}")))
    }

    /// Has something done with the host and the server, which waits meanwhile.
    pub fn as_host<T>(&mut self, act: impl FnOnce(&mut Host, &mut dyn ServerGame) -> Result<T>) -> Result<T> {
        ensure!(self.away.is_none(), "only a host can do this; a guest has `scores`, and `rcon` with its password");
        act(
            self.host.as_mut().context("this game is not listening; `host` lets others join")?,
            &mut **self.server.lock(),
        )
    }

    /// Tells modes more about this program.
    pub fn extend_hosting(&mut self, facts: impl IntoIterator<Item = (String, String)>) {
        self.rules.hosting.extend(facts);
        self.server.lock().set_rules(self.rules.clone());
    }

    /// That which the running game began in.
    pub fn mode(&self) -> Option<&str> {
        self.level.as_ref().map(|level| &*level.mode)
    }

    pub fn password(&self) -> &str {
        &self.online.options().password
    }

    pub fn is_hosting(&self) -> bool {
        self.host.is_some()
    }

    /// Lets guests in and answers them, and returns the commands that they may have run.
    pub fn attend_guests(&mut self) -> Vec<Order> {
        let (Some(host), Some(level)) = (&mut self.host, &self.level) else { return Vec::new() };
        let Some(mut server) = self.server.lock_if_idle() else { return Vec::new() };
        let stall = Stall { level: level.id, files: &level.source.files, whereabouts: &level.source.whereabouts };
        host.attend(&mut **server, &stall, self.online.options())
    }

    pub(super) fn stop_hosting(&mut self) {
        if let Some(mut host) = self.host.take() {
            host.guests.dismiss(&mut **self.server.lock(), "it is shutting down", |_, _| true);
        }
    }
}
