//! Randomness that is the same in every frame.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

/// Numbers that depend only on this seed and an index.
#[derive(Clone, Copy)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// Three numbers from 0 to 1. The mixing is SplitMix64's.
    pub fn roll(self, index: u16) -> [f32; 3] {
        let seed = ((self.0 << 16 | u64::from(index)).wrapping_add(1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        [16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0)
    }

    /// A way from the cap about `axis` that covers this share of the sphere. It uses the first two of the roll.
    pub fn way(self, index: u16, axis: Vec3, share: f32) -> Vec3 {
        let [turn, tilt, _] = self.roll(index);
        let along = 1.0 - 2.0 * share.clamp(0.0, 1.0) * tilt;
        let way = (Vec2::from_angle(turn * TAU) * (1.0 - along * along).sqrt()).extend(along);
        Quat::from_rotation_arc(Vec3::Z, axis) * way
    }
}
