//! A lean soldier in ivory enamel, with one great lens under the brim of a morion.

use glam::{Vec3, vec3};

use crate::{
    finish::{
        BLACK_PAINT, EMBERS, GLARE, GUNMETAL, IRON, IVORY_PAINT, OLD_BRASS, OLD_COPPER, RED_PAINT, STEEL, WALNUT,
    },
    props::{
        characters::limbs::{GRASP, boot, fist, strut},
        kit::{
            Assembly,
            hardware::{band, belt, disc, lamp, piston, plate, rivet},
        },
        rig::{Body, Drawing, Rig},
    },
    shape::{Shape, Solid},
};

/// The height of the rifle's bore above the grip.
const BORE: f32 = 0.075;

pub fn rig() -> Rig {
    let body = Body {
        name: "sentry",
        pelvis: (vec3(0.0, 1.0, 0.0), pelvis()),
        spine: (vec3(0.0, 1.06, 0.0), chest()),
        head: (vec3(0.0, 1.5, 0.0), head()),
        legs: vec![leg()],
        arms: [arm(fist()), arm(fist().and(rifle().at(GRASP)))],
    };
    Rig::new(body).with_eye([0.15, 1.585, 0.0]).with_in_hand("muzzle", GRASP + vec3(0.7, BORE, 0.0))
}

fn pelvis() -> Assembly {
    let block = Shape::hull(&[(0.9, -0.04, 0.05, 0.03), (0.97, -0.075, 0.08, 0.07), (1.04, -0.07, 0.07, 0.09)], 0.6);
    let apron = Shape::slab(&[(0.0, 0.72), (0.04, 0.77), (0.055, 1.03), (-0.055, 1.03), (-0.04, 0.77)], 0.014);
    Assembly::of(GUNMETAL, block)
        .with(OLD_BRASS, belt(0.115, 0.04).scaled([0.9, 1.0, 1.2]).at([0.0, 1.04, 0.0]))
        .with(BLACK_PAINT, apron.yawed(90.0).at([0.105, 0.0, 0.0]))
        .with(OLD_BRASS, rivet(0.03).along_x().at([0.112, 1.025, 0.0]))
        .and(plate(BLACK_PAINT, &[(0.2, 0.8), (0.15, 0.94), (0.105, 1.03)], 55.0).yawed(180.0))
}

fn chest() -> Assembly {
    let vertebrae = Shape::lathe(&[(0.03, 1.05), (0.058, 1.07), (0.03, 1.09)], 8).row(4, [0.0, 0.04, 0.0]);
    let trunk =
        [(1.19, -0.06, 0.07, 0.08), (1.33, -0.1, 0.1, 0.15), (1.44, -0.09, 0.07, 0.17), (1.475, -0.06, 0.04, 0.09)];
    // Two halves that meet in a keel.
    let half = [(0.0, 1.2), (0.1, 1.26), (0.165, 1.37), (0.15, 1.45), (0.07, 1.465), (0.0, 1.43)];
    let breast = Assembly::of(IVORY_PAINT, Shape::slab(&half, 0.036).at([0.0, 0.0, -0.004]))
        .with(OLD_BRASS, Shape::slab(&half, 0.02).at([0.0, -1.35, 0.0]).scaled([1.08, 1.1, 1.0]).at([0.0, 1.35, 0.002]))
        .with(
            OLD_BRASS,
            Shape::each([[0.135, 1.425], [0.135, 1.365], [0.09, 1.285]], |[x, y]| {
                rivet(0.009).rolled(-90.0).at([x, y, -0.022])
            }),
        )
        .yawed(-114.0)
        .at([0.135, 0.0, 0.0]);
    let tank = Assembly::of(
        OLD_COPPER,
        Shape::spun(&[(0.0, 1.2), (0.04, 1.21), (0.055, 1.25), (0.055, 1.42), (0.035, 1.46), (0.0, 1.47)], 10),
    )
    .with(OLD_BRASS, band(0.055, 0.022, 10).at([0.0, 1.39, 0.0]))
    .at([-0.135, 0.0, 0.075]);
    let exhaust =
        Shape::pipe(&[[-0.135, 1.45, -0.075], [-0.135, 1.53, -0.08], [-0.18, 1.56, -0.1], [-0.18, 1.69, -0.1]], 0.014);
    let vents = Shape::each(0..3, |n| {
        disc(0.5, 4).yawed(45.0).scaled([0.026, 1.0, 0.07]).pitched(90.0).at([-0.104, 1.32 + 0.03 * n as f32, 0.0])
    });
    Assembly::of(GUNMETAL, Shape::hull(&trunk, 0.6).and(exhaust))
        .with(OLD_COPPER, vertebrae)
        .with(EMBERS, vents)
        .and(breast.and(tank).and(piston([0.02, 1.26, 0.095], [0.01, 1.04, 0.07], 0.016)).paired())
        .and(lamp(GLARE, 0.016).along_x().at([0.155, 1.36, 0.0]))
        .and(plate(IVORY_PAINT, &[(0.085, 1.155), (0.115, 1.25)], 70.0))
        .with(OLD_BRASS, Shape::shell(&[(0.08, 1.46), (0.075, 1.49), (0.095, 1.54)], 115.0, 0.008).yawed(180.0))
}

