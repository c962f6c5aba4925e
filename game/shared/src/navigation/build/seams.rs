//! Where one floor is walked onto from another, and where a floor simply ends.

use glam::{DVec2, DVec3};
use sconce_formats::Contents;

use super::survey::Survey;
use super::{Budget, CUT_WORK, SWEEP_WORK};
use crate::collision::Aabb;
use crate::movement::{STAIR_HEIGHT, STANDING_HULL};
use crate::navigation::floor::{Floor, Harm, Marks};
use crate::navigation::link::Seam;
use crate::navigation::outline::nearest_on;
use crate::navigation::{BERTH_UNITS, NavMesh};

/// How far beyond an edge the next floor is looked for: past a crack, and then past a riser that leans. The slowest
/// pawn covers the second in a tick.
const REACHES: [f64; 2] = [0.05, 1.0];
/// A shorter stretch of an edge is neither a seam nor a rim.
const MIN_UNITS: f64 = 0.1;
/// A rise of less than this needs no more headroom than a floor has.
const FLUSH_UNITS: f64 = 1.0;
/// How finely the ends of a seam are trimmed.
const TRIM_UNITS: f64 = 4.0;
/// The toll of a seam with no room at all. A route crosses many, so it can be small.
const SQUEEZE_TOLL: f64 = 24.0;

/// A stretch of a floor's edge with a wall or a fall beyond it. Its ends are in the order of a seam's.
pub(super) type Rim = [DVec3; 2];

/// Gives each floor its seams, and returns the rims of each, as far as the budget lasts.
pub(super) fn join(mesh: &mut NavMesh, survey: &Survey, budget: &Budget) -> Vec<Vec<Rim>> {
    let mut all_rims = vec![Vec::new(); mesh.floors.len()];
    for (index, all_rims) in all_rims.iter_mut().enumerate() {
        let (floor, mut seams) = (&mesh.floors[index], Vec::new());
        let region = floor.bounds.grown(DVec3::new(REACHES[1], REACHES[1], STAIR_HEIGHT + FLUSH_UNITS));
        let near = Vec::from_iter(mesh.floors_in(region).filter(|&(other, _)| other != index));
        let mut rims = Vec::from_iter(floor.outline.edges().map(|edge| edge.map(|end| floor.lift(end))));
        if budget.spend(SWEEP_WORK + near.len() * rims.len() * CUT_WORK).is_none() {
            break;
        }
        for reach in REACHES {
            rims = rims.into_iter().flat_map(|rim| cover(rim, reach, &near, survey, &mut seams)).collect();
        }
        budget.spend(seams.len() * SWEEP_WORK);
        (mesh.floors[index].seams, *all_rims) = (seams, rims);
    }
    all_rims
}

/// The way out over a rim or a seam.
pub(super) fn outwards([right, left]: Rim) -> DVec2 {
    (right - left).truncate().perp().normalize_or_zero()
}

/// Adds the seams to the floors that lie `reach` beyond a stretch of edge, and returns what is left of it.
fn cover(edge: Rim, reach: f64, near: &[(usize, &Floor)], survey: &Survey, seams: &mut Vec<Seam>) -> Vec<Rim> {
    let (beyond, length) = (outwards(edge) * reach, edge[0].distance(edge[1]));
    let (probe, point) = (edge.map(|end| end.truncate() + beyond), |share| edge[0].lerp(edge[1], share));
    let is_long = |&[start, end]: &[f64; 2]| (end - start) * length >= MIN_UNITS;
    let mut covered = Vec::new();
    for &(to, other) in near {
        let rise = |share| other.lift(probe[0].lerp(probe[1], share)).z - point(share).z;
        let span = other.outline.span_of(probe).and_then(|span| within_a_stair(span, [0.0, 1.0].map(rise)));
        let Some(span @ [start, end]) = span.filter(is_long) else { continue };
        let (middle, rise) = (point(start.midpoint(end)), rise(start.midpoint(end)));
        if rise.abs() < FLUSH_UNITS || has_headroom(middle, beyond, rise, survey) {
            seams.push(Seam { to, whole: span.map(point), roomy: span.map(point), toll: 0.0 });
            // What is beyond a bridge that may not be there is a rim too, since a pawn can drop from it.
            covered.extend(other.marks.support.is_none().then_some(span));
        }
    }
    covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let gaps = covered
        .into_iter()
        .chain([[1.0; 2]])
        .scan(0.0f64, |reached, [start, end]| Some([std::mem::replace(reached, reached.max(end)), start]));
    gaps.filter(is_long).map(|gap| gap.map(point)).collect()
}

