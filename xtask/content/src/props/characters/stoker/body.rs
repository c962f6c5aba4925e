//! A boiler on short legs, with a furnace for a belly, a cannon for one arm and a coal grab for the other.

use glam::{Vec3, Vec3Swizzles, vec3};

use crate::{
    finish::{BLACK_PAINT, DIAL_LIGHT, EMBERS, FIRE, GUNMETAL, IRON, OCHRE_PAINT, OLD_BRASS, OLD_COPPER, SOOT, STEEL},
    props::{
        characters::limbs::strut,
        kit::{
            Assembly,
            hardware::{band, disc, gauge, lamp, piston, plate, rivet, stud_circle, studs, valve},
        },
        rig::{Body, Drawing, Rig},
    },
    shape::{Shape, Solid},
};

/// The right arm at rest, with the cannon level.
pub const ARM: [Vec3; 3] = [vec3(0.0, 1.42, 0.47), vec3(-0.06, 1.07, 0.5), vec3(0.2, 1.07, 0.5)];
const CANNON_LENGTH: f32 = 0.46;

pub fn rig() -> Rig {
    let body = Body {
        name: "stoker",
        pelvis: (vec3(0.0, 0.72, 0.0), pelvis()),
        spine: (vec3(0.0, 0.8, 0.0), boiler().and(furnace()).and(flues())),
        head: (vec3(0.17, 1.56, 0.0), head()),
        legs: vec![leg()],
        arms: [arm(grab()), arm(cannon())],
    };
    Rig::new(body).with_eye([0.38, 1.62, 0.0]).with_in_hand("muzzle", Vec3::X * CANNON_LENGTH)
}

fn pelvis() -> Assembly {
    let block = Shape::hull(&[(0.56, -0.08, 0.1, 0.07), (0.66, -0.17, 0.17, 0.16), (0.76, -0.18, 0.18, 0.2)], 0.5);
    Assembly::of(GUNMETAL, block)
        .with(OLD_BRASS, Shape::gear(0.27, 16, 0.045).at([0.0, 0.775, 0.0]))
        .and(plate(OCHRE_PAINT, &[(0.25, 0.53), (0.24, 0.74)], 22.0).around(2))
}

fn boiler() -> Assembly {
    let shell =
        [(0.0, 0.78), (0.24, 0.8), (0.34, 0.9), (0.375, 1.05), (0.39, 1.4), (0.35, 1.53), (0.24, 1.62), (0.0, 1.66)];
    let feed = [[-0.25, 1.5, 0.2], [-0.43, 1.42, 0.22], [-0.42, 0.98, 0.2], [-0.26, 0.88, 0.12]];
    Assembly::of(GUNMETAL, Shape::spun(&shell, 20))
        .with(OLD_BRASS, band(0.388, 0.075, 20).at([0.0, 1.385, 0.0]))
        .with(GUNMETAL, studs(0.4, 22, 0.015).at([0.0, 1.385, 0.0]))
        .with(OLD_BRASS, studs(0.354, 20, 0.016).at([0.0, 0.955, 0.0]))
        .and(plate(OCHRE_PAINT, &[(0.385, 1.02), (0.402, 1.33)], 130.0).yawed(180.0))
        .with(OLD_COPPER, Shape::pipe(&feed, 0.028).paired())
        .and(lamp(EMBERS, 0.045).pitched(72.0).at([-0.378, 1.47, 0.0]))
        .and(valve(0.1).pitched(90.0).at([-0.39, 1.17, 0.0]))
        .and(gauge(DIAL_LIGHT, 0.06).yawed(180.0).pitched(-62.0).at([0.385, 1.49, 0.0]).yawed(38.0))
}

fn furnace() -> Assembly {
    let throat = [(0.25, 0.24), (0.235, 0.42), (0.175, 0.43), (0.165, 0.385)];
    let bar = |n: i32| {
        let across = 0.058 * n as f32;
        Shape::bevelled([2.0 * (0.18_f32.powi(2) - across * across).sqrt(), 0.025, 0.02], 0.005)
            .at([0.0, 0.422, across])
    };
    let hinges =
        Shape::rod([-0.03, 0.0, 0.0], [0.03, 0.0, 0.0], 0.022).at([-0.08, 0.41, 0.235]).row(2, [0.16, 0.0, 0.0]);
    Assembly::of(OLD_COPPER, Shape::spun(&throat, 18))
        .with(OLD_BRASS, stud_circle(0.205, 12, 0.014).at([0.0, 0.426, 0.0]).and(hinges))
        .with(FIRE, disc(0.185, 8).mapped(|it| 0.5 + it.position.zx() / 0.37).at([0.0, 0.392, 0.0]))
        .with(IRON, Shape::each(-2..=2, bar))
        .along_x()
        .at([0.0, 1.09, 0.0])
}

fn flues() -> Assembly {
    let flue = |height: f32| {
        let crown = [(0.06, -0.12), (0.07, -0.07), (0.098, -0.01), (0.09, 0.0), (0.07, -0.02)];
        Assembly::of(IRON, Shape::lathe(&[(0.085, -height), (0.062, 0.12 - height), (0.062, -0.1)], 10))
            .with(OLD_COPPER, Shape::spun(&crown, 10))
            .with(EMBERS, disc(0.076, 5).at([0.0, -0.019, 0.0]))
    };
    flue(0.38)
        .pitched(10.0)
        .rolled(8.0)
        .at([-0.23, 1.875, 0.19])
        .and(flue(0.3).pitched(10.0).rolled(-8.0).at([-0.23, 1.8, -0.19]))
}

