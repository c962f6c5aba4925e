//! Which ways of walking make up a velocity.
//!
//! Each direction has a ladder of cycles, from the slowest to the fastest, with standing still below them. A speed is a
//! mix of the two rungs around it, and a direction a mix of the two ladders beside it. All cycles share one phase.

use glam::DVec2;
use sconce_scene::Model;

use super::take::Take;

/// Ahead, back, left and right.
const WAYS: [DVec2; 4] = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
/// For each of those: the names of each rung's clip, and how fast it is taken to go if it has no root motion.
pub(super) type Names = [&'static [(&'static [&'static str], f64)]; 4];
pub(super) const UPRIGHT: Names = [
    &[(&["walk"], 64.0), (&["run"], 300.0)],
    &[(&["run_back"], 300.0)],
    &[(&["run_left"], 300.0)],
    &[(&["run_right"], 300.0)],
];
pub(super) const CROUCHED: Names = [&[(&["crouch_walk", "crwalk"], 100.0)], &[], &[], &[]];

#[derive(Clone, Debug, Default)]
pub(super) struct Cycles([Vec<Cycle>; 4]);

#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub take: Take,
    /// In units a second.
    pub speed: f64,
}

/// One cycle's part in a mix.
pub(super) struct Share<'a> {
    pub cycle: &'a Cycle,
    pub weight: f64,
    /// The ground that a whole stride of it would cover.
    pub stride: DVec2,
    /// It is not made for the way that is being gone.
    pub is_stand_in: bool,
}

impl Cycles {
    pub fn new(model: &Model, names: Names, root: Option<usize>) -> Self {
        let cycle = |&(names, usual_speed): &(&[&str], f64)| {
            let take = Take::find(model, names, root)?;
            let speed = Some(take.length() / take.seconds).filter(|speed| (1.0..1e4).contains(speed));
            Some(Cycle { speed: speed.unwrap_or(usual_speed), take })
        };
        Self(names.map(|ladder| {
            let mut ladder: Vec<_> = ladder.iter().filter_map(cycle).collect();
            ladder.sort_by(|a, b| a.speed.total_cmp(&b.speed));
            ladder
        }))
    }

    /// Those that go ahead, the slowest first.
    pub fn forwards(&self) -> &[Cycle] {
        &self.0[0]
    }

    /// Their weights add up to 1 at most, and the rest is standing still. A missing ladder is stood in for by the first.
    pub fn mix(&self, velocity: DVec2) -> impl Iterator<Item = Share<'_>> {
        let speed = velocity.length();
        let leanings = WAYS.map(|way| way.dot(velocity) / velocity.abs().element_sum());
        (0..WAYS.len()).filter(move |&way| leanings[way] > 0.0).flat_map(move |way| {
            let is_stand_in = self.0[way].is_empty();
            let ladder = if is_stand_in { self.forwards() } else { &self.0[way] };
            ladder.iter().enumerate().filter_map(move |(rung, cycle)| {
                let below = rung.checked_sub(1).map_or(0.0, |rung| ladder[rung].speed);
                let rising = (speed - below) / (cycle.speed - below);
                let falling =
                    ladder.get(rung + 1).map_or(1.0, |above| (above.speed - speed) / (above.speed - cycle.speed));
                let weight = leanings[way] * rising.min(falling).min(1.0);
                let stride = if is_stand_in { velocity / speed } else { WAYS[way] } * cycle.speed * cycle.take.seconds;
                (weight > 0.0).then_some(Share { cycle, weight, stride, is_stand_in })
            })
        })
    }
}
