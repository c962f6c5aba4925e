//! Plays a demo's parts into a visit, from any moment and at any speed.

use std::collections::VecDeque;
use std::time::Duration;

use sconce_shared::message::Arrival;
use sconce_shared::{TICK, TICKS_PER_SECOND};

use super::Part;
use crate::Error;
use crate::visit::{Record, Visit};

/// A seek begins at least this long before its moment, so that shots and the others are already under way.
const RUN_UP_TICKS: u64 = TICKS_PER_SECOND as u64;
/// Any more that are due wait for the next frame.
const MAX_PARTS_AT_ONCE: usize = 8;

pub(crate) struct Playback {
    /// Each with the number of ticks before it.
    parts: Vec<(u64, Vec<u8>)>,
    ticks: u64,
    /// The moment that is wanted, in ticks from the start.
    position: f64,
    pub speed: f64,
    pub is_paused: bool,
    /// When it was last shown.
    shown_at: Option<Duration>,
    cursor: Option<Cursor>,
}

/// How far the visit has been brought.
struct Cursor {
    part: usize,
    ticks: u64,
    records: VecDeque<Record>,
}

/// What is needed before it can go on.
pub(crate) enum Want {
    Nothing,
    /// A visit that begins so.
    Visit(Box<Arrival>),
}

impl Playback {
    pub fn new(parts: Vec<Vec<u8>>) -> Result<Self, Error> {
        let mut ticks = 0;
        let placed = |bytes: Vec<u8>| {
            let end = ticks + u64::from(Part::heading(&bytes)?.0);
            Ok((std::mem::replace(&mut ticks, end), bytes))
        };
        let parts = parts.into_iter().map(placed).collect::<Result<_, Error>>()?;
        let playback = Self { parts, ticks, position: 0.0, speed: 1.0, is_paused: false, shown_at: None, cursor: None };
        (ticks > 0).then_some(playback).ok_or_else(|| Error::Demo("is empty".into()))
    }

    pub fn length(&self) -> Duration {
        TICK.saturating_mul(self.ticks.try_into().unwrap_or(u32::MAX))
    }

    pub fn time(&self) -> Duration {
        TICK.mul_f64(self.position)
    }

    pub fn seek(&mut self, seconds: f64) {
        self.position = (seconds * f64::from(TICKS_PER_SECOND)).clamp(0.0, self.ticks as f64);
    }

    /// Brings the visit to the present. If it asks for another, call it again with that. No time passes meanwhile.
    pub fn advance(&mut self, now: Duration, visit: Option<&mut Visit>) -> Result<Want, Error> {
        if let Some(before) = self.shown_at.take().filter(|_| !self.is_paused) {
            self.position =
                (self.position + now.saturating_sub(before).div_duration_f64(TICK) * self.speed).min(self.ticks as f64);
        }
        let wanted = self.position as u64;
        let first = self.parts.partition_point(|&(before, _)| before <= wanted.saturating_sub(RUN_UP_TICKS)) - 1;
        let is_near = |cursor: &Cursor| cursor.ticks <= wanted && cursor.part + 1 >= first;
        let (mut cursor, visit) = match (self.cursor.take().filter(is_near), visit) {
            (Some(cursor), Some(visit)) => (cursor, visit),
            (cursor, _) => return Ok(Want::Visit(self.open(cursor.map_or(first, |cursor| cursor.part))?.0)),
        };
        let last = (cursor.part + MAX_PARTS_AT_ONCE).min(self.parts.len() - 1);
        loop {
            let is_due = |record: &mut Record| cursor.ticks < wanted || !matches!(record, Record::Step(_));
            if let Some(record) = cursor.records.pop_front_if(is_due) {
                if let Record::Step(step) = &record {
                    // The others must live through each tick that is passed over, or they would not have fallen.
                    visit.seek(1.0, step.view_ticks);
                    cursor.ticks += 1;
                }
                visit.apply(record);
            } else if cursor.records.is_empty() && cursor.part < last {
                if let (start, false) = self.open(cursor.part + 1)? {
                    return Ok(Want::Visit(start));
                }
                cursor = self.cursor.take().unwrap_or(cursor);
            } else {
                break;
            }
        }
        visit.seek(self.position.fract(), visit.steps[1].view_ticks + self.position.fract());
        (self.cursor, self.shown_at) = (Some(cursor), Some(now));
        Ok(Want::Nothing)
    }

    /// Puts the cursor at a part's start, and returns that, and whether it goes on from the part before.
    fn open(&mut self, part: usize) -> Result<(Box<Arrival>, bool), Error> {
        let Part { start, is_sequel, records } = Part::from_bytes(&self.parts[part].1)?;
        self.cursor = Some(Cursor { part, ticks: self.parts[part].0, records: records.into() });
        Ok((start.into(), is_sequel))
    }
}
