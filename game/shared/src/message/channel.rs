//! The two ends of a level's stream of packets: what was sent, what has come, and so what a snapshot may leave out.

use std::collections::VecDeque;

use super::bits::{Reader, Sink, Tally, Writer};
use super::snapshot::write_actor;
use super::{Snapshot, Status, Steering, WireError};
use crate::{Actor, BodyId, LevelId, Tick};

/// How many packets ago a baseline may be. A client keeps the snapshots of so many.
const WINDOW: u32 = 128;

/// From a server, as a datagram.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Packet {
    /// The first packet of each tick has one.
    pub snapshot: Option<Snapshot>,
    /// Courses that the client is not yet known to have.
    pub steerings: Vec<Steering>,
}

/// Which packets have come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt {
    /// The number of the newest. The first is 1.
    newest: u32,
    /// A bit for each of those before it that has not.
    missing: u32,
}

impl Receipt {
    fn covers(self, number: u32) -> bool {
        let age = self.newest.checked_sub(number);
        age.is_some_and(|age| age == 0 || self.missing.checked_shr(age - 1).is_some_and(|bits| bits & 1 == 0))
    }

    fn add(&mut self, number: u32) {
        match number.checked_sub(self.newest) {
            Some(0) => {}
            Some(gain) => {
                let skipped = !u32::MAX.unbounded_shl(gain - 1);
                *self = Self { newest: number, missing: self.missing.unbounded_shl(gain) | skipped };
            }
            None => self.missing &= !1_u32.unbounded_shl(self.newest - number - 1),
        }
    }

    pub(super) fn write(self, out: &mut impl Sink) {
        out.unsigned(14, self.newest.into());
        if out.flag(self.missing != 0) {
            out.bits(32, self.missing.into());
        }
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, WireError> {
        Ok(Self { newest: input.narrow(14)?, missing: if input.flag()? { input.bits(32)? as u32 } else { 0 } })
    }
}

/// A server's end.
#[derive(Debug)]
pub struct Outbox {
    level: LevelId,
    sent: u32,
    /// The newest packets that are not known to have come, by number.
    unanswered: VecDeque<(u32, Packet)>,
    /// The newest snapshot that is, and its number. That is zero for the one that both ends begin with.
    baseline: (u32, Snapshot),
    first: Snapshot,
}

impl Outbox {
    /// For a client that has been told this on arrival.
    pub fn new(level: LevelId, status: Status) -> Self {
        let first = Snapshot { status, actors: Vec::new() };
        Self { level, sent: 0, unanswered: VecDeque::new(), baseline: (0, first.clone()), first }
    }

    /// What the next snapshot will be told as a difference from.
    pub fn baseline(&self) -> &Snapshot {
        &self.baseline.1
    }

    /// How many bits that takes with no actor changed.
    pub fn least_bits(&self, status: &Status) -> usize {
        let of_status = Tally::bits_of(|tally| {
            self.write_heading(tally, self.sent);
            status.write(tally, &self.baseline().status);
        });
        // A baseline's age, and the ends of two lists.
        of_status + 18 + 2 * self.baseline().actors.len()
    }

    /// How many more it takes, at most, to tell of an actor.
    pub fn bits_of(&self, id: BodyId, actor: &Actor) -> usize {
        let old = self.baseline().actor(id);
        Tally::bits_of(|tally| {
            old.is_none().then(|| tally.unsigned(5, u64::from(id.0) << 1 | 32));
            write_actor(tally, actor, old);
        })
    }

    /// Numbers the packet of a tick, and returns its bytes.
    pub fn send(&mut self, tick: Tick, packet: Packet) -> Vec<u8> {
        self.sent = self.sent.wrapping_add(1);
        let bytes = Writer::bytes_of(|out| {
            self.write_heading(out, self.sent);
            out.flag(packet.snapshot.is_some());
            match &packet.snapshot {
                Some(snapshot) => {
                    let (number, baseline) = &self.baseline;
                    out.unsigned(3, if *number == 0 { 0 } else { self.sent.wrapping_sub(*number).into() });
                    snapshot.write(out, baseline);
                }
                None => out.unsigned(16, tick.0),
            }
            for steering in &packet.steerings {
                out.flag(true);
                steering.write(out, tick);
            }
            out.flag(false);
        });
        self.unanswered.push_back((self.sent, packet));
        self.unanswered.pop_front_if(|(number, _)| self.sent.wrapping_sub(*number) >= WINDOW - 1);
        if self.baseline.0 != 0 && self.sent.wrapping_sub(self.baseline.0) >= WINDOW - 1 {
            self.baseline = (0, self.first.clone());
        }
        bytes
    }

    /// Takes a client's word, and returns the courses that it is newly known to have.
    pub fn acknowledge(&mut self, receipt: Receipt) -> Vec<Steering> {
        let mut delivered = Vec::new();
        self.unanswered.retain_mut(|(number, packet)| {
            let has_come = receipt.covers(*number);
            if has_come {
                delivered.append(&mut packet.steerings);
                if let Some(snapshot) = packet.snapshot.take().filter(|_| *number > self.baseline.0) {
                    self.baseline = (*number, snapshot);
                }
            }
            !has_come
        });
        delivered
    }

    fn write_heading(&self, out: &mut impl Sink, number: u32) {
        out.unsigned(2, self.level.0.into());
        out.unsigned(14, number.into());
    }
}

/// A client's end.
#[derive(Debug)]
pub struct Inbox {
    level: LevelId,
    receipt: Receipt,
    /// The newest snapshots, by number.
    snapshots: VecDeque<(u32, Snapshot)>,
    first: Snapshot,
}

impl Inbox {
    /// For a client that has been told this on arrival.
    pub fn new(level: LevelId, status: Status) -> Self {
        let first = Snapshot { status, actors: Vec::new() };
        Self { level, receipt: Receipt::default(), snapshots: VecDeque::new(), first }
    }

    /// What to tell the server.
    pub fn receipt(&self) -> Receipt {
        self.receipt
    }

    /// Reads a datagram from anyone. It is `None` if it is of another level, has come before, or is long overtaken.
    pub fn take(&mut self, bytes: &[u8]) -> Result<Option<Packet>, WireError> {
        let mut input = Reader::new(bytes);
        let (level, number) = (LevelId(input.narrow(2)?), input.narrow::<u32>(14)?);
        if level != self.level || self.receipt.covers(number) || number.saturating_add(u32::BITS) < self.receipt.newest
        {
            return Ok(None);
        }
        let (snapshot, tick) = if input.flag()? {
            let age: u32 = input.narrow(3)?;
            let kept = || self.snapshots.iter().rev().find(|(kept, _)| *kept == number.wrapping_sub(age));
            let Some(baseline) = (if age == 0 { Some(&self.first) } else { kept().map(|(_, it)| it) }) else {
                return Ok(None);
            };
            let snapshot = Snapshot::read(&mut input, baseline)?;
            let tick = snapshot.status.tick;
            (Some(snapshot), tick)
        } else {
            (None, Tick(input.unsigned(16)?))
        };
        let mut steerings = Vec::new();
        while input.flag()? {
            steerings.push(Steering::read(&mut input, tick)?);
        }
        input.finish()?;

        self.receipt.add(number);
        self.snapshots.extend(snapshot.clone().map(|snapshot| (number, snapshot)));
        if self.snapshots.len() > WINDOW as usize {
            self.snapshots.pop_front();
        }
        Ok(Some(Packet { snapshot, steerings }))
    }
}
