//! Drops from the rims of floors, and the ways back up: jumps, banks and ladders.

use glam::{DVec2, DVec3};
use sconce_formats::Contents;

use super::seams::{Rim, outwards};
use super::survey::Survey;
use super::{Budget, SWEEP_WORK};
use crate::collision::{Aabb, Solids};
use crate::movement::{GRAVITY, MIN_GROUND_NORMAL_Z, RUN_SPEED, STAIR_HEIGHT, STANDING_HULL};
use crate::navigation::floor::Support;
use crate::navigation::link::{Leap, Way};
use crate::navigation::straight::Berth;
use crate::navigation::tolls::Tolls;
use crate::navigation::{NavMesh, Place};

/// How far apart the leaps along a rim are. No ladder can hide between two, as each is grown to 32 units or more.
const SPACING_UNITS: f64 = 32.0;
/// A leap begins and ends this far from its rim.
const MARGIN_UNITS: f64 = 2.0;
/// A fall is tried from this far above the floor, so as not to begin inside it.
const HOVER_UNITS: f64 = 0.1;
/// A fall does no harm up to the first of these. From the second it takes a sixth of a player's health.
const SAFE_DROP_UNITS: f64 = 184.0;
const MAX_DROP_UNITS: f64 = 384.0;
/// How far down water or the foot of a ladder is looked for.
const MAX_DEPTH_UNITS: f64 = 2048.0;
/// A fall is followed down this many slopes that are too steep to stand on, each by this far outwards.
const MAX_SLIDES: usize = 12;
const SLIDE_UNITS: f64 = 8.0;
/// A jump rises 45 units, and the slowest pawn needs some of that to get over the edge, and can clear only so much.
const JUMP_UNITS: f64 = 44.0;
const JUMP_REACH_UNITS: f64 = 24.0;
/// A swimmer gets onto a bank if the water comes to within this of where their origin will be.
const BANK_UNITS: f64 = 42.0;
/// A ladder must go on this far to each side, so that it is not climbed by its edge.
const GRIP_UNITS: f64 = 8.0;
/// A runner slides this far after landing.
const SKID_UNITS: f64 = 48.0;
/// How far it is worth walking to avoid each.
const DROP_TOLL: f64 = 48.0;
const CREEP_TOLL: f64 = 96.0;
const SHAFT_TOLL: f64 = 1024.0;
const HURT_TOLL: f64 = 4096.0;
const CLIMB_TOLL: f64 = 160.0;
/// For each unit of its height.
const LADDER_TOLL: f64 = 2.0;

pub(super) fn link(mesh: &mut NavMesh, survey: &Survey, rims: &[Vec<Rim>], budget: &Budget) -> Option<()> {
    for (floor, &rim) in rims.iter().enumerate().flat_map(|(floor, rims)| rims.iter().map(move |rim| (floor, rim))) {
        let (count, out) = ((rim[0].distance(rim[1]) / SPACING_UNITS).ceil(), outwards(rim));
        for step in 0..count as u32 {
            budget.spend(SWEEP_WORK)?;
            let edge = rim[0].lerp(rim[1], (f64::from(step) + 0.5) / count);
            let top = Place { floor, at: mesh.floors[floor].nearest(edge.truncate() - out * MARGIN_UNITS) };
            let over = mesh.floors[floor].lift(edge.truncate() + out * MARGIN_UNITS);
            let over = over.with_z(over.z.max(edge.z) + HOVER_UNITS);
            if !survey.fixed.overlaps(STANDING_HULL, over, Contents::BLOCKS_PLAYERS) {
                budget.spend(2 * MAX_SLIDES * SWEEP_WORK)?;
                link_ledge(mesh, &survey.fixed, top, over, out);
            }
        }
    }
    Some(())
}

