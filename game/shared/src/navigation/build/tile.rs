//! The floors of one tile.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use sconce_formats::{Bounds, Brush, Contents};

use super::survey::{Feature, Survey};
use super::volume::{LEVEL_UNITS, Volume, reach};
use super::{Budget, CUT_WORK, SWEEP_WORK};
use crate::collision::Aabb;
use crate::navigation::TILE_UNITS;
use crate::navigation::floor::{Floor, Harm, Incline, Marks, Support};
use crate::navigation::outline::{HalfPlane, Outline};

/// A tile with more brushes than this is taken for part of a triangle mesh, and its small ones are gathered into boxes.
const MAX_EXACT_BRUSHES: usize = 512;
/// How small, and how large the boxes are: so that a slope becomes stairs that can be climbed.
const CLUMP_UNITS: f32 = 16.0;
/// More than this in one tile is a stack that no level has, and would make every look there slow.
const MAX_FLOORS: usize = 4096;

/// Something that can be stood on, and what it is part of unless that is fixed.
type Solid<'a> = (&'a Volume, Option<Support>);

/// `None` if the budget has run out.
pub(super) fn floors_of(tile: [i32; 2], survey: &Survey, budget: &Budget) -> Option<Vec<Floor>> {
    let corner = DVec2::from(tile.map(f64::from)) * TILE_UNITS;
    let region = Aabb { min: corner.extend(f64::MIN), max: (corner + TILE_UNITS).extend(f64::MAX) };
    let [fixed, harmful] = [Contents::BLOCKS_PLAYERS, Contents::LAVA | Contents::SLIME]
        .map(|contents| volumes_in(region, contents, survey));
    let planes: usize = fixed.iter().chain(&harmful).map(Volume::plane_count).sum();
    budget.spend(SWEEP_WORK + survey.features.len() + planes * CUT_WORK)?;
    let features = Vec::from_iter(survey.features.iter().filter(|(volume, _)| volume.bounds.touches(region)));

    // Of tops that are level the first is the floor. A lift that sinks flush into the ground must still have its own.
    let mut solids = Vec::from_iter(fixed.iter().map(|volume| (volume, None)));
    solids.extend(features.iter().filter_map(|(volume, feature)| match feature {
        Feature::Support(support) => Some((volume, Some(*support))),
        _ => None,
    }));
    solids.sort_by_key(|(_, support)| !matches!(support, Some(Support::LoweredLift(_))));

    let mut floors = Vec::new();
    for (index, &(volume, support)) in solids.iter().enumerate() {
        budget.spend(volume.plane_count().pow(2))?;
        for (incline, top) in volume.tops(region) {
            let parts = uncovered(top, incline, index, &solids, budget)?;
            let mut parts = Vec::from_iter(parts.into_iter().map(|part| (part, Marks { support, ..Marks::default() })));
            budget.spend(harmful.len() + features.len())?;
            for volume in &harmful {
                mark(&mut parts, incline, volume, |marks| marks.harm = Harm::Certain, budget)?;
            }
            for (volume, feature) in &features {
                mark(&mut parts, incline, volume, |marks| feature.mark(marks), budget)?;
            }
            for (outline, marks) in parts {
                add(&mut floors, Floor::new(outline, incline, marks), budget)?;
            }
        }
    }
    floors.truncate(MAX_FLOORS);
    for floor in &mut floors {
        floor.is_deep = survey.fixed.overlaps(Aabb::cube(0.0), floor.middle(), Contents::LIQUID);
    }
    Some(floors)
}

fn volumes_in(region: Aabb, contents: Contents, survey: &Survey) -> Vec<Volume> {
    let (all, mut near) = (survey.fixed.brushes_of(0), Vec::new());
    survey.fixed.visit_world(reach(region), contents, |index, _| near.push(&all[index]));
    let (is_crowded, mut clumps) = (near.len() > MAX_EXACT_BRUSHES, BTreeMap::<_, Bounds>::new());
    near.retain(|&&Brush { bounds, .. }| {
        let is_clumped = is_crowded && (bounds.max - bounds.min).max_element() <= CLUMP_UNITS;
        if is_clumped {
            let clump = clumps.entry((bounds.center() / CLUMP_UNITS).floor().as_ivec3().to_array()).or_insert(bounds);
            *clump = clump.union(bounds);
        }
        !is_clumped
    });
    let mut volumes = Vec::from_iter(near.into_iter().map(Volume::of));
    volumes.extend(clumps.into_values().map(|clump| Volume::of(&Brush::cuboid(clump))));
    // The large ones first: they leave the fewest scraps, and soonest bury a top that is no floor.
    volumes.sort_by(|a, b| b.bounds.size().element_product().total_cmp(&a.bounds.size().element_product()));
    volumes
}

