//! The server's side: a thread that surveys levels and reads files, so that the tick never waits for either.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{
        Arc, Weak,
        mpsc::{self, SyncSender},
    },
    thread,
};

use anyhow::{Context, Result, ensure};
use rayon::ThreadPoolBuilder;
use sconce_formats::{Files, SearchPath};
use sconce_net::quic::{Peer, Question};
use sconce_shared::LevelId;

use super::{Hash, Manifest, survey::Survey};
use crate::{online::STALE, saves::Whereabouts};

/// More than every client's open questions.
const MAX_JOBS: usize = 16 << 10;
/// A rotation comes back to the same levels, and a survey decodes every image of one.
const KEPT_SURVEYS: usize = 16;
/// A client may fetch a level this many times over on one connection. An honest one does once.
const HELPINGS: u64 = 3;
/// What an answer counts for beside its bytes, so that asking for small ones is bounded too.
const ANSWER_BYTES: u64 = 4 << 10;

/// Dropping it ends the thread.
pub struct Depot(SyncSender<(Question, Job)>);

/// The running level.
pub struct Stock {
    pub level: LevelId,
    pub file: String,
    pub named: Vec<String>,
    pub files: SearchPath,
    pub whereabouts: Whereabouts,
}

enum Job {
    Manifest(Stock, bool),
    File(LevelId, Hash),
}

#[derive(Default)]
struct Keeper {
    /// By level file and folders, the latest first.
    surveys: VecDeque<((String, Whereabouts), Survey)>,
    /// The level that the first is of.
    level: Option<LevelId>,
    /// A file is in memory once, however many fetch it, and only while they do.
    in_transit: BTreeMap<Hash, Weak<Vec<u8>>>,
    /// What each client has had of this level.
    served: Vec<(Peer, u64)>,
}

impl Depot {
    pub fn start() -> Result<Self> {
        // Half of the cores, which leaves the tick one to run on.
        let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1));
        let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "depot".into()).build()?;
        let (sender, jobs) = mpsc::sync_channel(MAX_JOBS);
        thread::Builder::new().name("depot".into()).spawn(move || {
            let mut keeper = Keeper::default();
            jobs.into_iter().for_each(|(question, job)| pool.install(|| keeper.answer(question, job)));
        })?;
        Ok(Self(sender))
    }

    pub fn send_manifest(&self, question: Question, stock: Stock, is_on_offer: bool) {
        let _ = self.0.try_send((question, Job::Manifest(stock, is_on_offer)));
    }

    pub fn send_file(&self, question: Question, level: LevelId, hash: Hash) {
        let _ = self.0.try_send((question, Job::File(level, hash)));
    }
}

impl Keeper {
    fn answer(&mut self, question: Question, job: Job) {
        if question.peer.end().is_some() {
            return;
        }
        let answer = match job {
            Job::Manifest(stock, is_on_offer) => self.manifest(stock, is_on_offer).map_err(|error| {
                // Its words may hold the host's paths.
                tracing::warn!("the level's files cannot be listed for a client: {error:#}");
                "the server can no longer read its level".into()
            }),
            Job::File(level, hash) => self.file(level, hash).map_err(|error| error.to_string()),
        };
        if self.charge(&question.peer, answer.as_ref().map_or(0, |bytes| bytes.len() as u64)) {
            question.reply(answer);
        } else {
            question.peer.break_off("the client has asked for too many downloads");
        }
    }

    fn manifest(&mut self, stock: Stock, is_on_offer: bool) -> Result<Arc<Vec<u8>>> {
        if self.level != Some(stock.level) {
            let key = (stock.file, stock.whereabouts);
            let kept = self.surveys.iter().position(|(of, _)| *of == key).and_then(|index| self.surveys.remove(index));
            self.level = None;
            let survey = match kept {
                Some((_, survey)) if survey.is_fresh() && !survey.is_outdated => survey,
                _ => Survey::of(stock.files, &key.0)?,
            };
            self.surveys.push_front((key, survey));
            self.surveys.truncate(KEPT_SURVEYS);
            (self.level, self.served) = (Some(stock.level), Vec::new());
        } else if !self.surveys[0].1.is_outdated && !self.surveys[0].1.is_fresh() {
            // A new look is passed on. A new shape is not the one that is being played.
            let anew = Survey::of(stock.files, &stock.file).ok();
            let (_, survey) = &mut self.surveys[0];
            match anew.filter(|anew| anew.vital().eq(survey.vital())) {
                Some(anew) => *survey = anew,
                None => survey.is_outdated = true,
            }
        }
        let (_, survey) = &mut self.surveys[0];
        survey.extend(stock.named);
        Ok(Manifest { files: survey.entries.clone(), is_on_offer }.encode().into())
    }

    fn file(&mut self, level: LevelId, hash: Hash) -> Result<Arc<Vec<u8>>> {
        let (_, survey) = self.surveys.front().filter(|_| self.level == Some(level)).context(STALE)?;
        let (name, _) = survey.entries.iter().find(|(_, it)| it.hash == hash).context("the level has no such file")?;
        self.in_transit.retain(|_, bytes| bytes.strong_count() > 0);
        if let Some(bytes) = self.in_transit.get(&hash).and_then(Weak::upgrade) {
            return Ok(bytes);
        }
        let bytes = Arc::new(survey.files.read(name).unwrap_or_default());
        ensure!(Hash::of(&bytes) == hash, "it has changed on the server since the level began");
        self.in_transit.insert(hash, Arc::downgrade(&bytes));
        Ok(bytes)
    }

    /// False if the client has had more than its share.
    fn charge(&mut self, peer: &Peer, bytes: u64) -> bool {
        let entries = self.surveys.front().into_iter().flat_map(|(_, survey)| survey.entries.values());
        let helping: u64 = entries.map(|entry| entry.bytes + 2 * ANSWER_BYTES).sum();
        let before = self.served.extract_if(.., |(other, _)| other == peer).map(|(_, bytes)| bytes).sum::<u64>();
        self.served.retain(|(other, _)| other.end().is_none());
        self.served.push((peer.clone(), before + bytes + ANSWER_BYTES));
        before <= HELPINGS * helping
    }
}
