//! Cuts a visit's journal into parts.

use sconce_shared::TICKS_PER_SECOND;

use super::Part;
use crate::visit::{Record, Visit};

/// A part ends after so long, or once its records tell of so many things. Seeking reads up to a whole one.
const PART_TICKS: u32 = 5 * TICKS_PER_SECOND;
const PART_SIZE: usize = 20_000;

#[derive(Default)]
pub(crate) struct Recorder {
    pub is_on: bool,
    pub finished: Vec<Vec<u8>>,
    part: Option<Part>,
}

impl Recorder {
    /// Takes what has happened since the last call.
    pub fn follow(&mut self, visit: &mut Visit) {
        let is_sequel = self.part.is_some();
        if let Some((part, journal)) = self.part.as_mut().zip(visit.journal.as_mut()) {
            part.records.append(journal);
        }
        if !self.is_on
            || self.part.as_ref().is_some_and(|it| {
                it.ticks() >= PART_TICKS || it.records.iter().map(Record::size).sum::<usize>() >= PART_SIZE
            })
        {
            self.cut(visit);
        }
        if self.is_on && self.part.is_none() {
            (self.part, visit.journal) =
                (Some(Part { start: visit.summary(), is_sequel, records: Vec::new() }), Some(Vec::new()));
        }
    }

    /// Ends the part, as when the visit is about to.
    pub fn cut(&mut self, visit: &mut Visit) {
        if let Some((mut part, journal)) = self.part.take().zip(visit.journal.take()) {
            part.records.extend(journal);
            self.finished.extend((part.ticks() > 0 || part.is_sequel).then(|| part.to_bytes()));
        }
    }
}
