//! The stoker, which rocks from foot to foot.

mod body;

use glam::{Quat, Vec3, vec3};

use self::body::ARM;
use crate::{
    prop::{Clip, Prop},
    props::rig::{Ease, Gait, Pose, Reach, Rig, Sprawl, between, tilt},
};

const SHOT_SECONDS: f32 = 0.8;

pub fn stoker() -> Prop {
    let rig = body::rig();
    let hands = Reach::loose([0.15, 0.9, 0.5]).pair();
    let stance = Pose { spine: tilt(-6.0, 0.0, 0.0), head: tilt(4.0, 0.0, 0.0), hands, ..rig.rest() };

    let plod = Gait { planted_keys: 16, twist: 6.0, swing: 0.08, ..Gait::default() };
    let walk = Gait { velocity: Vec3::X * 1.6, seconds: 0.88, lift: 0.1, bounce: -0.018, waddle: 5.0, ..plod };
    let run = Gait { velocity: Vec3::X * 3.0, seconds: 0.53, lift: 0.15, bounce: -0.012, waddle: 4.0, ..plod };
    let charging = Pose { spine: tilt(-15.0, 0.0, 0.0), head: tilt(12.0, 0.0, 0.0), hands: rig.rest().hands, ..stance };
    let sprawl = Sprawl {
        seconds: 1.7,
        recline: 84.0,
        roll: 10.0,
        ankle_height: 0.2,
        wrist_height: 0.14,
        right_hand: tilt(0.0, -35.0, 60.0),
    };
    let clips = [
        rig.repeat("idle", 3.0, |angle| Pose {
            hips: Vec3::Y * 0.015 * (angle.cos() - 1.0),
            spine: stance.spine * tilt(2.0 * angle.sin(), 0.0, 0.0),
            head: stance.head * tilt(0.0, 12.0 * angle.sin(), 0.0),
            ..stance
        }),
        rig.cycle("walk", walk, stance),
        rig.cycle("run", run, charging),
        rig.upper_body(rig.repeat("aim", 1.0, |_| aiming(&rig, stance))),
        attack(&rig, stance),
        rig.flinch(stance),
        rig.topple(stance, sprawl),
    ];
    rig.into_prop(clips)
}

fn aiming(rig: &Rig, stance: Pose) -> Pose {
    let mut pose = Pose { spine: tilt(-4.0, 12.0, 0.0), head: tilt(2.0, -12.0, 0.0), ..stance };
    let cannon = rig.hand_at(&pose, pose.hips + vec3(0.56, 1.14, 0.41), Quat::IDENTITY);
    pose.hands = [Reach::loose([0.1, 1.0, -0.55]), cannon];
    pose
}

/// It rears with the cannon high, squats as it brings it down, fires, and is thrown back.
fn attack(rig: &Rig, stance: Pose) -> Clip {
    let hands = [Reach::loose([0.2, 1.15, -0.62]), Reach::loose(ARM[2] + vec3(0.16, 0.5, 0.04))];
    let reared = Pose { spine: tilt(10.0, -10.0, 0.0), head: tilt(-8.0, 10.0, 0.0), hands, ..stance };
    let aimed = aiming(rig, Pose { hips: vec3(0.02, -0.09, 0.0), ..stance });
    let hands = [aimed.hands[0], aimed.hands[1].blend(Reach::loose(ARM[2] + Vec3::Y * 0.12), 0.8)];
    let thrown = Pose {
        hips: vec3(-0.1, -0.06, 0.0),
        spine: tilt(10.0, -8.0, 0.0),
        head: tilt(-10.0, 5.0, 0.0),
        hands,
        ..aimed
    };
    let steps = [
        (0.33, Ease::Smooth, reared),
        (0.6, Ease::Smooth, aimed),
        (SHOT_SECONDS, Ease::Smooth, aimed),
        (0.92, Ease::Snap, thrown),
        (1.5, Ease::Smooth, stance),
    ];
    rig.striking(rig.act("attack", 1.5, |seconds| between(stance, &steps, seconds)), &[SHOT_SECONDS])
}
