//! The sentry, which marches with its rifle at the port.

mod body;

use glam::{Quat, Vec3, vec3};

use crate::{
    prop::{Clip, Prop},
    props::rig::{Ease, Gait, LEFT, Pose, RIGHT, Reach, Rig, Sprawl, between, tilt},
};

const SHOT_SECONDS: [f32; 3] = [0.567, 0.733, 0.9];

pub fn sentry() -> Prop {
    let rig = body::rig();
    let port = supported(Pose { hands: [Reach::firm([0.12, 1.13, 0.15], tilt(22.0, 52.0, 0.0)); 2], ..rig.rest() });
    let mut stance = port;
    stance.feet[LEFT] = Reach::firm([0.1, 0.1, -0.15], tilt(0.0, 8.0, 0.0));
    stance.feet[RIGHT] = Reach::firm([-0.08, 0.1, 0.16], tilt(0.0, -22.0, 0.0));
    stance.hips.y = -0.012;

    let march = Gait { planted_keys: 13, twist: 5.0, ..Gait::default() };
    let walk = Gait { velocity: Vec3::X * 2.0, seconds: 0.9, lift: 0.1, bounce: -0.012, waddle: 1.5, ..march };
    let run = Gait { velocity: Vec3::X * 5.5, seconds: 0.47, lift: 0.26, bounce: 0.02, ..march };
    let charging = Pose { spine: tilt(-16.0, 0.0, 0.0), head: tilt(14.0, 0.0, 0.0), hips: Vec3::X * 0.04, ..port };
    let sprawl = Sprawl {
        seconds: 1.3,
        recline: 82.0,
        roll: 14.0,
        ankle_height: 0.105,
        wrist_height: 0.05,
        right_hand: tilt(0.0, -25.0, 88.0),
    };
    let clips = [
        rig.repeat("idle", 6.0, |angle| {
            let look = (1.6 * angle.sin()).clamp(-1.0, 1.0);
            let hips = stance.hips + Vec3::Y * 0.006 * (2.0 * angle).sin();
            Pose { hips, spine: tilt(0.0, 7.0 * angle.sin(), 0.0), head: tilt(0.0, 30.0 * look, 0.0), ..stance }
        }),
        rig.cycle("walk", walk, port),
        rig.cycle("run", run, charging),
        rig.upper_body(rig.repeat("aim", 1.0, |_| supported(aiming(&rig, port, 0.0)))),
        attack(&rig, stance),
        rig.flinch(stance),
        rig.topple(stance, sprawl),
    ];
    rig.into_prop(clips)
}

/// With the left hand under the rifle, wherever the right one holds it.
fn supported(mut pose: Pose) -> Pose {
    let right = pose.hands[RIGHT];
    pose.hands[LEFT] =
        Reach::firm(right.at + right.turn * vec3(0.25, 0.0, -0.065), right.turn * tilt(0.0, -35.0, -60.0));
    pose
}

/// With the rifle at the shoulder, thrown back by the share `kick` of its recoil.
fn aiming(rig: &Rig, stance: Pose, kick: f32) -> Pose {
    let mut pose = Pose { spine: tilt(-5.0, -32.0, 0.0), head: tilt(-3.0, 32.0, 8.0), ..stance };
    pose.hands[RIGHT] =
        rig.hand_at(&pose, pose.hips + vec3(0.17 - 0.05 * kick, 1.37, 0.14), Quat::IDENTITY).swivelled(35.0);
    Pose { spine: tilt(5.0 * kick, 0.0, 0.0) * pose.spine, ..pose }
}

/// It throws the rifle up, drops into its knees as it takes aim, and holds that long enough to be dodged.
fn attack(rig: &Rig, stance: Pose) -> Clip {
    let braced = Pose { hips: vec3(0.02, -0.08, 0.0), pelvis: tilt(0.0, -15.0, 0.0), ..stance };
    let (aimed, kicked) = (aiming(rig, braced, 0.0), aiming(rig, braced, 1.0));
    let raised = Pose { hands: [Reach::firm([0.2, 1.3, 0.12], tilt(45.0, 30.0, 0.0)); 2], ..stance };
    let mut steps = vec![(0.16, Ease::Smooth, raised), (0.36, Ease::Smooth, aimed)];
    for shot in SHOT_SECONDS {
        steps.extend([(shot, Ease::Smooth, aimed), (shot + 0.034, Ease::Snap, kicked)]);
    }
    steps.extend([(1.05, Ease::Smooth, aimed), (1.3, Ease::Smooth, stance)]);
    rig.striking(rig.act("attack", 1.3, |seconds| supported(between(stance, &steps, seconds))), &SHOT_SECONDS)
}