/// The part of a span in which a rise that goes evenly from the first to the last is no more than a stair, up or down.
fn within_a_stair([start, end]: [f64; 2], [first, last]: [f64; 2]) -> Option<[f64; 2]> {
    let highest = STAIR_HEIGHT + MIN_UNITS;
    if first == last {
        return (first.abs() <= highest).then_some([start, end]);
    }
    let [a, b] = [-highest, highest].map(|limit| (limit - first) / (last - first));
    Some([start.max(a.min(b)), end.min(a.max(b))])
}

/// Whether a stair can be taken without knocking on a lintel.
fn has_headroom(at: DVec3, beyond: DVec2, rise: f64, survey: &Survey) -> bool {
    let above = at + DVec3::Z * (rise.max(0.0) + MIN_UNITS);
    let places = [above - beyond.extend(0.0), above + beyond.extend(0.0)];
    !survey.fixed.overlaps(STANDING_HULL, places[usize::from(rise < 0.0)], Contents::BLOCKS_PLAYERS)
}

/// Gives each floor its limits, and works out the roomy part of each seam.
pub(super) fn trim(mesh: &mut NavMesh, rims: &[Vec<Rim>], budget: &Budget) {
    let limits = Vec::from_iter(mesh.floors.iter().zip(rims).map(|(floor, rims)| limits_of(mesh, floor, rims)));
    for index in 0..mesh.floors.len() {
        let region = mesh.floors[index].bounds.grown(DVec3::splat(BERTH_UNITS));
        let near = mesh.floors_in(region).flat_map(|(other, _)| &limits[other]).copied();
        let near = Vec::from_iter(near.filter(|&rim| bounds_of(rim).touches(region)));
        for seam in &mut mesh.floors[index].seams {
            let region = bounds_of(seam.whole).grown(DVec3::splat(BERTH_UNITS));
            let close = near.iter().filter(|rim| bounds_of(**rim).touches(region));
            let close = Vec::from_iter(close.map(|rim| rim.map(DVec3::truncate)));
            if budget.spend(near.len() + close.len() * SWEEP_WORK).is_none() {
                return;
            }
            trim_seam(seam, &close);
        }
        mesh.floors[index].limits = near;
    }
}

/// What a route over a floor keeps clear of: its rims but for those with a bridge beyond, and its seams into trouble.
fn limits_of(mesh: &NavMesh, floor: &Floor, rims: &[Rim]) -> Vec<Rim> {
    let beyond = |seam: &Seam| mesh.floors[seam.to].marks;
    let is_bridged = |rim: &Rim| {
        let middle = rim[0].midpoint(rim[1]).truncate();
        let mut bridges = floor.seams.iter().filter(|seam| beyond(seam).support.is_some());
        bridges.any(|seam| nearest_on(seam.whole.map(DVec3::truncate), middle).distance(middle) < MIN_UNITS)
    };
    let is_bad = |marks: Marks| marks.harm == Harm::Certain || marks.field.is_some();
    let is_trouble = |seam: &&Seam| is_bad(beyond(seam)) && !is_bad(floor.marks);
    let troubles = floor.seams.iter().filter(is_trouble).map(|seam| seam.whole);
    rims.iter().copied().filter(|rim| !is_bridged(rim)).chain(troubles).collect()
}

fn trim_seam(seam: &mut Seam, rims: &[[DVec2; 2]]) {
    let [right, left] = seam.whole;
    let room = |point: DVec3| {
        let distances = rims.iter().map(|&rim| nearest_on(rim, point.truncate()).distance(point.truncate()));
        distances.fold(BERTH_UNITS, f64::min)
    };
    let steps = (right.distance(left) / TRIM_UNITS / 2.0).ceil() as u32 * 2;
    let points = (0..=steps).map(|step| right.lerp(left, f64::from(step) / f64::from(steps)));
    let rooms = Vec::from_iter(points.map(|point| (point, room(point))));
    let most = rooms.iter().fold(0.0, |most, &(_, room)| room.max(most));
    let mut best = rooms.iter().filter(|&&(_, room)| room > most - MIN_UNITS).map(|&(point, _)| point);
    let first = best.next().unwrap_or(right);
    (seam.roomy, seam.toll) =
        ([first, best.next_back().unwrap_or(first)], SQUEEZE_TOLL * (1.0 - most / BERTH_UNITS).powi(2));
}

fn bounds_of([one, other]: Rim) -> Aabb {
    Aabb { min: one.min(other), max: one.max(other) }
}
