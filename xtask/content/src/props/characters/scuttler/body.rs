//! A clockwork mantis: a beetle's shell on four stilts, with a scythe on each arm.

use glam::{Vec3, vec3};

use crate::{
    finish::{EMBERS, GLARE, GREEN_PAINT, GUNMETAL, OLD_BRASS, OLD_COPPER, STEEL},
    props::{
        characters::limbs::strut,
        kit::{
            Assembly,
            hardware::{hinge, lamp, piston, plate, rivet, winding_key},
        },
        rig::{Body, Drawing, Rig},
    },
    shape::{Shape, Solid},
};

pub fn rig() -> Rig {
    let fore = leg([vec3(0.04, 0.38, 0.12), vec3(0.17, 0.61, 0.35), vec3(0.33, 0.0, 0.52)], 0.0);
    let hind = leg([vec3(-0.1, 0.38, 0.12), vec3(-0.29, 0.61, 0.31), vec3(-0.48, 0.0, 0.44)], 180.0);
    let body = Body {
        name: "scuttler",
        pelvis: (vec3(0.0, 0.4, 0.0), abdomen()),
        spine: (vec3(0.08, 0.42, 0.0), thorax()),
        head: (vec3(0.27, 0.55, 0.0), head()),
        legs: vec![fore, hind],
        arms: [arm(), arm()],
    };
    Rig::new(body).with_eye([0.45, 0.55, 0.0])
}

/// One plate of a shell that lies along X, open below, and narrower towards the front.
fn lame(radius: f32, length: f32, taper: f32) -> Assembly {
    let profile = [(radius, 0.0), (radius * (0.7 + 0.33 * taper), 0.55 * length), (radius * taper, length)];
    let spike = Shape::lathe(&[(0.02, 0.0), (0.0, 0.075)], 4).along([1.0, -0.9, 0.0]).at([radius - 0.005, 0.04, 0.0]);
    let rivets = rivet(0.009).along_x().at([radius + 0.002, 0.025, 0.0]);
    plate(GREEN_PAINT, &profile, 110.0)
        .with(OLD_BRASS, spike.and(Shape::each([-80.0, -40.0, 40.0, 80.0], |turn| rivets.clone().yawed(turn))))
        .yawed(180.0)
        .along_x()
}

fn abdomen() -> Assembly {
    let belly = Shape::spun(&[(0.0, -0.5), (0.07, -0.44), (0.125, -0.3), (0.135, -0.12), (0.1, 0.06), (0.0, 0.1)], 10);
    let lames =
        [(-0.16, 0.178, 0.2, 0.7), (-0.28, 0.178, 0.15, 0.9), (-0.38, 0.15, 0.13, 1.05), (-0.47, 0.1, 0.12, 1.3)];

    let vents = lamp(EMBERS, 0.02).along([0.0, -0.6, 1.0]).at([-0.27, -0.068, 0.104]).row(2, [0.09, 0.0, 0.004]);
    Assembly::of(GUNMETAL, belly.along_x())
        .and(Assembly::each(lames, |(x, radius, length, taper)| lame(radius, length, taper).at([x, 0.0, 0.0])))
        .and(vents.paired())
        .scaled([0.92, 1.1, 1.15])
        .and(winding_key(0.16).yawed(40.0).pitched(90.0).at([-0.44, 0.0, 0.0]))
        .pitched(-17.0)
        .at([0.0, 0.42, 0.0])
        .with(OLD_COPPER, Shape::gear(0.13, 12, 0.035).at([-0.03, 0.31, 0.0]))
}

fn thorax() -> Assembly {
    let neck = Shape::spun(&[(0.07, 0.0), (0.09, 0.1), (0.06, 0.2), (0.035, 0.26)], 10);
    Assembly::of(GUNMETAL, neck.along_x()).and(lame(0.125, 0.19, 0.6)).pitched(32.0).at([0.07, 0.42, 0.0])
}

fn head() -> Assembly {
    let skull = Shape::hull(&[(-0.02, -0.04, 0.04, 0.06), (0.06, -0.05, 0.05, 0.095), (0.15, -0.01, 0.04, 0.04)], 0.7);
    let hood = [(0.17, 0.0), (0.07, 0.105), (-0.09, 0.13), (-0.03, 0.0), (-0.09, -0.13), (0.07, -0.105)];
    let hood = Assembly::of(GREEN_PAINT, Shape::slab(&hood, 0.03).scaled([0.9, 0.88, 1.0]).at([0.0, 0.0, -0.006]))
        .with(OLD_BRASS, Shape::slab(&hood, 0.016));
    let mandible = Shape::slab(&[(0.08, 0.03), (0.1, 0.07), (0.19, 0.065), (0.25, 0.012), (0.18, 0.038)], 0.014);
    let eyes = lamp(GLARE, 0.027)
        .along([1.0, 0.0, 0.5])
        .at([0.135, -0.002, 0.048])
        .and(lamp(GLARE, 0.014).along([0.6, 0.0, 1.0]).at([0.085, 0.005, 0.088]));
    Assembly::of(GUNMETAL, skull.along_x())
        .and(hood.along_z().pitched(-12.0).at([0.02, 0.058, 0.0]))
        .and(eyes.with(STEEL, mandible.along_z().pitched(-12.0).at([0.0, -0.02, 0.0])).paired())
        .scaled([1.15; 3])
        .at([0.27, 0.55, 0.0])
}

/// A stilt. A hind one is turned by `yaw`, so that its armour is outermost.
fn leg(joints: [Vec3; 3], yaw: f32) -> Drawing {
    let (thigh, shin) = (joints[0].distance(joints[1]), joints[1].distance(joints[2]));
    let guard = [
        (-0.36, -0.005, 0.025, 0.014),
        (-0.1, -0.02, 0.06, 0.04),
        (0.0, 0.02, 0.06, 0.032),
        (0.09, 0.045, 0.065, 0.01),
    ];
    let spike = Shape::lathe(&[(0.0, -shin), (0.02, 0.2 - shin), (0.014, 0.23 - shin), (0.016, -0.2)], 6);
    Drawing {
        joints,
        upper: strut(thigh, 0.028).and(piston([0.04, -0.04, 0.0], [0.03, 0.02 - thigh, 0.0], 0.016)).yawed(yaw),
        lower: strut(0.25, 0.026).with(GREEN_PAINT, Shape::hull(&guard, 0.8)).with(OLD_BRASS, spike).yawed(yaw),
        end: Assembly::default(),
    }
}

fn arm() -> Drawing {
    let blade = [
        (-0.05, 0.01),
        (0.0, 0.045),
        (0.13, 0.04),
        (0.25, -0.04),
        (0.32, -0.16),
        (0.33, -0.3),
        (0.27, -0.17),
        (0.23, -0.17),
        (0.2, -0.09),
        (0.16, -0.1),
        (0.12, -0.035),
        (0.0, -0.03),
    ];
    let sleeve = Shape::hull(&[(-0.21, -0.018, 0.018, 0.018), (-0.06, -0.03, 0.03, 0.028)], 0.7);
    Drawing {
        joints: [vec3(0.17, 0.46, 0.1), vec3(0.31, 0.38, 0.19), vec3(0.34, 0.65, 0.25)],
        upper: strut(0.18, 0.022),
        lower: strut(0.26, 0.021).with(GREEN_PAINT, sleeve),
        end: hinge(0.036, 0.04).with(STEEL, Shape::slab(&blade, 0.014)),
    }
}
