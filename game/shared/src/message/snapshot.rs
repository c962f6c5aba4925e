//! How things stand after a tick, as its difference from how they stood after another.

use serde::{Deserialize, Serialize};

use super::bits::{Reader, Sink};
use super::{MAX_ACTORS, WireError, require};
use crate::movement::Pawn;
use crate::{Actor, BodyId, Tick};

/// About how many bits each field of a pawn changes by, in the order of [`Pawn::to_fields`].
const PAWN_ORDERS: [u32; Pawn::FIELDS] = [11, 11, 10, 14, 14, 14, 9, 11, 2, 1, 6, 3, 9, 16];
/// The same for an actor.
const ACTOR_ORDERS: [u32; Actor::FIELDS] = [5, 5, 5, 5, 5, 5, 5, 7, 3, 2, 1, 1, 1, 6, 8, 1, 5, 4, 2, 8, 8];

/// How a client's own player stands. It is exact, as the client predicts from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    /// The moment that it describes.
    pub tick: Tick,
    /// How many of the client's orders have been carried out, or made up for.
    pub orders_done: u64,
    /// How many more have come. It is negative if they are late.
    pub spare_orders: i32,
    /// The client's pawn after them.
    pub pawn: Pawn,
    /// The tick that the last of them was for.
    pub pawn_tick: Tick,
    /// That pawn's health.
    pub health: i32,
    /// Whether the client may cheat.
    pub may_cheat: bool,
}

/// All that a client knows of the players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// Its own.
    pub status: Status,
    /// The others that it may know of, in order of id. One that there was no room for is as it was in the baseline.
    pub actors: Vec<(BodyId, Actor)>,
}

impl Snapshot {
    /// One of its actors.
    pub fn actor(&self, id: BodyId) -> Option<&Actor> {
        self.actors.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| &self.actors[index].1)
    }

    /// The same for each of some that are in order of id, in one pass.
    pub fn each_of(&self, others: &[(BodyId, Actor)]) -> impl Iterator<Item = Option<&Actor>> {
        let mut actors = self.actors.iter().peekable();
        others.iter().map(move |(id, _)| {
            while actors.next_if(|(other, _)| other < id).is_some() {}
            actors.next_if(|(other, _)| other == id).map(|(_, actor)| actor)
        })
    }

    pub(super) fn write(&self, out: &mut impl Sink, baseline: &Self) {
        self.status.write(out, &baseline.status);
        for ((_, old), new) in baseline.actors.iter().zip(self.each_of(&baseline.actors)) {
            if out.flag(new.is_some_and(|new| new != old)) {
                new.into_iter().for_each(|new| write_actor(out, new, Some(old)));
            } else {
                out.flag(new.is_some());
            }
        }
        let mut last = 0;
        for ((id, new), _) in self.actors.iter().zip(baseline.each_of(&self.actors)).filter(|(_, old)| old.is_none()) {
            out.flag(true);
            out.unsigned(5, (id.0 - std::mem::replace(&mut last, id.0)).into());
            write_actor(out, new, None);
        }
        out.flag(false);
    }

    pub(super) fn read(input: &mut Reader, baseline: &Self) -> Result<Self, WireError> {
        let (status, mut actors) = (Status::read(input, &baseline.status)?, Vec::new());
        for &(id, old) in &baseline.actors {
            if input.flag()? {
                actors.push((id, read_actor(input, status.tick, Some(&old))?));
            } else if input.flag()? {
                actors.push((id, old));
            }
        }
        let mut id = 0_u32;
        while input.flag()? {
            id = id.checked_add(input.narrow(5)?).ok_or(WireError::Malformed)?;
            actors.push((BodyId(id), read_actor(input, status.tick, None)?));
        }
        actors.sort_by_key(|&(id, _)| id);
        require(actors.len() <= MAX_ACTORS, "too many actors")?;
        require(actors.is_sorted_by(|a, b| a.0 < b.0), "the same actor twice")?;
        Ok(Self { status, actors })
    }
}

impl Status {
    pub(super) fn write(&self, out: &mut impl Sink, old: &Self) {
        out.beside(3, old.tick.0, self.tick.0);
        let passed = self.tick.0.wrapping_sub(old.tick.0);
        out.beside(0, old.orders_done.wrapping_add(passed), self.orders_done);
        out.beside(0, old.pawn_tick.0.wrapping_add(passed), self.pawn_tick.0);
        out.fields([1, 5], [old.spare_orders, old.health], [self.spare_orders, self.health]);
        out.flag(self.may_cheat);
        out.fields(PAWN_ORDERS, old.pawn.to_fields(), self.pawn.to_fields());
    }

    fn read(input: &mut Reader, old: &Self) -> Result<Self, WireError> {
        let tick = Tick(input.beside(3, old.tick.0)?);
        let passed = tick.0.wrapping_sub(old.tick.0);
        let orders_done = input.beside(0, old.orders_done.wrapping_add(passed))?;
        let pawn_tick = Tick(input.beside(0, old.pawn_tick.0.wrapping_add(passed))?);
        let [spare_orders, health] = input.fields([1, 5], [old.spare_orders, old.health])?;
        let may_cheat = input.flag()?;
        let pawn = Pawn::from_fields(input.fields(PAWN_ORDERS, old.pawn.to_fields())?);
        Ok(Self { tick, orders_done, spare_orders, pawn, pawn_tick, health, may_cheat })
    }
}

/// An actor that is sent is always of the snapshot's own tick. It is expected to have kept its velocity.
pub(super) fn write_actor(out: &mut impl Sink, new: &Actor, old: Option<&Actor>) {
    out.fields(ACTOR_ORDERS, expected(old, new.tick), new.to_fields());
}

fn read_actor(input: &mut Reader, tick: Tick, old: Option<&Actor>) -> Result<Actor, WireError> {
    Ok(Actor::from_fields(tick, input.fields(ACTOR_ORDERS, expected(old, tick))?))
}

fn expected(old: Option<&Actor>, tick: Tick) -> [i32; Actor::FIELDS] {
    old.map_or([0; Actor::FIELDS], |old| old.coasted_to(tick).to_fields())
}