/// The parts of the top of `solids[owner]` that are inside none of the others that are there when it is.
fn uncovered(top: Outline, incline: Incline, owner: usize, solids: &[Solid], budget: &Budget) -> Option<Vec<Outline>> {
    let (bounds, mut parts) = (incline.bounds_of(&top).grown(DVec3::Z * LEVEL_UNITS), vec![top]);
    budget.spend(solids.len())?;
    for (index, &(volume, support)) in solids.iter().enumerate().filter(|(_, it)| it.0.bounds.touches(bounds)) {
        let own = solids[owner].1;
        let is_there = match support {
            None => true,
            Some(Support::LoweredLift(lift)) => own != Some(Support::RaisedLift(lift)),
            Some(_) => support == own,
        };
        if parts.is_empty() {
            break;
        } else if index != owner && is_there {
            budget.spend(parts.len() * volume.plane_count() * CUT_WORK)?;
            let sides = volume.section(incline, if index < owner { LEVEL_UNITS } else { -LEVEL_UNITS });
            parts = parts.into_iter().flat_map(|part| split(part, &sides).1).collect();
        }
    }
    Some(parts)
}

/// What is inside, and the rest.
fn split(part: Outline, sides: &[HalfPlane]) -> (Option<Outline>, Vec<Outline>) {
    let Some(inside) = part.within(sides) else { return (None, vec![part]) };
    let rest = part.around(&inside, sides);
    (Some(inside), rest)
}

/// Changes the marks of whatever is inside a volume.
fn mark(
    parts: &mut Vec<(Outline, Marks)>,
    incline: Incline,
    volume: &Volume,
    change: impl Fn(&mut Marks),
    budget: &Budget,
) -> Option<()> {
    budget.spend(parts.len() * CUT_WORK)?;
    for (part, marks) in std::mem::take(parts) {
        let mut changed = marks;
        change(&mut changed);
        if changed == marks || !volume.bounds.touches(incline.bounds_of(&part)) {
            parts.push((part, marks));
            continue;
        }
        budget.spend(volume.plane_count() * CUT_WORK)?;
        let (inside, rest) = split(part, &volume.section(incline, -LEVEL_UNITS));
        parts.extend(inside.map(|part| (part, changed)).into_iter().chain(rest.into_iter().map(|part| (part, marks))));
    }
    Some(())
}

impl Feature {
    fn mark(self, marks: &mut Marks) {
        match self {
            Self::Support(_) => {}
            Self::Gate(gate) => marks.gate = marks.gate.or(Some(gate)),
            Self::Hazard => marks.harm = marks.harm.max(Harm::Switched),
            Self::Field(field) => marks.field = marks.field.or(Some(field)),
        }
    }
}

/// Adds a floor, as one with those of its like that it makes a convex whole with.
fn add(floors: &mut Vec<Floor>, mut floor: Floor, budget: &Budget) -> Option<()> {
    loop {
        budget.spend(floors.len() * 2)?;
        let near = floor.bounds.grown(DVec3::splat(LEVEL_UNITS));
        let is_like =
            |other: &Floor| other.bounds.touches(near) && (other.incline, other.marks) == (floor.incline, floor.marks);
        let joined = floors.iter().enumerate().filter(|(_, other)| is_like(other)).find_map(|(index, other)| {
            budget.spend(SWEEP_WORK)?;
            Some((index, floor.outline.joined(&other.outline)?))
        });
        let Some((index, outline)) = joined else { break };
        floors.swap_remove(index);
        floor = Floor::new(outline, floor.incline, floor.marks);
    }
    floors.push(floor);
    Some(())
}
