//! Writing a demo as it is played. It has its name only once it is whole.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};
use sconce_shared::{ClientGame, LevelId};

use super::format::{self, Chunk, Provenance};
use crate::output::Draft;

pub struct Recording {
    draft: Draft,
    /// The last whose provenance was written.
    level: Option<LevelId>,
    has_parts: bool,
}

impl Recording {
    pub fn start(name: &str, client: &mut dyn ClientGame) -> Result<Self> {
        let path = super::path_of(name)?;
        let draft = if super::is_file_name(name) { Draft::new(&path) } else { Draft::with_folder(&path) };
        let mut recording = Self { draft: draft?, level: None, has_parts: false };
        recording.write(&format::heading())?;
        client.set_recording(true);
        Ok(recording)
    }

    /// Writes what the client has finished. `provenance` is that of the level that it is in.
    pub fn follow(
        &mut self,
        client: &mut dyn ClientGame,
        provenance: impl FnOnce() -> Option<Provenance>,
    ) -> Result<()> {
        if std::mem::replace(&mut self.level, client.level()) != self.level
            && let Some((level, provenance)) = self.level.zip(provenance())
        {
            self.write(&Chunk::Level(level, provenance).encode()?)?;
        }
        for part in client.take_recording() {
            self.write(&Chunk::Part(part).encode()?)?;
            self.has_parts = true;
        }
        Ok(())
    }

    /// Returns where it is.
    pub fn finish(mut self, client: &mut dyn ClientGame) -> Result<PathBuf> {
        client.set_recording(false);
        self.follow(client, || None)?;
        ensure!(self.has_parts, "no time passed, so there is no demo");
        self.write(&Chunk::End.encode()?)?;
        let path = self.draft.path.clone();
        self.draft.finish().map(|()| path)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.draft.file().write_all(bytes).with_context(|| format!("cannot write {}", self.draft.path.display()))
    }
}
