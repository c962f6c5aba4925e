//! What the player sees is being written to a demo.

use anyhow::{Context, Result, ensure};
use sconce_shared::CommandError;

use super::{Away, Game};
use crate::demos::{Provenance, Recording};

impl Game {
    /// It goes on through changes of level, until it is stopped or the player leaves the server.
    pub fn record(&mut self, name: &str) -> Result<()> {
        self.require_player()?;
        ensure!(self.recording.is_none(), "a demo is already being recorded; `stop` ends it");
        ensure!(!matches!(self.away, Some(Away::Demo(_))), "a demo cannot be recorded from another");
        ensure!(self.is_occupied(), CommandError::NoLevel);
        self.recording = Some(Recording::start(name, &mut *self.client)?);
        self.follow_recording();
        Ok(())
    }

    pub fn stop_recording(&mut self) -> Result<()> {
        let recording = self.recording.take().context("no demo is being recorded")?;
        tracing::info!("recorded {}", recording.finish(&mut *self.client)?.display());
        Ok(())
    }

    /// Stops it, if there is one.
    pub(super) fn end_recording(&mut self) {
        if self.recording.is_some()
            && let Err(error) = self.stop_recording()
        {
            tracing::error!("{error:#}");
        }
    }

    pub(super) fn follow_recording(&mut self) {
        let Some(recording) = &mut self.recording else { return };
        let provenance = || match &self.away {
            Some(Away::Server(remote)) => remote.manifest().cloned().map(Provenance::Remote),
            _ => self.level.as_ref().map(|level| Provenance::Local(level.source.whereabouts.clone())),
        };
        if let Err(error) = recording.follow(&mut *self.client, provenance) {
            tracing::error!("the demo stops here: {error:#}");
            self.client.set_recording(false);
            self.client.take_recording();
            self.recording = None;
        }
    }
}