/// A diver's helmet, with a scowl.
fn head() -> Assembly {
    let dome = Shape::spun(&[(0.15, -0.08), (0.155, 0.03), (0.125, 0.11), (0.07, 0.155), (0.0, 0.165)], 14);
    let brow = Shape::bevelled([0.07, 0.035, 0.135], 0.01).rolled(-17.0).yawed(-22.0).at([0.135, 0.085, 0.06]);
    let teeth = Shape::each(-2..=2, |n| {
        Shape::lathe(&[(0.02, 0.0), (0.0, 0.055)], 4).at([0.172, -0.025, 0.0]).yawed(24.0 * n as f32)
    });
    Assembly::of(BLACK_PAINT, dome)
        .and(lamp(EMBERS, 0.027).along([1.0, 0.1, 0.4]).at([0.138, 0.05, 0.06]).paired())
        .with(OLD_BRASS, brow.paired())
        .with(OCHRE_PAINT, Shape::shell(&[(0.17, -0.1), (0.19, -0.02)], 85.0, 0.03))
        .with(STEEL, teeth)
        .with(OLD_BRASS, Shape::slab(&[(-0.14, 0.05), (0.11, 0.1), (0.06, 0.18), (-0.07, 0.175)], 0.03))
        .at([0.2, 1.58, 0.0])
}

fn leg() -> Drawing {
    let shin = Shape::hull(&[(-0.27, -0.11, 0.12, 0.115), (-0.1, -0.08, 0.1, 0.095), (-0.06, -0.06, 0.08, 0.08)], 0.55);
    let sole =
        Shape::hull(&[(-0.126, -0.16, 0.2, 0.135), (-0.085, -0.15, 0.18, 0.13), (-0.03, -0.09, 0.1, 0.09)], 0.45);
    let toe = Shape::slab(&[(0.1, -0.14), (0.28, -0.14), (0.25, -0.085), (0.1, -0.04)], 0.068);
    Drawing {
        joints: [vec3(0.0, 0.69, 0.25), vec3(0.11, 0.42, 0.27), vec3(0.0, 0.14, 0.28)],
        upper: strut(0.29, 0.072)
            .with(OCHRE_PAINT, Shape::hull(&[(-0.2, -0.02, 0.115, 0.095), (-0.03, 0.0, 0.15, 0.115)], 0.6)),
        lower: strut(0.3, 0.062)
            .with(OCHRE_PAINT, shin)
            .with(OLD_BRASS, Shape::sphere(0.085, 10).scaled([0.7, 1.0, 1.0]).at([0.075, -0.01, 0.0]))
            .with(GUNMETAL, rivet(0.015).along_z().at([-0.04, -0.235, 0.11]).row(3, [0.045, 0.0, 0.0])),
        end: Assembly::of(GUNMETAL, sole).with(OLD_BRASS, toe.at([0.0, 0.0, -0.08]).row(3, [0.0, 0.0, 0.08])),
    }
}

fn arm(hand: Assembly) -> Drawing {
    let pauldron = plate(OCHRE_PAINT, &[(0.17, 0.0), (0.155, 0.09), (0.1, 0.155), (0.01, 0.18)], 140.0)
        .and(plate(OCHRE_PAINT, &[(0.155, -0.1), (0.15, 0.02)], 95.0))
        .with(GUNMETAL, studs(0.165, 10, 0.014).at([0.0, 0.04, 0.0]));
    Drawing {
        joints: ARM,
        upper: Assembly::of(GUNMETAL, Shape::sphere(0.125, 8).and(Shape::rod(Vec3::ZERO, [0.0, -0.35, 0.0], 0.07)))
            .and(pauldron.yawed(-90.0))
            .and(piston([0.08, -0.06, 0.0], [0.09, -0.33, 0.0], 0.03)),
        lower: strut(0.26, 0.06).with(OCHRE_PAINT, Shape::drum(0.108, -0.25, -0.07, 12)),
        end: hand,
    }
}

fn cannon() -> Assembly {
    let barrel = [(0.0, -0.04), (0.125, -0.03), (0.125, 0.14), (0.098, 0.17), (0.088, 0.36)];
    let mouth = [(0.088, 0.35), (0.12, 0.41), (0.12, CANNON_LENGTH), (0.082, CANNON_LENGTH)];
    Assembly::of(GUNMETAL, Shape::spun(&barrel, 14))
        .with(OLD_BRASS, Shape::spun(&mouth, 14).and(band(0.095, 0.035, 14).at([0.0, 0.24, 0.0])))
        .with(OLD_COPPER, Shape::rod([0.12, -0.02, 0.0], [0.12, 0.13, 0.0], 0.026).around(6))
        .with(SOOT, Shape::lathe(&[(0.084, CANNON_LENGTH), (0.06, 0.37), (0.0, 0.37)], 14))
        .with(EMBERS, disc(0.04, 5).at([0.0, 0.375, 0.0]))
        .along_x()
}

fn grab() -> Assembly {
    let talon = [(0.05, 0.03), (0.11, 0.03), (0.155, 0.17), (0.11, 0.29), (0.035, 0.35), (0.085, 0.25), (0.095, 0.17)];
    Assembly::of(OLD_BRASS, Shape::drum(0.09, -0.03, 0.08, 10))
        .with(STEEL, Shape::slab(&talon, 0.06).around(3))
        .along_x()
}
