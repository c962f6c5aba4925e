//! Noticing that a file of the running level has been saved.

use std::{
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use sconce_formats::{SearchPath, WatchedFiles};

use crate::content;

/// How often a window looks for saves.
const INTERVAL: Duration = Duration::from_millis(100);
/// Editors write a file in several steps. It is read once it has been left alone for this long.
const QUIET: Duration = Duration::from_millis(30);
/// Looking takes no more than one part in this many of a core's time, however many files a level has.
const REST_PER_WORK: u32 = 10;

/// The running level's files, as each side reads them.
pub struct Edits {
    pub of_server: Arc<WatchedFiles>,
    pub of_client: Arc<WatchedFiles>,
    from_thread: Option<Receiver<Edited>>,
}

/// Which kinds of file have been saved.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Edited {
    /// One that the server read, so that the level must start again.
    pub level: bool,
    /// One of the server's scripts, which can be changed under a running level.
    pub scripts: bool,
    /// One that the client read.
    pub look: bool,
}

impl Edits {
    pub fn of(files: SearchPath) -> Self {
        let [of_server, of_client] = [files.clone(), files].map(WatchedFiles::new).map(Arc::new);
        Self { of_server, of_client, from_thread: None }
    }

    /// Looks at once.
    pub fn now(&mut self) -> Edited {
        Edited::among(&self.of_server, &self.of_client)
    }

    /// What another thread has seen since the last call. It never waits for the disk.
    pub fn lately(&mut self) -> Edited {
        let seen =
            self.from_thread.get_or_insert_with(|| watch([&self.of_server, &self.of_client].map(Arc::downgrade)));
        seen.try_iter().fold(Edited::default(), Edited::and)
    }
}

impl Edited {
    fn among(of_server: &WatchedFiles, of_client: &WatchedFiles) -> Self {
        // The client's listings are renewed first, so that it finds whatever the server then does.
        let look = !of_client.changes().is_empty();
        let is_script = |name: &String| content::has_extension(name.as_ref(), &["lua", "luau"]);
        let (scripts, others): (Vec<_>, Vec<_>) = of_server.changes().into_iter().partition(is_script);
        Self { level: !others.is_empty(), scripts: !scripts.is_empty(), look }
    }

    fn and(self, other: Self) -> Self {
        Self { level: self.level || other.level, scripts: self.scripts || other.scripts, look: self.look || other.look }
    }
}

/// Starts a thread that ends when the level does.
fn watch([of_server, of_client]: [Weak<WatchedFiles>; 2]) -> Receiver<Edited> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut pending = Edited::default();
        while let Some((of_server, of_client)) = of_server.upgrade().zip(of_client.upgrade()) {
            let started = Instant::now();
            let found = Edited::among(&of_server, &of_client);
            let is_quiet = found == Edited::default();
            pending = pending.and(found);
            if is_quiet && pending != found {
                let _ = sender.send(std::mem::take(&mut pending));
            }
            thread::sleep(if is_quiet { INTERVAL.max(started.elapsed() * REST_PER_WORK) } else { QUIET });
        }
    });
    receiver
}