fn head() -> Assembly {
    let skull = Shape::hull(&[(1.52, -0.02, 0.08, 0.03), (1.56, -0.07, 0.085, 0.06), (1.64, -0.08, 0.08, 0.068)], 0.7);
    let barrel = [(0.05, 0.04), (0.052, 0.1), (0.064, 0.105), (0.064, 0.135), (0.052, 0.135), (0.046, 0.122)];
    let iris = Shape::tube(&[Vec3::X * 0.028, Vec3::X * 0.05], 0.004, 4).around(3);
    let lens = Assembly::of(OLD_BRASS, Shape::spun(&barrel, 14))
        .with(GLARE, disc(0.053, 7).at([0.0, 0.125, 0.0]))
        .with(IRON, Shape::torus(0.028, 0.005, 10).and(iris).at([0.0, 0.128, 0.0]));
    let crown = Shape::spun(&[(0.0, 1.635), (0.088, 1.635), (0.082, 1.675), (0.055, 1.708), (0.0, 1.722)], 14);
    let comb = [(-0.13, 1.65), (0.1, 1.66), (0.085, 1.71), (0.03, 1.745), (-0.05, 1.75), (-0.15, 1.72)];
    let ear = Shape::gear(0.042, 8, 0.016).along_z().at([-0.01, 1.585, 0.072]);
    Assembly::of(GUNMETAL, skull.and(Shape::rod([0.0, 1.45, 0.0], [0.0, 1.55, 0.0], 0.028)))
        .and(lens.along_x().at([0.0, 1.578, 0.0]))
        .with(IVORY_PAINT, crown.scaled([1.2, 1.0, 1.0]))
        .and(brim())
        .with(RED_PAINT, Shape::slab(&comb, 0.016))
        .with(OLD_BRASS, ear.paired())
}

/// Like a boat: it rises to a point before and behind.
fn brim() -> Assembly {
    const SIDES: usize = 16;
    let ring = |(length, width, height, rise): (f32, f32, f32, f32)| {
        Vec::from_iter((0..SIDES).map(|side| {
            let (sin, cos) = (side as f32 / SIDES as f32 * std::f32::consts::TAU).sin_cos();
            let point = (1.0 - sin.abs()).powi(2);
            vec3(cos * length * (1.0 + 0.2 * point), height + rise * cos * cos, sin * width)
        }))
    };
    let edge = ring((0.16, 0.125, 1.6, 0.085));
    let rim = Shape::tube(&[&edge[..], &edge[..1]].concat(), 0.006, 4);
    let rings = [ring((0.07, 0.07, 1.635, 0.0)), edge, ring((0.07, 0.07, 1.655, 0.0))];
    Assembly::of(IVORY_PAINT, Shape::loft(&rings)).with(OLD_BRASS, rim)
}

