//! What the game knows of a character's model: its skeleton, its clips by what they are for, and its hit boxes.

use glam::{Affine3A, DVec2, DVec3, Vec3, vec3};
use sconce_formats::space;
use sconce_scene::{Clip, Model, Node};

use super::cycles::{CROUCHED, Cycles, UPRIGHT};
use super::hit_boxes::HitBox;
use super::take::Take;
use super::{Deed, Mien};
use crate::{Figure, TICK_SECONDS};

/// For a model that lacks the clip, so that any model can be a character.
const USUAL_SPEEDS: [f64; 2] = [64.0, 176.0];
const USUAL_DEED_SECONDS: f64 = 0.6;
const USUAL_STRIDES_A_SECOND: f64 = 1.5;
const MAX_DEED_SECONDS: f64 = 10.0;

/// How a monster goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// By its slowest cycle.
    Walk,
    /// By its fastest.
    Run,
}

/// A character's model, less its looks. The default has no limbs, and is hit wherever its pawn's box is.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub(super) nodes: Vec<Node>,
    pub(super) clips: Vec<Clip>,
    pub(super) root: Option<usize>,
    pub(super) spine: Option<usize>,
    /// For each node, whether it is the spine or hangs from it.
    pub(super) is_upper: Vec<bool>,
    /// Upright and crouched: how it stands still, and how it goes.
    pub(super) stances: [(Option<Take>, Cycles); 2],
    pub(super) jump: Option<Take>,
    pub(super) aim: Option<Take>,
    pub(super) deeds: [Option<Take>; Deed::ALL.len()],
    pub(super) hit_boxes: Vec<HitBox>,
    /// Its origin is its pawn's, as Quake II has it, and not between its feet.
    is_centred: bool,
}

impl Rig {
    /// That of a model from the file of this name. The second name of a clip is Quake II's.
    pub fn new(model: &Model, file: &str) -> Self {
        let [root, spine, head] = ["root", "spine", "head"].map(|name| node_named(&model.nodes, name));
        let take = |names: &[&str]| Take::find(model, names, root);
        let cycles = |names| Cycles::new(model, names, root);
        Self {
            nodes: model.nodes.clone(),
            clips: model.clips.clone(),
            root,
            spine,
            is_upper: hanging_from(&model.nodes, spine),
            stances: [(take(&["idle", "stand"]), cycles(UPRIGHT)), (take(&["crouch", "crstnd"]), cycles(CROUCHED))],
            jump: take(&["jump"]),
            aim: take(&["aim"]),
            deeds: [&["fire"][..], &["attack", "attak"], &["flinch", "pain", "pain1"], &["die", "death", "death1"]]
                .map(take),
            hit_boxes: HitBox::all_of(model, &hanging_from(&model.nodes, head)),
            is_centred: file.to_lowercase().ends_with(".md2"),
        }
    }

    /// How fast a gait's clip goes, in units a second.
    pub fn speed(&self, gait: Gait) -> f64 {
        let cycles = self.stances[0].1.forwards();
        let cycle = if gait == Gait::Walk { cycles.first() } else { cycles.last() };
        cycle.map_or(USUAL_SPEEDS[gait as usize], |cycle| cycle.speed)
    }

    /// How long a deed lasts.
    pub fn ticks_of(&self, deed: Deed) -> u64 {
        (self.seconds_of(deed) / TICK_SECONDS).ceil() as u64
    }

    /// Whether an attack strikes in the tick that ends this long after it began. With no such event, it does half way.
    pub fn strikes_at(&self, age_ticks: u64) -> bool {
        let mut times = self.deeds[Deed::Attack as usize].iter().flat_map(|take| take.times_of("strike")).peekable();
        let half_way = times.peek().is_none().then(|| self.seconds_of(Deed::Attack) / 2.0);
        times.chain(half_way).any(|seconds| (seconds / TICK_SECONDS).ceil() as u64 == age_ticks)
    }

