//! The client's side: a thread that gets the manifest, and then whatever in it is lacking.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError, Weak},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::HumanBytes;
use sconce_formats::SearchPath;
use sconce_net::quic::{self, Answer, MAX_OPEN_QUESTIONS, Peer};
use sconce_shared::LevelId;

use super::{Cache, LevelFiles, Manifest, manifest};
use crate::{
    online::{Ask, STALE},
    terminal::Progress,
};

/// Files are asked for ahead, so that small ones do not each cost a round trip, but only this much of them.
const AHEAD_BYTES: u64 = 32 << 20;
/// For the next byte of an answer. The first may wait for the server to survey a large level.
const PATIENCE: Duration = Duration::from_secs(120);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Where files are looked for and kept. Clients that share one fetch a level once between them.
pub struct Outfitter {
    own: SearchPath,
    cache: Cache,
    last: Mutex<Option<Arc<LevelFiles>>>,
}

/// Dropping it gives it up.
pub struct Fetch {
    pub level: LevelId,
    progress: Arc<Mutex<(String, u8)>>,
    thread: Option<JoinHandle<Result<Arc<LevelFiles>>>>,
}

struct Courier {
    peer: Peer,
    level: LevelId,
    progress: Weak<Mutex<(String, u8)>>,
}

impl Outfitter {
    pub fn new(own: SearchPath, cache: Cache) -> Arc<Self> {
        Arc::new(Self { own, cache, last: Mutex::default() })
    }
}

impl Fetch {
    pub fn start(peer: Peer, level: LevelId, outfitter: Arc<Outfitter>) -> Result<Self> {
        let progress = Arc::new(Mutex::new(("Looking for the level's files".into(), 0)));
        let courier = Courier { peer, level, progress: Arc::downgrade(&progress) };
        let thread = thread::Builder::new().name("download".into()).spawn(move || courier.run(&outfitter))?;
        Ok(Self { level, progress, thread: Some(thread) })
    }

    /// A title and a percentage, until it has finished.
    pub fn progress(&self) -> Option<(String, u8)> {
        self.thread.as_ref().map(|_| self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// The files, once. They never come if the server has left the level meanwhile.
    pub fn finish(&mut self) -> Result<Option<Arc<LevelFiles>>> {
        let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) else { return Ok(None) };
        match thread.join().map_err(|_| anyhow!("the download crashed"))? {
            Err(error) if matches!(error.downcast_ref(), Some(quic::Error::Refused(why)) if why == STALE) => Ok(None),
            files => files.map(Some),
        }
    }
}

impl Courier {
    fn run(&self, outfitter: &Outfitter) -> Result<Arc<LevelFiles>> {
        let mut answer = self.peer.ask(Ask::Manifest(self.level).encode(), manifest::MAX_BYTES);
        let manifest = self.wait(&mut answer, |_| {}).context("cannot get the list of the level's files")?;
        let manifest = Manifest::decode(&manifest)?;

        let mut last = outfitter.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(files) = last.as_ref().filter(|files| files.manifest == manifest) {
            return Ok(Arc::clone(files));
        }
        // Making room may delete some of them.
        *last = None;
        let mut files = LevelFiles::find(manifest, outfitter.own.clone(), outfitter.cache.clone());
        if files.manifest.is_on_offer {
            self.download(&mut files)?;
        }
        files.make_do("the server has turned downloads off")?;
        Ok(Arc::clone(last.insert(files.into())))
    }

    fn download(&self, files: &mut LevelFiles) -> Result<()> {
        let mut unasked = VecDeque::from(files.lacking());
        if unasked.is_empty() {
            return Ok(());
        }
        files.make_room()?;
        let total: u64 = unasked.iter().map(|(_, entry)| entry.bytes).sum();
        let title = format!("Downloading {}", HumanBytes(total));
        tracing::info!("downloading {} of the level's files, {}", unasked.len(), HumanBytes(total));

        let (bar, mut asked, mut asked_bytes, mut done) = (Progress::new("downloading"), VecDeque::new(), 0, 0);
        loop {
            while asked.len() < MAX_OPEN_QUESTIONS
                && asked_bytes - done < AHEAD_BYTES
                && let Some((name, entry)) = unasked.pop_front()
            {
                asked_bytes += entry.bytes;
                asked.push_back((
                    name,
                    entry,
                    self.peer.ask(Ask::File(self.level, entry.hash).encode(), entry.bytes as usize),
                ));
            }
            let Some((name, entry, mut answer)) = asked.pop_front() else { return Ok(()) };
            let show = |received: usize| {
                let ahead: usize = asked.iter().map(|(.., answer): &(_, _, Answer)| answer.received_bytes()).sum();
                let share = (done + (received + ahead) as u64) as f32 / total.max(1) as f32;
                bar.set(share);
                if let Some(progress) = self.progress.upgrade() {
                    *progress.lock().unwrap_or_else(PoisonError::into_inner) = (title.clone(), (share * 100.0) as u8);
                }
            };
            let stored = self.wait(&mut answer, show).and_then(|bytes| files.add(&entry, &bytes));
            stored.with_context(|| format!("cannot download {name}"))?;
            done += entry.bytes;
        }
    }

    /// `show` is told now and then how much has come.
    fn wait(&self, answer: &mut Answer, show: impl Fn(usize)) -> Result<Vec<u8>> {
        let mut last_news = (0, Instant::now());
        loop {
            ensure!(self.progress.strong_count() > 0, "it is no longer wanted");
            let received = answer.received_bytes();
            show(received);
            if let Some(outcome) = answer.wait(PROGRESS_INTERVAL) {
                return Ok(outcome?);
            }
            if received != last_news.0 {
                last_news = (received, Instant::now());
            }
            ensure!(last_news.1.elapsed() < PATIENCE, "the server does not answer");
        }
    }
}
