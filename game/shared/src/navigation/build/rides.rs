//! The leaps that something else makes for a pawn: lifts, teleporters and jump pads.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use sconce_formats::Bounds;

use super::survey::{Lift, Survey};
use super::{Budget, SWEEP_WORK};
use crate::movement::{Field, Pawn, STAIR_HEIGHT};
use crate::navigation::floor::Support;
use crate::navigation::link::{Leap, Way};
use crate::navigation::{NavMesh, Place};
use crate::{Angles, Body, BodyId, Button, Command, Shape, TICKS_PER_SECOND, Tick};

const RIDE_TOLL: f64 = 64.0;
/// A flight that lasts longer is going nowhere.
const MAX_FLIGHT_TICKS: usize = 8 * TICKS_PER_SECOND as usize;
/// Many pads throw straight up. If drifting gets no farther than this, a flight is tried while pushing each of these ways.
const MIN_FLIGHT_UNITS: f64 = 64.0;
const FLIGHT_YAWS: [f64; 4] = [0.0, 90.0, 180.0, 270.0];

pub(super) fn link(mesh: &mut NavMesh, survey: &Survey, budget: &Budget) -> Option<()> {
    let (mut decks, mut pads) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for (index, floor) in mesh.floors.iter().enumerate() {
        if let Some(Support::LoweredLift(lift)) = floor.marks.support {
            decks.entry(lift).or_default().push(index);
        }
        floor.marks.field.into_iter().for_each(|field| pads.entry(field).or_default().push(index));
    }
    for (id, floors) in decks {
        budget.spend(SWEEP_WORK)?;
        link_lift(mesh, id, survey.lifts.get(&id)?, &floors);
    }
    for (id, floors) in pads {
        let &(bounds, field) = survey.fields.get(&id)?;
        for floor in floors {
            let from = mesh.floors[floor].middle();
            let (way, ends) = match field {
                Field::Teleport(end, _) => (Way::Teleport, vec![end.as_dvec3()]),
                _ => (Way::Flight, landings(from, bounds, field, survey, budget)),
            };
            budget.spend(SWEEP_WORK)?;
            let ends = ends.into_iter().filter_map(|end| mesh.place_of(end));
            let leaps = Vec::from_iter(ends.map(|to| Leap { from, to, way, toll: RIDE_TOLL }));
            mesh.floors[floor].leaps.extend(leaps);
        }
    }
    Some(())
}

/// It is ridden as near to its middle as can be, which is where it feels a rider.
fn link_lift(mesh: &mut NavMesh, id: BodyId, lift: &Lift, deck: &[usize]) -> Option<()> {
    let places = deck.iter().map(|&floor| Place { floor, at: mesh.floors[floor].nearest(lift.middle.truncate()) });
    // The deck is below the top of any rail or roof.
    let remoteness = |place: &Place| (place.at - lift.middle).truncate().length() + place.at.z;
    let bottom = places.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))?;
    let raised = bottom.at + DVec3::Z * lift.travel;
    let top = mesh.place_of(raised).filter(|top| top.at.distance(raised) < STAIR_HEIGHT)?;
    for (from, to) in [(bottom, top)].into_iter().chain(lift.descends.then_some((top, bottom))) {
        mesh.floors[from.floor].leaps.push(Leap { from: from.at, to, way: Way::Lift(id), toll: RIDE_TOLL });
    }
    Some(())
}

/// Where a real pawn comes down after a field has thrown it.
fn landings(from: DVec3, bounds: Bounds, field: Field, survey: &Survey, budget: &Budget) -> Vec<DVec3> {
    let pad = Body::new(Shape::Field { corners: [bounds.min, bounds.max], field }, Vec3::ZERO, Vec3::ZERO);
    let solids = survey.fixed.with_bodies([(BodyId(0), pad)], Tick::default());
    let pushes = FLIGHT_YAWS.map(|yaw| Command::looking(Angles::from_degrees(0.0, yaw)).holding(Button::Forward));
    let landing = |command: Command| {
        let mut pawn = Pawn::new(from, command.angles, &solids);
        for _ in 0..MAX_FLIGHT_TICKS {
            budget.spend(4 * SWEEP_WORK)?;
            pawn.advance(&command, &solids);
            if pawn.on_ground() && solids.fields_around(pawn.hull(), pawn.origin()).next().is_none() {
                return Some(pawn.origin());
            }
        }
        None
    };
    match landing(Command::default()) {
        Some(end) if end.distance(from) > MIN_FLIGHT_UNITS => vec![end],
        _ => pushes.into_iter().filter_map(landing).collect(),
    }
}