    /// How fast a deed's root motion goes in that tick: to the right and ahead, in units a second.
    pub fn root_velocity(&self, deed: Deed, age_ticks: u64) -> DVec2 {
        let Some(take) = &self.deeds[deed as usize] else { return DVec2::ZERO };
        let [before, after] = [-1.0, 0.0].map(|ticks| take.travel((age_ticks as f64 + ticks) * TICK_SECONDS));
        space::point_to_game(after - before).truncate().as_dvec2().perp() / TICK_SECONDS
    }

    /// Whether a foot came down between two moments that are close together.
    pub fn has_stepped(&self, before: &Mien, after: &Mien) -> bool {
        let take = self.stances[0].1.forwards().last().map(|cycle| &cycle.take);
        let mut phases = take.iter().flat_map(|take| take.times_of("footstep").map(|it| it / take.seconds)).peekable();
        let usual = phases.peek().is_none().then_some([0.0, 0.5]).into_iter().flatten();
        let is_past = |phase: f64, mien: &Mien| (mien.stride - phase + 0.5).rem_euclid(1.0) - 0.5;
        let mut crossings = phases.chain(usual).map(|phase| [before, after].map(|mien| is_past(phase, mien)));
        crossings.any(|[from, to]| (from < 0.0) != (to < 0.0) && (to - from).abs() < 0.5) && after.pace() > 0.0
    }

    /// Where a figure's model is, in the renderer's space.
    pub fn world_from_model(&self, figure: &Figure) -> Affine3A {
        let origin = figure.origin + DVec3::Z * if self.is_centred { 0.0 } else { figure.pawn.hull().min.z };
        let heading = space::rotation_to_renderer(vec3(0.0, figure.yaw as f32, 0.0));
        Affine3A::from_rotation_translation(heading, space::point_to_renderer(origin.as_vec3()))
    }

    /// Where a figure's node of this name is, in units.
    pub fn attachment(&self, figure: &Figure, name: &str) -> Option<DVec3> {
        let place = *self.posture(figure).places(&self.nodes).get(node_named(&self.nodes, name)?)?;
        let point = (self.world_from_model(figure) * place).transform_point3(Vec3::ZERO);
        Some(space::point_to_game(point).as_dvec3()).filter(|point| point.is_finite())
    }

    /// Negative where the cycles that go ahead must be played backwards.
    pub(super) fn strides_a_second(&self, mien: &Mien) -> f64 {
        let (mut stride, mut is_reversed) = (DVec2::ZERO, mien.velocity.x < 0.0);
        for (weight, (_, cycles)) in self.stances_of(mien) {
            for share in cycles.mix(mien.velocity) {
                stride += share.stride * share.weight * weight;
                is_reversed &= share.is_stand_in;
            }
        }
        let speed = mien.velocity.length();
        let rate =
            if stride == DVec2::ZERO { USUAL_STRIDES_A_SECOND * speed.min(1.0) } else { speed / stride.length() };
        if is_reversed { -rate } else { rate }
    }

    /// Those that count, each with its weight.
    pub(super) fn stances_of(&self, mien: &Mien) -> impl Iterator<Item = (f64, &(Option<Take>, Cycles))> {
        let stoop = if self.stances[1].0.is_some() { f64::from(mien.eased[0]) } else { 0.0 };
        [1.0 - stoop, stoop].into_iter().zip(&self.stances).filter(|&(weight, _)| weight > 0.0)
    }

    fn seconds_of(&self, deed: Deed) -> f64 {
        self.deeds[deed as usize].as_ref().map_or(USUAL_DEED_SECONDS, |take| take.seconds.min(MAX_DEED_SECONDS))
    }
}

fn node_named(nodes: &[Node], name: &str) -> Option<usize> {
    nodes.iter().position(|node| node.name.eq_ignore_ascii_case(name))
}

/// For each node, whether it is `top` or below it.
fn hanging_from(nodes: &[Node], top: Option<usize>) -> Vec<bool> {
    let mut hangs = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        hangs.push(Some(index) == top || node.parent.is_some_and(|parent| hangs.get(parent) == Some(&true)));
    }
    hangs
}
