//! The scuttler, which trots, pounces, and dies on its back.

mod body;

use glam::{Quat, Vec3, vec3};

use crate::{
    prop::{Clip, Prop},
    props::rig::{Ease, Gait, Pose, Reach, Rig, between, tilt},
};

const LUNGE_METRES: f32 = 1.2;
const STRIKE_SECONDS: f32 = 0.4;

pub fn scuttler() -> Prop {
    let rig = body::rig();
    let stance = Pose { hands: blades([0.34, 0.66, 0.26], 8.0), ..rig.rest() };
    let trot = Gait { planted_keys: 10, twist: 4.0, swing: 0.025, ..Gait::default() };
    let walk = Gait { velocity: Vec3::X * 3.0, seconds: 0.44, lift: 0.1, bounce: 0.008, waddle: 3.0, ..trot };
    let run = Gait { velocity: Vec3::X * 9.0, seconds: 0.24, lift: 0.14, bounce: 0.012, ..trot };
    let hands = blades([0.36, 0.69, 0.28], 35.0);
    let charging =
        Pose { hips: Vec3::Y * -0.04, spine: tilt(-14.0, 0.0, 0.0), head: tilt(12.0, 0.0, 0.0), hands, ..stance };
    let clips = [
        rig.repeat("idle", 2.4, |angle| {
            let twitch = (3.0 * angle.sin()).clamp(-1.0, 1.0);
            let whet = Vec3::new(0.02, 0.025, 0.0) * (2.0 * angle).sin();
            Pose {
                hips: Vec3::Y * 0.012 * (angle.cos() - 1.0),
                head: tilt(0.0, 18.0 * twitch, 14.0 * twitch),
                hands: [stance.hands[0].moved(whet), stance.hands[1].moved(-whet)],
                ..stance
            }
        }),
        rig.cycle("walk", walk, stance),
        rig.cycle("run", run, charging),
        attack(&rig, stance),
        rig.flinch(stance),
        die(&rig, stance),
    ];
    rig.into_prop(clips)
}

/// With their points turned in, like a pair of tongs.
fn blades(wrist: [f32; 3], pitch: f32) -> [Reach; 2] {
    Reach::firm(wrist, tilt(pitch, 0.0, 28.0)).pair()
}

/// It gathers itself with its blades up, springs, and brings them down as it lands. It travels only in the air.
fn attack(rig: &Rig, stance: Pose) -> Clip {
    let raised = blades([0.27, 0.8, 0.27], 75.0);
    let coiled = Pose {
        hips: vec3(-0.13, -0.12, 0.0),
        spine: tilt(22.0, 0.0, 0.0),
        head: tilt(-20.0, 0.0, 0.0),
        hands: raised,
        ..stance
    };
    let flying = Pose {
        hips: vec3(0.0, 0.26, 0.0),
        tumble: tilt(14.0, 0.0, 0.0),
        feet: stance.feet.map(|foot| foot.moved(if foot.at.x > 0.0 { [0.12, 0.42, 0.0] } else { [-0.2, 0.24, 0.0] })),
        ..coiled
    };
    let hands = blades([0.55, 0.6, 0.18], 5.0);
    let struck = Pose {
        hips: vec3(0.12, -0.02, 0.0),
        spine: tilt(-14.0, 0.0, 0.0),
        head: tilt(10.0, 0.0, 0.0),
        hands,
        ..stance
    };
    let through = Pose { hips: vec3(0.14, -0.07, 0.0), hands: blades([0.5, 0.6, 0.18], -22.0), ..struck };
    let steps = [
        (0.2, Ease::Smooth, coiled),
        (0.3, Ease::Snap, flying),
        (STRIKE_SECONDS, Ease::Drop, struck),
        (0.47, Ease::Snap, through),
        (0.7, Ease::Smooth, stance),
    ];
    let pose = |seconds: f32| {
        let flown = ((seconds - 0.2) / (STRIKE_SECONDS - 0.2)).clamp(0.0, 1.0);
        Pose { travel: Vec3::X * LUNGE_METRES * flown, ..between(stance, &steps, seconds) }
    };
    rig.striking(rig.act("attack", 0.7, pose), &[STRIKE_SECONDS])
}

/// It is thrown over, kicks, and curls up. The feet of these poses go with the body.
fn die(rig: &Rig, stance: Pose) -> Clip {
    let legs = |spread: f32, height: f32| {
        stance.feet.map(|foot| Reach::firm((foot.at * spread).with_y(height), Quat::IDENTITY))
    };
    let thrown = Pose { hips: vec3(-0.05, 0.3, 0.0), tumble: tilt(10.0, 0.0, 85.0), feet: legs(0.9, 0.0), ..stance };
    let tumble = tilt(-12.0, 12.0, 170.0);
    let over = rig.laid(Pose { tumble, spine: tilt(-30.0, 0.0, 0.0), feet: legs(0.8, -0.2), ..stance });
    let kicking = Pose { hips: over.hips + Vec3::Y * 0.05, feet: legs(0.5, -0.1), ..over };
    let curled =
        Pose { head: tilt(15.0, 20.0, 0.0), feet: legs(0.25, -0.12), hands: blades([0.42, 0.4, 0.14], -70.0), ..over };
    let steps = [
        (0.2, Ease::Snap, thrown),
        (0.4, Ease::Drop, over),
        (0.52, Ease::Snap, kicking),
        (0.66, Ease::Drop, over),
        (1.2, Ease::Smooth, curled),
    ];
    rig.act("die", 1.2, |seconds| {
        let pose = between(stance, &steps, seconds);
        let carried = |foot: Reach| rig.pelvis_frame(&pose).transform_point3(foot.at);
        Pose { feet: pose.feet.map(|foot| Reach::loose(carried(foot).with_y(carried(foot).y.max(0.0)))), ..pose }
    })
}
