//! Playing a demo's file, which may be a stranger's.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Error, Result, ensure};
use sconce_formats::{Files, SearchPath, WatchedFiles};
use sconce_shared::{ClientGame, LevelId};

use super::{
    format::{self, Chunk, Provenance},
    recording::UNFINISHED,
};
use crate::{
    bounded,
    downloads::{Cache, LevelFiles},
};

/// Days of play.
const MAX_FILE_MIB: u64 = 2 << 10;

/// A demo that a client has been given.
pub struct Screening {
    pub length: Duration,
    path: PathBuf,
    levels: Vec<(LevelId, Provenance)>,
    /// As `--data` gave them, and their files.
    folders: Vec<PathBuf>,
    own: SearchPath,
}

impl Screening {
    /// Of a demo given by name or by path. If it is refused, the client is as it was.
    pub fn start(given: &str, folders: &[PathBuf], own: &SearchPath, client: &mut dyn ClientGame) -> Result<Self> {
        let path = if Path::new(given).is_file() { given.into() } else { super::path_of(given)? };
        let unfinished = Some(path.with_added_extension(UNFINISHED)).filter(|it| it.is_file() && !path.exists());
        let path = unfinished.unwrap_or(path);
        let mut read = || {
            let (mut levels, mut parts) = (Vec::new(), Vec::new());
            for chunk in format::decode(
                &bounded::read(&path, MAX_FILE_MIB)?,
                path.extension().is_some_and(|it| it == UNFINISHED),
            )? {
                match chunk {
                    Chunk::Level(level, provenance) => levels.push((level, provenance)),
                    Chunk::Part(part) => parts.push(part),
                    Chunk::End => {}
                }
            }
            anyhow::Ok((levels, client.play_demo(parts).map_err(Error::from_boxed)?))
        };
        let (levels, length) = read().with_context(|| failure(&path))?;
        Ok(Self { length, path, levels, folders: folders.into(), own: own.clone() })
    }

    /// Updates the client, and gives it each level that it comes to.
    pub fn update(&self, client: &mut dyn ClientGame, now: Duration) -> Result<()> {
        let mut attempt = || {
            let mut given = None;
            loop {
                client.update(now).map_err(Error::from_boxed)?;
                let Some((level, file)) = client.wanted_level() else { return Ok(()) };
                let files = self.files_of(level, file)?;
                let wanted = (level, file.to_owned());
                ensure!(given.replace(wanted) != given, "it is damaged: it names a level wrongly");
                client.set_files(files);
            }
        };
        attempt().with_context(|| failure(&self.path))
    }

    fn files_of(&self, level: LevelId, file: &str) -> Result<Arc<dyn Files>> {
        // A server that was started again counts its levels from the beginning.
        let has_file =
            |provenance: &Provenance| !matches!(provenance, Provenance::Remote(it) if !it.files.contains_key(file));
        let found = self.levels.iter().find(|(id, provenance)| *id == level && has_file(provenance));
        match found.context("it is damaged: it does not say where a level is")?.1.clone() {
            Provenance::Local(whereabouts) => {
                let whereabouts = whereabouts.with(&self.folders)?;
                let files = WatchedFiles::new(whereabouts.files()?);
                ensure!(files.version(file).is_some(), "no game folder has {file:.200}; say where it is with --data");
                Ok(Arc::new(files))
            }
            Provenance::Remote(manifest) => {
                manifest.check()?;
                // Nothing is stored, so the cache needs no room.
                let files = LevelFiles::find(manifest, self.own.clone(), Cache::open(0)?);
                files.make_do("it needs the files that its server had")?;
                Ok(Arc::new(files))
            }
        }
    }
}

fn failure(path: &Path) -> String {
    format!("cannot play {}", path.display())
}