fn link_ledge(mesh: &mut NavMesh, solids: &Solids, top: Place, over: DVec3, out: DVec2) -> Option<()> {
    let landing = fall(solids, over)?;
    let foot = foot_of(mesh, landing, top.at.z).filter(|foot| foot.floor != top.floor)?;
    let column = STANDING_HULL.moved(over).union(STANDING_HULL.moved(foot.at));
    let (height, reach) = (top.at.z - foot.at.z, (top.at - foot.at).truncate().length());
    let is_deep = mesh.floors[foot.floor].is_deep;
    let is_harmless = solids.contents_in(column, Contents::LAVA | Contents::SLIME).is_empty();
    if is_harmless && (height <= MAX_DROP_UNITS || is_deep) {
        let toll = match mesh.floors[foot.floor].marks.support {
            _ if height > SAFE_DROP_UNITS && !is_deep => HURT_TOLL,
            // It may feel the pawn coming, and take it straight back up.
            Some(Support::LoweredLift(_)) => SHAFT_TOLL,
            _ => DROP_TOLL,
        };
        let (way, toll) = if has_run_out(mesh, solids, foot, height, out) {
            (Way::Drop(out), toll)
        } else {
            (Way::Creep(out), toll + CREEP_TOLL)
        };
        mesh.floors[top.floor].leaps.push(Leap { from: top.at, to: foot, way, toll });
    }

    let is_bank = is_deep && solids.overlaps(Aabb::cube(0.0), over.with_z(top.at.z - BANK_UNITS), Contents::LIQUID);
    let has_rungs = |(height, aside): (f64, f64)| {
        let from = (over.truncate() + out.perp() * aside).extend(height);
        let wall =
            solids.sweep(STANDING_HULL, from, from - out.extend(0.0) * JUMP_REACH_UNITS, Contents::BLOCKS_PLAYERS);
        wall.contents.contains(Contents::LADDER)
    };
    let (way, toll) = if reach > JUMP_REACH_UNITS {
        return None;
    } else if height <= JUMP_UNITS || is_bank {
        (Way::Jump(-out), CLIMB_TOLL)
    } else {
        let heights = [foot.at.z + 1.0, top.at.z - STAIR_HEIGHT].into_iter();
        let is_ladder = heights.flat_map(|height| [(height, -GRIP_UNITS), (height, GRIP_UNITS)]).all(has_rungs);
        is_ladder.then_some((Way::Ladder(-out), CLIMB_TOLL + LADDER_TOLL * height))?
    };
    mesh.floors[foot.floor].leaps.push(Leap { from: foot.at, to: top, way, toll });
    Some(())
}

/// Whether one who runs off a ledge, straight or at a slant, comes down on level floor and stays on it.
fn has_run_out(mesh: &NavMesh, solids: &Solids, foot: Place, height: f64, out: DVec2) -> bool {
    let (from, length) =
        (foot.at + DVec3::Z * STAIR_HEIGHT, RUN_SPEED * (2.0 * height.max(0.0) / GRAVITY).sqrt() + SKID_UNITS);
    let is_open = |way: DVec2| {
        let by = way.normalize_or_zero().extend(0.0) * length;
        let end = solids.sweep(STANDING_HULL, from, from + by, Contents::BLOCKS_PLAYERS).end;
        mesh.walk(&Tolls::default(), foot, end.truncate(), Berth::Any).is_some()
    };
    mesh.floors[foot.floor].incline.gradient == DVec2::ZERO
        && [out, out + out.perp(), out - out.perp()].into_iter().all(is_open)
}

/// The lowest floor from a landing up to a height. That is the landing's own, unless a lift rests on it.
fn foot_of(mesh: &NavMesh, landing: DVec3, height: f64) -> Option<Place> {
    let column = Aabb { min: landing, max: landing.with_z(height) }.grown(DVec3::ONE);
    let places = mesh.floors_in(column).map(|(floor, it)| Place { floor, at: it.nearest(landing.truncate()) });
    places.filter(|place| column.touches(Aabb::cube(0.0).moved(place.at))).min_by(|a, b| {
        let [a, b] = [a, b].map(|place| place.at.distance_squared(landing));
        a.total_cmp(&b)
    })
}

/// Where a pawn that is let go comes to rest.
fn fall(solids: &Solids, mut from: DVec3) -> Option<DVec3> {
    for _ in 0..MAX_SLIDES {
        let sweep = |from, by| solids.sweep(STANDING_HULL, from, from + by, Contents::BLOCKS_PLAYERS);
        let down = sweep(from, DVec3::NEG_Z * MAX_DEPTH_UNITS);
        let normal = down.normal?;
        if normal.z >= MIN_GROUND_NORMAL_Z {
            return Some(down.end);
        }
        from = sweep(down.end, normal.with_z(0.0).normalize() * SLIDE_UNITS).end;
    }
    None
}
