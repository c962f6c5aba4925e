//! Interest among hundreds: each client is told of only those nearest to it, and of the far ones only when it must be.

use sconce_shared::Actor;
use sconce_shared::message::MAX_RECKONED_TICKS;

use crate::{EntityId, World};

/// Nearer than this, an actor is sent whenever there is room.
pub(crate) const NEAR_UNITS: u32 = 384;
/// Nobody farther off is told of, nor more than this many.
const SIGHT_UNITS: f64 = 3000.0;
const MOST_KNOWN: usize = 96;
/// One who is known counts as this much nearer, so that nobody at the edge comes and goes at every look.
const LOYALTY: f64 = 0.85;
/// How often each client's are chosen again.
pub(super) const LOOK_TICKS: u64 = 10;
/// How far a straight line may be out, as a share of the distance: about a degree.
const TOLERANCE: f64 = 0.018;

/// Those whom a viewer is to know of, in order of id, as `known` is.
pub(super) fn nearest(world: &World, viewer: EntityId, known: &[EntityId]) -> Vec<EntityId> {
    let Some(eye) = world.pawn(viewer).map(|pawn| pawn.eye()) else { return Vec::new() };
    let distances = world.players().filter(|&(id, _)| id != viewer).map(|(id, pawn)| {
        let share = if known.binary_search(&id).is_ok() { LOYALTY } else { 1.0 };
        (pawn.origin().distance(eye) * share, id)
    });
    let mut near = Vec::from_iter(distances.filter(|&(distance, _)| distance < SIGHT_UNITS));
    // Twice as many leaves room for those who are not in play, and spares sorting the rest.
    if near.len() > 2 * MOST_KNOWN {
        near.select_nth_unstable_by(2 * MOST_KNOWN, |a, b| a.0.total_cmp(&b.0));
        near.truncate(2 * MOST_KNOWN);
    }
    near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut ids =
        Vec::from_iter(near.into_iter().map(|(_, id)| id).filter(|&id| world.is_in_play(id)).take(MOST_KNOWN));
    ids.sort_unstable();
    ids
}

/// Whether a client that was last sent one actor is showing something near enough the other.
pub(crate) fn can_be_reckoned(sent: &Actor, actor: &Actor, distance: f64) -> bool {
    let now = actor.tick.0 as f64;
    distance > NEAR_UNITS.into()
        && actor.tick < sent.tick.after(MAX_RECKONED_TICKS)
        && sent.reckoned(now).distance(actor.reckoned(now)) < distance * TOLERANCE
}
