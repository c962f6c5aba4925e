//! What an animator sets: where the trunk, the feet and the hands are. Knees and elbows follow.

use glam::{EulerRot, FloatExt, Quat, Vec3};

/// Indices of hands and feet. A second pair of feet follows the first.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// The root motion so far.
    pub travel: Vec3,
    /// How far the hips are from where they rest.
    pub hips: Vec3,
    /// Turns the whole body about the hips, as in a leap or a fall.
    pub tumble: Quat,
    /// Turns the legs under the hips, as on a turntable.
    pub pelvis: Quat,
    pub spine: Quat,
    pub head: Quat,
    /// From the root.
    pub feet: [Reach; 4],
    /// As if the trunk were at rest: they go with the spine.
    pub hands: [Reach; 2],
}

/// Where a limb ends.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub at: Vec3,
    pub turn: Quat,
    /// From 0 to 1, how far the end gives up its `turn`, to stay in line with the limb.
    pub slack: f32,
    /// Degrees that the knee or elbow swings about the line from the limb's top to its end.
    pub swivel: f32,
}

/// How a pose is come to from the one before.
#[derive(Clone, Copy)]
pub enum Ease {
    Smooth,
    /// Fast at first, as after a blow.
    Snap,
    /// Fast at last, as in a fall.
    Drop,
}

/// Degrees that the front rises, that it turns left, and that the top leans right.
pub fn tilt(pitch: f32, yaw: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YZX, yaw.to_radians(), pitch.to_radians(), roll.to_radians())
}

/// The pose at `seconds`, on a way from `start` through poses that are each reached at their time.
pub fn between(start: Pose, steps: &[(f32, Ease, Pose)], seconds: f32) -> Pose {
    let (mut since, mut from) = (0.0, start);
    for &(until, ease, to) in steps {
        if seconds < until {
            let share = (seconds - since) / (until - since);
            let eased = match ease {
                Ease::Smooth => share * share * (3.0 - 2.0 * share),
                Ease::Snap => share * (2.0 - share),
                Ease::Drop => share * share,
            };
            return from.blend(to, eased);
        }
        (since, from) = (until, to);
    }
    from
}

impl Pose {
    pub fn blend(self, to: Self, share: f32) -> Self {
        Self {
            travel: self.travel.lerp(to.travel, share),
            hips: self.hips.lerp(to.hips, share),
            tumble: self.tumble.slerp(to.tumble, share),
            pelvis: self.pelvis.slerp(to.pelvis, share),
            spine: self.spine.slerp(to.spine, share),
            head: self.head.slerp(to.head, share),
            feet: std::array::from_fn(|foot| self.feet[foot].blend(to.feet[foot], share)),
            hands: std::array::from_fn(|hand| self.hands[hand].blend(to.hands[hand], share)),
        }
    }
}

impl Reach {
    pub fn firm(at: impl Into<Vec3>, turn: Quat) -> Self {
        Self { at: at.into(), turn, ..Self::default() }
    }

    pub fn loose(at: impl Into<Vec3>) -> Self {
        Self { at: at.into(), slack: 1.0, ..Self::default() }
    }

    pub fn swivelled(self, swivel: f32) -> Self {
        Self { swivel, ..self }
    }

    pub fn moved(self, by: impl Into<Vec3>) -> Self {
        Self { at: self.at + by.into(), ..self }
    }

    /// The left limb's reflection of this, and this for the right.
    pub fn pair(self) -> [Self; 2] {
        let [x, y, z, w] = self.turn.to_array();
        let at = self.at.with_z(-self.at.z);
        [Self { at, turn: Quat::from_xyzw(-x, -y, z, w), slack: self.slack, swivel: -self.swivel }, self]
    }

    pub fn blend(self, to: Self, share: f32) -> Self {
        Self {
            at: self.at.lerp(to.at, share),
            turn: self.turn.slerp(to.turn, share),
            slack: self.slack.lerp(to.slack, share),
            swivel: self.swivel.lerp(to.swivel, share),
        }
    }
}
