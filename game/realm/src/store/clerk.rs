//! The store's thread: it does one job at a time, each in a transaction under the server's lease.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use sqlx::error::ErrorKind;

use super::{Job, Ledger, Location, News, Sql, rumours, secret};
use crate::Error;

/// With nothing to do, it renews the lease this often.
const HEARTBEAT: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(250);

pub(super) struct Clerk {
    ledger: Ledger,
    level: String,
    term: u32,
    has_lease: bool,
    is_away: bool,
    news: Sender<News>,
    _lock: Option<File>,
}

impl Clerk {
    pub fn new(location: &Location, level: &str, news: Sender<News>) -> Result<Self, Error> {
        let (lock, mut ledger) = (location.lock()?, Ledger::open(location.clone())?);
        if lock.is_some() {
            ledger.transact(|ledger| ledger.run("DELETE FROM servers", &[])).map_err(|error| location.error(error))?;
        }
        rumours::listen(&ledger, news.clone());
        ledger.server = secret();
        let mut clerk =
            Self { ledger, level: level.into(), term: 0, has_lease: false, is_away: false, news, _lock: lock };
        clerk.under_lease(|_| Ok(())).map_err(|error| location.error(error))?;
        Ok(clerk)
    }

    pub fn now_ms(&self) -> i64 {
        self.ledger.now_ms
    }

    pub fn serve(mut self, queue: &Receiver<Job>) {
        let (mut jobs, mut is_closing) = (VecDeque::new(), false);
        while !(is_closing && (jobs.is_empty() || self.is_away)) {
            let patience = if jobs.is_empty() && !self.is_away { HEARTBEAT } else { Duration::ZERO };
            match queue.recv_timeout(patience) {
                Ok(job) => jobs.extend([job].into_iter().chain(queue.try_iter())),
                Err(error) => is_closing = error == RecvTimeoutError::Disconnected,
            }
            self.attempt(&mut jobs);
            if self.is_away {
                let failed: VecDeque<_>;
                (jobs, failed) = jobs.into_iter().partition(|job| job.must_be_kept);
                failed.into_iter().for_each(|job| self.tell(News::Done(job.number, None)));
                thread::sleep(RETRY);
            }
        }
        if self.is_away || self.resign().is_err() {
            tracing::warn!("the database is away, and {} changes that nobody was told of are lost", jobs.len());
        }
    }

    /// Tries the first job, or with none, only renews the lease.
    fn attempt(&mut self, jobs: &mut VecDeque<Job>) {
        if let Some(stale) = jobs.pop_front_if(|job| job.term != self.term) {
            return self.tell(News::Done(stale.number, None));
        }
        let outcome = self.under_lease(|ledger| jobs.front_mut().map(|job| (job.work)(ledger)).transpose());
        match outcome {
            Ok(Some(product)) => {
                if let Some(job) = jobs.pop_front() {
                    self.tell(News::Done(job.number, product));
                }
            }
            Ok(None) => self.lose_lease(),
            Err(error) if is_final(&error) => {
                tracing::error!("the database has refused a change: {error}");
                // What the tick believes is then not what is stored, and only a new lease has it read again.
                match jobs.pop_front_if(|job| !job.must_be_kept) {
                    Some(job) => self.tell(News::Done(job.number, None)),
                    None => {
                        drop(self.resign());
                        self.lose_lease();
                    }
                }
            }
            Err(error) => return self.set_away(Some(error)),
        }
        self.set_away(None);
    }

    /// `None` if the lease is gone, and then the work is not done.
    fn under_lease<T>(&mut self, work: impl FnOnce(&mut Ledger) -> Sql<T>) -> Sql<Option<T>> {
        let outcome = self.ledger.transact(|ledger| {
            let (id, now) = (ledger.server.clone(), ledger.now_ms);
            if !self.has_lease {
                let take = "INSERT INTO servers (id, level, renewed_ms) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
                ledger.run(take, &[&id, &self.level, &now])?;
            }
            let is_held = ledger.run("UPDATE servers SET renewed_ms = $2 WHERE id = $1", &[&id, &now])?;
            is_held.then(|| work(ledger)).transpose()
        })?;
        self.has_lease = true;
        Ok(outcome)
    }

    fn resign(&mut self) -> Sql<bool> {
        self.ledger.transact(|ledger| ledger.run("DELETE FROM servers WHERE id = $1", &[&ledger.server.clone()]))
    }

    fn lose_lease(&mut self) {
        tracing::warn!("this server has lost its lease on the database, and takes a new one");
        (self.term, self.has_lease, self.ledger.server) = (self.term + 1, false, secret());
        self.tell(News::Fenced);
    }

    fn set_away(&mut self, error: Option<sqlx::Error>) {
        if std::mem::replace(&mut self.is_away, error.is_some()) == self.is_away {
            return;
        }
        self.tell(News::Reach(!self.is_away));
        match error {
            Some(error) => tracing::warn!("{}; the world goes on without it", self.ledger.location.error(error)),
            None => tracing::info!("the database is back"),
        }
    }

    fn tell(&self, news: News) {
        drop(self.news.send(news));
    }
}

/// Whether trying again could only fail again.
fn is_final(error: &sqlx::Error) -> bool {
    match error {
        // PostgreSQL's class 22 is data that it cannot hold, such as text outside its encoding.
        sqlx::Error::Database(error) => {
            error.kind() != ErrorKind::Other
                || error.code().is_some_and(|code| code.len() == 5 && code.starts_with("22"))
        }
        other => matches!(other, sqlx::Error::Encode(_) | sqlx::Error::Decode(_) | sqlx::Error::ColumnDecode { .. }),
    }
}
