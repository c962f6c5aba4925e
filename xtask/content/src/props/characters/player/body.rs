//! A lamplighter of brass, in a tailcoat of enamel and a hat like a chimney.

use glam::{Vec3, vec3};

use crate::{
    finish::{AMBER_SIGNAL, BLACK_PAINT, BLUE_SIGNAL, Finish, GUNMETAL, IVORY_PAINT, OLD_BRASS, OLD_COPPER},
    props::{
        characters::limbs::{GRASP, boot, fist, strut},
        kit::{
            Assembly,
            hardware::{band, belt, lamp, piston, plate, rivet, winding_key},
        },
        rig::{Body, Drawing, Rig},
    },
    shape::{Shape, Solid},
};

pub fn rig(coat: Finish) -> Rig {
    let body = Body {
        name: "player",
        pelvis: (vec3(0.0, 0.88, 0.0), pelvis(coat)),
        spine: (vec3(0.0, 0.94, 0.0), chest(coat)),
        head: (vec3(0.0, 1.33, 0.0), head(coat)),
        legs: vec![leg(coat)],
        arms: [arm(coat), arm(coat)],
    };
    Rig::new(body).with_in_hand("hand", GRASP)
}

fn pelvis(coat: Finish) -> Assembly {
    let block = Shape::hull(&[(0.8, -0.05, 0.05, 0.04), (0.86, -0.08, 0.085, 0.08), (0.92, -0.08, 0.08, 0.1)], 0.6);
    let tail = plate(coat, &[(0.25, 0.64), (0.185, 0.8), (0.125, 0.92)], 27.0).yawed(-148.0);
    let lantern = Assembly::of(AMBER_SIGNAL, Shape::lathe(&[(0.026, -0.05), (0.036, 0.02)], 4))
        .with(OLD_BRASS, Shape::lathe(&[(0.0, 0.02), (0.05, 0.02), (0.012, 0.055), (0.0, 0.09)], 4))
        .with(OLD_BRASS, Shape::lathe(&[(0.0, -0.075), (0.036, -0.05), (0.0, -0.05)], 4))
        .with(OLD_BRASS, Shape::tube(&[vec3(0.027, -0.05, 0.0), vec3(0.038, 0.02, 0.0)], 0.005, 4).around(4));
    Assembly::of(GUNMETAL, block)
        .with(OLD_BRASS, belt(0.128, 0.045).at([0.0, 0.925, 0.0]))
        .and(tail.paired())
        .and(lantern.at([-0.03, 0.85, -0.2]))
}

fn chest(coat: Finish) -> Assembly {
    let bellows = Shape::lathe(&[(0.075, 0.9), (0.108, 0.92), (0.075, 0.94)], 10).row(3, [0.0, 0.04, 0.0]);
    let trunk = [(0.0, 1.0), (0.125, 1.0), (0.15, 1.08), (0.178, 1.19), (0.168, 1.27), (0.11, 1.315), (0.0, 1.32)];
    let front = [(0.133, 1.02), (0.156, 1.08), (0.184, 1.19), (0.174, 1.27), (0.125, 1.31)];
    let piping = Vec::from_iter(front.map(|(radius, y)| vec3(radius, y, 0.0)));
    let button = |(radius, y): (f32, f32)| rivet(0.015).along_x().at([radius, y, 0.0]).yawed(38.0);
    Assembly::of(coat, Shape::spun(&trunk, 16))
        .with(IVORY_PAINT, Shape::shell(&front, 22.0, 0.012))
        .with(OLD_BRASS, Shape::tube(&piping, 0.008, 4).yawed(22.0).paired())
        .with(OLD_BRASS, Shape::each([(0.141, 1.055), (0.16, 1.125), (0.176, 1.195)], button).paired())
        .with(OLD_BRASS, band(0.127, 0.024, 16).at([0.0, 1.008, 0.0]))
        .scaled([0.78, 1.0, 1.0])
        .with(BLACK_PAINT, bellows)
        .and(lamp(AMBER_SIGNAL, 0.03).along_x().at([0.148, 1.2, 0.0]))
        .and(plate(coat, &[(0.112, 1.305), (0.09, 1.33), (0.11, 1.39)], 120.0).yawed(180.0))
        .with(OLD_COPPER, Shape::gear(0.085, 12, 0.03).pitched(90.0).at([-0.135, 1.18, 0.0]))
        .and(winding_key(0.17).pitched(90.0).rolled(30.0).at([-0.14, 1.18, 0.0]))
}

