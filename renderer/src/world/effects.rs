//! Particles, beams and sprites: their table, the tree that rays walk to find them, and the lamps that they carry.
//!
//! Nearly all of them move in every frame, so the tree is built afresh, by halving.

use glam::{Vec2, Vec3};
use sconce_scene::{Bounds, Effect, Light};

use super::Textures;
use super::packing::{self, BRIGHTEST, within};
use super::placement::ray_mask;
use super::table::Table;
use crate::Result;
use crate::gpu::Commands;
use crate::shaders::{self, EffectNode, NONE};

/// In metres: past any scene, and still finite to the fourth power.
const LARGEST: f32 = 1e9;
/// In radii, with half its depth: how far a disc reaches from its middle, and a square's corner.
const DISC_REACH: f32 = 1.12;
const SQUARE_REACH: f32 = 1.5;
/// A beam's light comes from lamps this many metres apart, or from as many as `MOST_BEAM_LAMPS`.
const LAMP_SPACING: f32 = 0.5;
const MOST_BEAM_LAMPS: f32 = 8.0;

#[derive(Default)]
pub struct Effects {
    table: Table<shaders::Effect>,
    nodes: Table<EffectNode>,
}

#[derive(Clone, Copy)]
struct Leaf {
    bounds: Bounds,
    effect: u32,
}

impl Effects {
    pub fn update(
        &mut self,
        commands: &mut Commands,
        effects: &[Effect],
        textures: &Textures,
    ) -> Result<shaders::EffectTree> {
        puffin::profile_function_if!(!effects.is_empty());
        let packed = sound(effects).filter(|effect| effect.radius > 0.0).map(|effect| pack(effect, textures));
        self.table.replace(packed.filter(|effect| effect.radiance != Vec3::ZERO || effect.opacity > 0.0));
        if self.table.is_empty() {
            *self = Self::default();
            return Ok(Default::default());
        }

        let leaves = (0..).zip(self.table.iter()).map(|(index, effect)| Leaf { bounds: bounds(effect), effect: index });
        let mut nodes = Vec::with_capacity(2 * self.table.len());
        grow(&mut leaves.collect::<Vec<_>>(), &mut nodes);
        self.nodes.replace(nodes);
        self.table.upload(commands, "effects")?;
        self.nodes.upload(commands, "effect tree")?;
        let (effects, nodes, node_count) = (self.table.address(), self.nodes.address(), self.nodes.len() as u32);
        Ok(shaders::EffectTree { effects, nodes, node_count, unused: 0 })
    }
}

/// The lights that effects give. Each is as soft as its share of the effect is large, so it leaves no hot spot.
pub fn lights(effects: &[Effect]) -> impl Iterator<Item = Light> {
    sound(effects).filter(|effect| effect.light.cmpgt(Vec3::ZERO).any()).flat_map(|effect| {
        let length = effect.from.distance(effect.to);
        let count = (length / LAMP_SPACING).ceil().clamp(1.0, MOST_BEAM_LAMPS);
        let core = effect.radius.max(0.5 * length / count);
        (0..count as u32).map(move |index| {
            let position = effect.from.lerp(effect.to, (index as f32 + 0.5) / count);
            Light::point(position, effect.light / count).with_radius(0.5 * effect.radius).with_core(core)
        })
    })
}

fn sound(effects: &[Effect]) -> impl Iterator<Item = &Effect> {
    let is_near = |point: Vec3| point.abs().cmple(Vec3::splat(LARGEST)).all();
    let is_sound = move |it: &&Effect| is_near(it.from) && is_near(it.to) && (0.0..=LARGEST).contains(&it.radius);
    effects.iter().take(Effect::MAX_COUNT).filter(is_sound)
}

fn pack(effect: &Effect, textures: &Textures) -> shaders::Effect {
    shaders::Effect {
        start: effect.from,
        radius: effect.radius,
        span: effect.to - effect.from,
        opacity: within(effect.opacity, 0.0, 1.0),
        radiance: packing::color(effect.radiance, BRIGHTEST),
        picture: textures.reference(effect.texture),
        roll: if effect.roll.is_finite() { Vec2::from_angle(effect.roll) } else { Vec2::X },
        mask: ray_mask(effect.visibility),
        unused: 0,
    }
}

fn bounds(effect: &shaders::Effect) -> Bounds {
    let reach = effect.radius * if effect.picture == NONE { DISC_REACH } else { SQUARE_REACH };
    let Bounds { min, max } = Bounds::point(effect.start).union(Bounds::point(effect.start + effect.span));
    Bounds { min: min - reach, max: max + reach }
}

/// Appends the tree over `leaves`, of which there are some, each node before those under it. Returns its bounds.
fn grow(leaves: &mut [Leaf], nodes: &mut Vec<EffectNode>) -> Bounds {
    let index = nodes.len();
    nodes.push(EffectNode::default());
    let (bounds, effect) = if let [leaf] = leaves {
        (leaf.bounds, leaf.effect)
    } else {
        let centers = leaves.iter().map(|leaf| Bounds::point(leaf.bounds.center())).reduce(Bounds::union);
        let (axis, half) = (centers.map_or(0, |centers| centers.size().max_position()), leaves.len() / 2);
        let place = |leaf: &Leaf| leaf.bounds.min[axis] + leaf.bounds.max[axis];
        leaves.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
        let (low, high) = leaves.split_at_mut(half);
        (grow(low, nodes).union(grow(high, nodes)), NONE)
    };
    nodes[index] =
        EffectNode { center: bounds.center(), after: nodes.len() as u32, half_size: 0.5 * bounds.size(), effect };
    bounds
}
