//! The clips that a mixer has been given. They are decoded on threads of their own, so that no frame waits.

use std::{
    collections::HashMap,
    sync::mpsc::{self, Receiver, SyncSender},
};

use anyhow::{Result, anyhow};
use kira::sound::static_sound::StaticSoundData;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sconce_shared::ClipId;

use super::decode::{MAX_FRAMES, decode};

/// Two, so that a shot is not kept waiting behind a track of music.
const THREADS: usize = 2;
/// Of all clips together.
const MAX_HELD_FRAMES: usize = 4 * MAX_FRAMES;
/// The threads get no further ahead than this, which bounds the memory of what has yet to be counted.
const MAX_UNCOLLECTED: usize = 2;

pub enum Clip {
    /// With its name.
    Decoding(String),
    Ready(Box<StaticSoundData>),
    Unplayable,
}

type Outcome = (ClipId, Result<StaticSoundData>);

pub struct Clips {
    by_id: HashMap<ClipId, Clip>,
    /// How many have been given an id.
    count: u64,
    threads: ThreadPool,
    sender: SyncSender<Outcome>,
    outcomes: Receiver<Outcome>,
}

impl Clips {
    pub fn new() -> Result<Self> {
        let threads = ThreadPoolBuilder::new().num_threads(THREADS).thread_name(|_| "sound decoder".into()).build()?;
        let (sender, outcomes) = mpsc::sync_channel(MAX_UNCOLLECTED);
        Ok(Self { by_id: HashMap::new(), count: 0, threads, sender, outcomes })
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> ClipId {
        self.count += 1;
        let (id, sender) = (ClipId(self.count), self.sender.clone());
        self.by_id.insert(id, Clip::Decoding(name.into()));
        self.threads.spawn_fifo(move || _ = sender.send((id, decode(bytes))));
        id
    }

    pub fn remove(&mut self, id: ClipId) {
        self.by_id.remove(&id);
    }

    pub fn get(&self, id: ClipId) -> &Clip {
        self.by_id.get(&id).unwrap_or(&Clip::Unplayable)
    }

    /// Takes in those that have been decoded since the last call.
    pub fn collect(&mut self) {
        while let Ok(outcome) = self.outcomes.try_recv() {
            self.settle(outcome);
        }
    }

    /// Virtual time does not wait for threads.
    #[cfg(test)]
    pub fn collect_all(&mut self) {
        while self.by_id.values().any(|clip| matches!(clip, Clip::Decoding(_))) {
            self.settle(self.outcomes.recv().unwrap());
        }
    }

    fn settle(&mut self, (id, outcome): Outcome) {
        let Clip::Decoding(name) = self.get(id) else { return };
        let held: usize = self.by_id.values().map(Clip::frames).sum();
        let outcome = outcome.and_then(|data| {
            let fits = held + data.num_frames() <= MAX_HELD_FRAMES;
            fits.then(|| Box::new(data))
                .ok_or_else(|| anyhow!("the level's sounds pass the limit of {MAX_HELD_FRAMES} samples"))
        });
        let outcome = outcome.inspect_err(|error| tracing::warn!("{name} is not played: {error}"));
        self.by_id.insert(id, outcome.map_or(Clip::Unplayable, Clip::Ready));
    }
}

impl Clip {
    fn frames(&self) -> usize {
        if let Self::Ready(data) = self { data.num_frames() } else { 0 }
    }
}