fn head(coat: Finish) -> Assembly {
    let skull =
        Shape::spun(&[(0.03, 1.3), (0.035, 1.345), (0.07, 1.365), (0.094, 1.41), (0.096, 1.47), (0.088, 1.52)], 14);
    let eye = lamp(BLUE_SIGNAL, 0.024)
        .at([0.0, 0.02, 0.0])
        .with(GUNMETAL, Shape::lathe(&[(0.031, -0.02), (0.031, 0.018)], 10));
    let moustache = Shape::slab(
        &[
            (0.0, -0.006),
            (0.0, 0.01),
            (-0.022, 0.012),
            (-0.05, 0.0),
            (-0.078, 0.016),
            (-0.058, -0.016),
            (-0.025, -0.016),
        ],
        0.014,
    );
    let hat = [(0.0, 0.0), (0.155, 0.004), (0.16, 0.018), (0.098, 0.02), (0.092, 0.12), (0.108, 0.235), (0.0, 0.235)];
    let hat = Assembly::of(BLACK_PAINT, Shape::spun(&hat, 16))
        .with(coat, band(0.094, 0.055, 16).at([0.0, 0.052, 0.0]))
        .with(OLD_BRASS, Shape::torus(0.106, 0.007, 16).at([0.0, 0.232, 0.0]))
        .and(lamp(AMBER_SIGNAL, 0.02).along_x().at([0.108, 0.06, 0.0]));
    Assembly::of(OLD_BRASS, skull)
        .and(eye.along([1.0, 0.0, 0.25]).at([0.08, 1.44, 0.04]).paired())
        .with(BLACK_PAINT, moustache.yawed(68.0).at([0.101, 1.395, 0.0]).paired())
        .with(OLD_COPPER, Shape::drum(0.034, 0.08, 0.11, 8).along_z().at([0.0, 1.435, 0.0]).paired())
        .and(hat.pitched(4.0).at([0.0, 1.5, 0.0]))
}

fn leg(coat: Finish) -> Drawing {
    let thigh = Shape::spun(&[(0.0, -0.32), (0.046, -0.32), (0.07, -0.14), (0.066, -0.05), (0.0, -0.03)], 10);
    let shin = Shape::spun(&[(0.036, -0.36), (0.04, -0.27), (0.057, -0.13), (0.055, -0.06), (0.0, -0.06)], 10);
    Drawing {
        joints: [vec3(0.0, 0.86, 0.105), vec3(0.07, 0.48, 0.11), vec3(0.0, 0.1, 0.115)],
        upper: strut(0.38, 0.033).with(IVORY_PAINT, thigh).and(piston([0.0, -0.06, 0.072], [0.0, -0.36, 0.05], 0.014)),
        lower: strut(0.38, 0.032)
            .with(BLACK_PAINT, shin)
            .with(coat, band(0.056, 0.05, 10).at([0.0, -0.085, 0.0]))
            .with(OLD_BRASS, Shape::sphere(0.04, 8).at([0.03, 0.0, 0.0])),
        end: boot(BLACK_PAINT),
    }
}

fn arm(coat: Finish) -> Drawing {
    let sleeve = Shape::spun(&[(0.0, -0.21), (0.04, -0.21), (0.052, -0.06), (0.05, 0.02), (0.0, 0.04)], 10);
    let cuff = Shape::spun(&[(0.0, -0.235), (0.05, -0.235), (0.038, -0.16), (0.042, -0.05), (0.0, -0.05)], 10);
    Drawing {
        joints: [vec3(0.0, 1.245, 0.215), vec3(-0.03, 0.985, 0.235), vec3(0.225, 0.94, 0.225)],
        upper: Assembly::of(coat, sleeve)
            .with(GUNMETAL, Shape::rod(Vec3::ZERO, [0.0, -0.26, 0.0], 0.022))
            .and(plate(OLD_BRASS, &[(0.078, -0.015), (0.064, 0.035), (0.015, 0.062)], 125.0).yawed(-90.0)),
        lower: strut(0.26, 0.025).with(coat, cuff).with(OLD_BRASS, band(0.047, 0.022, 10).at([0.0, -0.222, 0.0])),
        end: fist(),
    }
}
