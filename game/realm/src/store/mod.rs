//! The tick's end of the database. Work goes down a queue to a thread, in order, and news comes back up another.
//!
//! A server holds its accounts by one lease, which is its row of `servers`. Every transaction begins by renewing that
//! row, so once another server has deleted it, nothing more that the first has queued can be written.

mod clerk;
mod ledger;
mod rumours;

use std::any::Any;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use self::clerk::Clerk;
pub(crate) use self::ledger::{Ledger, Location, Sql};
pub(crate) use self::rumours::notify;
use crate::Error;

/// Another server may take over from one that has not renewed its lease for so long.
pub(crate) const LEASE_MS: i64 = 8000;
/// A server that has stood still for so long, which is less by two heartbeats, takes it that one has.
const STALL: Duration = Duration::from_secs(5);
/// Passwords that may wait to be hashed: a few seconds' worth.
const MAX_SUMS: usize = 128;
/// With more jobs waiting, the database is as good as away: nothing that a player can ask for adds to them.
const MAX_BACKLOG: usize = 1024;

pub(crate) type Product = Box<dyn Any + Send>;
type Work = Box<dyn FnMut(&mut Ledger) -> Sql<Product> + Send>;
type Sum = Box<dyn FnOnce() -> Product + Send>;

struct Job {
    number: u64,
    /// How many leases the tick knew to have been lost when it asked.
    term: u32,
    /// It is tried until it is done. Any other fails while the database is away.
    must_be_kept: bool,
    work: Work,
}

pub(crate) enum News {
    /// The job with this number has given this, or has failed.
    Done(u64, Option<Product>),
    /// Another server has said this.
    Rumour(String),
    /// Whether the database answers.
    Reach(bool),
    /// The lease is lost, with all that was queued under it.
    Fenced,
    /// The process has stood still, and the lease may be.
    Stalled,
}

pub(crate) struct Store {
    /// The database's clock at the first tick, if none since had been late.
    pub opened_ms: i64,
    backlog: usize,
    is_away: bool,
    term: u32,
    /// A file has no other server to lose a lease to.
    polled_at: Option<Instant>,
    jobs: Sender<Job>,
    sums: SyncSender<(u64, Sum)>,
    news: Receiver<News>,
    /// For what fails at once.
    echo: Sender<News>,
    clerk: JoinHandle<()>,
}

impl Store {
    /// Waits until the database is ready, and a lease has been taken.
    pub fn open(given: &str, level: &str) -> Result<Self, Error> {
        let location = Location::of(given)?;
        let ((jobs, queue), (echo, news)) = (mpsc::channel(), mpsc::channel());
        let clerk = Clerk::new(&location, level, echo.clone())?;
        let (opened_ms, polled_at) = (clerk.now_ms(), matches!(location, Location::Postgres(_)).then(Instant::now));
        let clerk = thread::Builder::new().name("store".into()).spawn(move || clerk.serve(&queue));
        let clerk = clerk.map_err(|error| location.error(error))?;

        let ((sums, sum_queue), results) = (mpsc::sync_channel::<(u64, Sum)>(MAX_SUMS), echo.clone());
        let work = move || sum_queue.iter().try_for_each(|(at, sum)| results.send(News::Done(at, Some(sum()))).ok());
        thread::Builder::new().name("passwords".into()).spawn(work).map_err(|error| location.error(error))?;
        Ok(Self { opened_ms, backlog: 0, is_away: false, term: 0, polled_at, jobs, sums, news, echo, clerk })
    }

    pub fn is_away(&self) -> bool {
        self.is_away || self.backlog > MAX_BACKLOG
    }

    pub fn queue(&mut self, number: u64, must_be_kept: bool, work: Work) {
        self.backlog += 1;
        let job = Job { number, term: self.term, must_be_kept, work };
        if (self.is_away() && !must_be_kept) || self.jobs.send(job).is_err() {
            drop(self.echo.send(News::Done(number, None)));
        }
    }

    /// For slow arithmetic, which must hold up neither the tick nor the database.
    pub fn compute(&mut self, number: u64, sum: Sum) {
        self.backlog += 1;
        if self.sums.try_send((number, sum)).is_err() {
            drop(self.echo.send(News::Done(number, None)));
        }
    }

    /// Call it in every tick until it gives `None`.
    pub fn poll(&mut self) -> Option<News> {
        let last = self.polled_at.as_mut().map(|at| std::mem::replace(at, Instant::now()));
        if last.is_some_and(|at| at.elapsed() > STALL) {
            return Some(News::Stalled);
        }
        self.news.try_recv().ok().inspect(|news| match *news {
            News::Reach(is_reached) => self.is_away = !is_reached,
            News::Fenced => self.term += 1,
            News::Done(..) => self.backlog -= 1,
            _ => {}
        })
    }

    /// Waits for what is queued to be written, or for the database to fail once more, and gives up the lease.
    pub fn close(self) {
        drop(self.jobs);
        drop(self.clerk.join());
    }
}

/// 128 bits that nobody can guess, in hexadecimal.
pub(crate) fn secret() -> String {
    let bits = ring::rand::generate::<[u8; 16]>(&ring::rand::SystemRandom::new());
    format!("{:032x}", u128::from_le_bytes(bits.expect("the system has random numbers").expose()))
}
