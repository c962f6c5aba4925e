//! The player is not on the local server: they are on a remote one, or watching a demo.

use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use sconce_net::quic::{Answer, MAX_CLIENT_MESSAGE_BYTES};

use super::Game;
use crate::{
    demos::Screening,
    downloads::{Cache, Outfitter},
    online::{Address, Ask, Remote},
};

/// Of what `rcon` prints.
const MAX_ANSWER_BYTES: usize = 1 << 20;

pub(super) enum Away {
    Server(Remote),
    Demo(Screening),
}

impl Game {
    /// Leaves whatever game there is. [`take_loss`](Self::take_loss) tells if the call fails.
    pub fn connect(&mut self, address: Address) -> Result<()> {
        self.require_player()?;
        let outfitter = Outfitter::new(self.files().clone(), Cache::open(self.online.options().cache_mib)?);
        let remote = Remote::call(address.clone(), outfitter, &self.online)?;
        self.disconnect();
        tracing::info!("connecting to {address}");
        (self.away, self.last_server) = (Some(Away::Server(remote)), Some(address));
        self.depart();
        Ok(())
    }

    pub fn reconnect(&mut self) -> Result<()> {
        self.connect(self.last_server.clone().context("there has been no server to go back to; use `connect ADDR`")?)
    }

    /// If the demo is refused, the game goes on.
    pub fn play_demo(&mut self, given: &str) -> Result<()> {
        self.require_player()?;
        self.end_recording();
        let files = self.files().clone();
        let screening = Screening::start(given, &self.folders, &files, &mut *self.client)?;
        tracing::info!("the demo lasts {:.1} seconds", screening.length.as_secs_f32());
        self.close_local_game();
        self.client.show_progress(None);
        self.away = Some(Away::Demo(screening));
        self.depart();
        Ok(())
    }

    /// Leaves the server, the demo or the local game.
    pub fn disconnect(&mut self) {
        self.come_home();
        self.close_local_game();
    }

    /// Why the player is no longer away, if it was not their own doing. It is given once.
    pub fn take_loss(&mut self) -> Option<Error> {
        self.loss.take()
    }

    /// Asks the remote server to run a command.
    pub fn rcon(&self, words: &[&str]) -> Result<Answer> {
        let peer = if let Some(Away::Server(remote)) = &self.away { remote.peer() } else { None };
        let (peer, password) =
            (peer.context("rcon needs a server; use `connect ADDR`")?, &self.online.options().rcon_password);
        ensure!(!password.is_empty(), "rcon needs the server's password in the variable `rcon_password`");
        let question = Ask::Command(words.iter().map(|&word| word.into()).collect(), peer.prove(password)).encode();
        ensure!(question.len() <= MAX_CLIENT_MESSAGE_BYTES, "the command is too long");
        Ok(peer.ask(question, MAX_ANSWER_BYTES))
    }

    pub(super) fn update_away(&mut self, now: Duration) {
        let outcome = match &mut self.away {
            Some(Away::Server(remote)) => remote.update(&mut *self.client, &self.online, now),
            Some(Away::Demo(screening)) => screening.update(&mut *self.client, now),
            None => Ok(()),
        };
        if let Err(error) = outcome {
            self.come_home();
            self.loss = Some(error);
        }
    }

    /// Leaves the client with no link and no demo.
    pub(super) fn come_home(&mut self) {
        self.end_recording();
        self.client.disconnect();
        self.client.show_progress(None);
        (self.away, self.loss) = (None, None);
    }
}
