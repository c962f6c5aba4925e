//! Writing a demo as it is played. It has its name only once it is whole.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use sconce_shared::{ClientGame, LevelId};

use super::format::{self, Chunk, Provenance};
use crate::output::Draft;

/// Added to its name until then. After a crash or a full disk, that file holds all but the last seconds.
pub const UNFINISHED: &str = "part";

pub struct Recording {
    path: PathBuf,
    file: File,
    /// The last whose provenance was written.
    level: Option<LevelId>,
    has_parts: bool,
}

impl Recording {
    pub fn start(name: &str, client: &mut dyn ClientGame) -> Result<Self> {
        let path = super::path_of(name)?;
        drop(if super::is_file_name(name) { Draft::new(&path) } else { Draft::with_folder(&path) }?);
        let file = File::create(path.with_added_extension(UNFINISHED))
            .with_context(|| format!("cannot write {}", path.display()))?;
        let mut recording = Self { path, file, level: None, has_parts: false };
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
        self.write(&Chunk::End.encode()?)?;
        let Self { path, file, has_parts, .. } = self;
        let (synced, unfinished) = (file.sync_all(), path.with_added_extension(UNFINISHED));
        drop(file);
        let ended =
            synced.and_then(|()| if has_parts { fs::rename(unfinished, &path) } else { fs::remove_file(unfinished) });
        ended.with_context(|| format!("cannot write {}", path.display()))?;
        ensure!(has_parts, "no time passed, so there is no demo");
        Ok(path)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| format!("cannot write {}.{UNFINISHED}", self.path.display()))
    }
}
