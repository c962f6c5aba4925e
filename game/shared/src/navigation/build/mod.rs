//! Cutting a mesh from a level's brushes.
//!
//! Collision moves each plane of a brush out by the pawn's box, and then treats the pawn as a point. The same grown
//! brushes are used here, so a floor is exactly where a pawn can stand: the top of one of them that is inside no other.

mod ledges;
mod rides;
mod seams;
mod survey;
mod tile;
mod volume;

use std::cell::Cell;
use std::collections::{BTreeSet, VecDeque};

use sconce_formats::Level;

use super::{NavMesh, tile_of};
use crate::Start;
use survey::Survey;

/// With their links, this many floors take about 100 MB. A large level has a tenth of them.
const MAX_FLOORS: usize = 1 << 17;
/// The work that cutting the floors may take, and then that of linking them. A unit is about one comparison of boxes,
/// and each stage has a few seconds' worth.
const STAGE_WORK: usize = 400_000_000;
/// What cutting a polygon by one plane is reckoned at, and a sweep or a look for a floor.
const CUT_WORK: usize = 16;
const SWEEP_WORK: usize = 256;

/// What is left of the work that a stage may take. It is counted and not timed, so every machine gets the same mesh.
struct Budget(Cell<usize>);

impl Budget {
    fn new() -> Self {
        Self(Cell::new(STAGE_WORK))
    }

    /// `None` once it has run out.
    fn spend(&self, work: usize) -> Option<()> {
        self.0.set(self.0.get().saturating_sub(work));
        (self.0.get() > 0).then_some(())
    }
}

pub(super) fn mesh_of(level: &Level) -> NavMesh {
    let survey = Survey::of(level);
    let (mut mesh, budget) = (NavMesh::default(), Budget::new());
    let is_cut = cut_floors(&mut mesh, level, &survey);
    // Floors nearer to a start come first, so those are linked whatever else is not.
    let rims = seams::join(&mut mesh, &survey, &budget);
    seams::trim(&mut mesh, &rims, &budget);
    rides::link(&mut mesh, &survey, &budget);
    ledges::link(&mut mesh, &survey, &rims, &budget);
    if is_cut.and(budget.spend(0)).is_none() {
        tracing::warn!(
            "{}: it is too large or intricate for monsters and bots to find their way in all of it",
            level.label
        );
    }
    mesh
}

/// Spreads from tile to tile while there are floors: from the starts, and then from any other entity. `None` if it
/// had to stop short.
fn cut_floors(mesh: &mut NavMesh, level: &Level, survey: &Survey) -> Option<()> {
    let (mut seen, budget) = (BTreeSet::new(), Budget::new());
    let (starts, others): (Vec<_>, Vec<_>) = level.entities.iter().partition(|keys| Start::of(keys).is_some());
    let middle = level.models.first().map(|world| world.bounds.center());
    let [starts, others] = [starts, others].map(|entities| Vec::from_iter(entities.iter().map(|keys| keys.origin())));
    for seeds in [starts, others, Vec::from_iter(middle)] {
        let mut queue = VecDeque::from_iter(seeds.iter().map(|seed| tile_of(seed.truncate().as_dvec2())));
        while let Some(tile @ [x, y]) = queue.pop_front() {
            if !seen.insert(tile) {
                continue;
            }
            let floors = tile::floors_of(tile, survey, &budget);
            let floors = floors.filter(|floors| mesh.floors.len() + floors.len() <= MAX_FLOORS)?;
            if !floors.is_empty() {
                mesh.tiles.insert(tile, mesh.floors.len()..mesh.floors.len() + floors.len());
                mesh.floors.extend(floors);
                queue.extend([[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]]);
            }
        }
    }
    Some(())
}
