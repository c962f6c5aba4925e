//! The player, whose legs turn under its waist when it runs sideways.

mod body;

use glam::{Quat, Vec3, vec3};

use crate::{
    finish::Finish,
    prop::Prop,
    props::rig::{Ease, Gait, LEFT, Pose, RIGHT, Reach, Rig, Sprawl, between, tilt},
};

/// In metres a second: the speeds at which the game moves a player.
const RUN_SPEED: f32 = 9.4;
const CROUCH_SPEED: f32 = 3.1;

pub fn player(coat: Finish) -> Prop {
    let rig = body::rig(coat);
    let ready = Pose {
        hands: [Reach::loose([0.1, 0.8, -0.27]), Reach::firm([0.2, 0.86, 0.24], tilt(-30.0, 0.0, 0.0))],
        ..rig.rest()
    };
    let mut stance = Pose { hips: Vec3::Y * -0.015, ..ready };
    stance.feet[..2].copy_from_slice(&Reach::firm([0.0, 0.1, 0.15], tilt(0.0, -12.0, 0.0)).pair());

    let jog = Gait { planted_keys: 8, twist: 7.0, ..Gait::default() };
    let walk = Gait { velocity: Vec3::X * 3.5, seconds: 0.66, lift: 0.14, bounce: 0.015, swing: 0.08, ..jog };
    let creep = Gait { velocity: Vec3::X * CROUCH_SPEED, seconds: 0.44, lift: 0.06, twist: 3.0, ..jog };
    let run = |name: &'static str, heading: Vec3, legs_yaw: f32| {
        let gait = Gait { velocity: heading * RUN_SPEED, seconds: 0.42, lift: 0.3, bounce: 0.025, swing: 0.14, ..jog };
        let (pelvis, spine) = (tilt(0.0, legs_yaw, 0.0), tilt(-4.0 - 12.0 * heading.x, 0.0, 9.0 * heading.z));
        let feet = ready.feet.map(|foot| Reach::firm(pelvis * foot.at, pelvis));
        let hands = Reach::loose([0.17, 0.98, 0.24]).pair();
        rig.cycle(name, gait, Pose { pelvis, spine, head: spine.inverse(), feet, hands, ..ready })
    };
    let (aimed, kicked) = (aiming(&rig, ready, 0.0), aiming(&rig, ready, 1.0));
    let recoil = [(0.04, Ease::Snap, kicked), (0.25, Ease::Smooth, aimed)];
    let sprawl = Sprawl {
        seconds: 1.2,
        recline: 88.0,
        roll: 48.0,
        ankle_height: 0.105,
        wrist_height: 0.05,
        right_hand: tilt(0.0, -30.0, 88.0),
    };
    let clips = [
        rig.repeat("idle", 4.0, |angle| breathing(stance, angle)),
        rig.cycle("walk", walk, ready),
        run("run", Vec3::X, 0.0),
        run("run_back", Vec3::NEG_X, 0.0),
        run("run_left", Vec3::NEG_Z, 70.0),
        run("run_right", Vec3::Z, -70.0),
        rig.repeat("crouch", 4.0, |angle| breathing(crouching(&rig, ready), angle)),
        rig.cycle("crouch_walk", creep, crouching(&rig, ready)),
        rig.repeat("jump", 1.0, |_| leaping(ready)),
        rig.upper_body(rig.repeat("aim", 1.0, |_| aimed)),
        rig.upper_body(rig.act("fire", 0.25, |seconds| between(aimed, &recoil, seconds))),
        rig.topple(stance, sprawl),
    ];
    rig.into_prop(clips)
}

fn breathing(pose: Pose, angle: f32) -> Pose {
    Pose {
        spine: pose.spine * tilt(1.5 * angle.sin(), 0.0, 0.0),
        head: pose.head * tilt(-1.5 * angle.sin(), 0.0, 0.0),
        ..pose
    }
}

fn crouching(rig: &Rig, ready: Pose) -> Pose {
    let mut pose =
        Pose { hips: vec3(-0.24, -0.6, 0.0), spine: tilt(-52.0, 0.0, 0.0), head: tilt(30.0, 0.0, 0.0), ..ready };
    pose.feet[..2].copy_from_slice(&Reach::firm([0.02, 0.1, 0.17], tilt(0.0, -15.0, 0.0)).swivelled(25.0).pair());
    pose.hands = rig.hand_at(&pose, [0.33, 0.42, 0.2], Quat::IDENTITY).swivelled(30.0).pair();
    pose
}

fn leaping(ready: Pose) -> Pose {
    let mut pose = Pose { spine: tilt(-8.0, 0.0, 0.0), head: tilt(6.0, 0.0, 0.0), ..ready };
    pose.feet[LEFT] = Reach::firm([0.16, 0.4, -0.12], tilt(-15.0, 0.0, 0.0));
    pose.feet[RIGHT] = Reach::firm([-0.26, 0.26, 0.13], tilt(-50.0, 0.0, 0.0));
    pose.hands[LEFT] = Reach::loose([0.02, 0.98, -0.5]);
    pose
}

/// Like a duellist, with the weapon thrown back by the share `kick` of its recoil.
fn aiming(rig: &Rig, ready: Pose, kick: f32) -> Pose {
    let mut pose = Pose { spine: tilt(-4.0 + 5.0 * kick, 14.0, 0.0), head: tilt(3.0, -14.0, 0.0), ..ready };
    let wrist = vec3(0.55 - 0.06 * kick, 1.19 + 0.05 * kick, 0.17);
    pose.hands = [Reach::loose([0.16, 0.95, -0.2]), rig.hand_at(&pose, wrist, tilt(14.0 * kick, 0.0, 0.0))];
    pose
}
