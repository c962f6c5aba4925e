//! What has been logged: the latest lines for a crash's report, and in a windowed game, a file of them all.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::Write,
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};

use crate::{about, home};

const LATEST_LINES: usize = 200;
const MAX_LINE_CHARACTERS: usize = 2000;
/// Then the file is begun again, so that no flood can fill the disk.
const MAX_FILE_BYTES: usize = 8 << 20;

static LOG: Mutex<Log> = Mutex::new(Log { latest: VecDeque::new(), file: None });

struct Log {
    latest: VecDeque<String>,
    /// With how much it holds.
    file: Option<(File, usize)>,
}

/// From now on, lines also go to `game.log`. The last one becomes `game.previous.log`.
pub fn start_file() {
    match new_file() {
        Ok(file) => log().file = Some((file, 0)),
        Err(error) => tracing::warn!("there will be no log file: {error:#}"),
    }
}

pub fn note(line: &str) {
    let (mut log, line) = (log(), format!("{line:.MAX_LINE_CHARACTERS$}\n"));
    if log.file.take_if(|(_, length)| *length > MAX_FILE_BYTES).is_some() {
        log.file = new_file().ok().map(|file| (file, 0));
    }
    if let Some((file, length)) = &mut log.file {
        // A full disk is no reason to stop playing.
        let _ = file.write_all(line.as_bytes());
        *length += line.len();
    }
    if log.latest.len() == LATEST_LINES {
        log.latest.pop_front();
    }
    log.latest.push_back(line);
}

/// It does not wait, as it may be this thread that holds the lock.
pub fn latest() -> String {
    LOG.try_lock().map(|log| log.latest.iter().map(String::as_str).collect()).unwrap_or_default()
}

fn new_file() -> Result<File> {
    let folder = home::logs().context(home::HOMELESS)?;
    let path = folder.join("game.log");
    // There may be none.
    let _ = fs::rename(&path, folder.join("game.previous.log"));
    let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
    let mut file = file.with_context(|| format!("cannot write {}", path.display()))?;
    writeln!(file, "{}", about::program_and_system())?;
    Ok(file)
}

fn log() -> MutexGuard<'static, Log> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}