fn leg() -> Drawing {
    let thigh =
        Shape::hull(&[(-0.35, -0.025, 0.045, 0.036), (-0.16, -0.04, 0.07, 0.054), (-0.08, -0.03, 0.06, 0.05)], 0.7);
    let greave = [
        (-0.4, -0.02, 0.042, 0.034),
        (-0.33, -0.02, 0.038, 0.03),
        (-0.17, -0.03, 0.064, 0.052),
        (-0.07, -0.02, 0.06, 0.046),
    ];
    let cop = Shape::slab(&[(0.03, -0.08), (0.075, -0.02), (0.075, 0.085), (0.04, 0.03)], 0.055);
    Drawing {
        joints: [vec3(0.0, 0.98, 0.11), vec3(0.07, 0.55, 0.115), vec3(0.0, 0.1, 0.12)],
        upper: strut(0.43, 0.031)
            .with(IVORY_PAINT, thigh)
            .and(plate(BLACK_PAINT, &[(0.105, -0.2), (0.09, -0.03), (0.055, 0.04)], 65.0).yawed(-70.0))
            .and(piston([-0.055, -0.08, 0.0], [-0.04, -0.42, 0.0], 0.017)),
        lower: strut(0.45, 0.028).with(IVORY_PAINT, Shape::hull(&greave, 0.75)).with(OLD_BRASS, cop).and(piston(
            [-0.052, -0.06, 0.0],
            [-0.045, -0.46, 0.0],
            0.018,
        )),
        end: boot(IVORY_PAINT),
    }
}

fn arm(hand: Assembly) -> Drawing {
    let pauldron = plate(IVORY_PAINT, &[(0.092, -0.01), (0.078, 0.045), (0.02, 0.078)], 120.0).and(plate(
        BLACK_PAINT,
        &[(0.082, -0.075), (0.076, 0.0)],
        95.0,
    ));
    let cuff = Shape::spun(&[(0.0, -0.26), (0.028, -0.26), (0.046, -0.11), (0.04, -0.06), (0.0, -0.06)], 8);
    Drawing {
        joints: [vec3(0.0, 1.41, 0.21), vec3(-0.03, 1.125, 0.23), vec3(0.25, 1.08, 0.22)],
        upper: Assembly::of(GUNMETAL, Shape::sphere(0.058, 8).and(Shape::rod(Vec3::ZERO, [0.0, -0.28, 0.0], 0.022)))
            .and(pauldron.yawed(-90.0))
            .and(piston([0.032, -0.05, 0.0], [0.03, -0.27, 0.0], 0.016)),
        lower: strut(0.28, 0.024).with(IVORY_PAINT, cuff),
        end: hand,
    }
}

/// About its grip.
fn rifle() -> Assembly {
    let stock = [
        (-0.25, -0.02),
        (-0.08, 0.04),
        (-0.01, 0.03),
        (-0.03, -0.06),
        (0.01, -0.06),
        (0.04, 0.03),
        (0.42, 0.042),
        (0.42, 0.07),
        (-0.06, 0.085),
        (-0.25, 0.075),
    ];
    let barrel = [(0.018, 0.1), (0.015, 0.62), (0.026, 0.63), (0.028, 0.7), (0.0, 0.69)];
    let breech = Shape::spun(&[(0.0, -0.03), (0.03, -0.02), (0.03, 0.17), (0.0, 0.19)], 8);
    let rings = Shape::lathe(&[(0.014, 0.2), (0.035, 0.21), (0.014, 0.22)], 8).row(4, [0.0, 0.035, 0.0]);
    let bayonet = Shape::slab(&[(0.58, 0.04), (0.8, 0.028), (0.9, 0.052), (0.58, 0.062)], 0.007);
    Assembly::of(GUNMETAL, Shape::lathe(&barrel, 8))
        .with(OLD_BRASS, breech)
        .with(OLD_COPPER, rings)
        .with(EMBERS, Shape::lathe(&[(0.025, 0.19), (0.025, 0.315)], 4))
        .along_x()
        .at([0.0, BORE + 0.005, 0.0])
        .with(WALNUT, Shape::slab(&stock, 0.036))
        .with(OLD_BRASS, Shape::drum(0.045, -0.022, 0.022, 10).along_z().at([0.12, 0.01, 0.0]))
        .with(STEEL, bayonet)
}
