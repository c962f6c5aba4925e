//! A rocket launcher: a riveted copper tube, fed from a revolving magazine and driven by steam.

use super::{screws, weapon};
use crate::{
    finish::{DIAL_LIGHT, EMBERS, GUNMETAL, OCHRE_PAINT, OLD_BRASS, OLD_COPPER, RED_PAINT, SOOT, STEEL, WALNUT},
    prop::Prop,
    props::kit::{
        Assembly,
        hardware::{band, gauge, lamp, plate, stud_circle, studs, valve},
    },
    shape::{Shape, Solid},
};

const BORE: f32 = 0.12;
const MUZZLE: f32 = 0.58;
const SIDES: usize = 18;

pub fn launcher() -> Prop {
    let cradle = [(-0.06, 0.05), (0.1, 0.05), (0.11, 0.09), (-0.07, 0.09)];
    let steam = [[-0.05, 0.1, -0.05], [-0.02, 0.075, -0.085], [0.26, 0.07, -0.085], [0.31, 0.1, -0.04]];
    let sight = Shape::torus(0.02, 0.0022, 14)
        .and(Shape::tube(&[[0.007, 0.0, 0.0].into(), [0.02, 0.0, 0.0].into()], 0.001, 4).around(4));
    let post = Shape::rod([0.0, -0.05, 0.0], [0.0, -0.02, 0.0], 0.003);
    let works = tube()
        .and(magazine())
        .along_x()
        .at([0.0, BORE, 0.0])
        .with(GUNMETAL, Shape::slab(&cradle, 0.04))
        .with(
            OLD_BRASS,
            screws(&[(-0.045, 0.058), (0.02, 0.058), (0.085, 0.058)], 0.04).and(Shape::pipe(&steam, 0.006)),
        )
        .with(OLD_BRASS, sight.along_x().and(post).at([0.0, 0.095, 0.0]).rolled(-25.0).at([0.5, BORE, 0.0]))
        .and(gauge(DIAL_LIGHT, 0.024).pitched(62.0).at([0.01, 0.068, 0.0]).rolled(-42.0).at([0.0, BORE, 0.0]))
        .and(valve(0.024).at([0.055, 0.052, 0.0]).rolled(-90.0).at([0.0, BORE, 0.0]));
    weapon("launcher", works, WALNUT, [MUZZLE, BORE, 0.0])
}

/// Upright, about its bore.
fn tube() -> Assembly {
    let breech = [(0.0, -0.1), (0.036, -0.1), (0.054, -0.075), (0.056, -0.06), (0.056, 0.11), (0.0, 0.11)];
    let mouth = [(0.044, 0.49), (0.05, 0.495), (0.05, 0.53), (0.064, 0.565), (0.064, MUZZLE), (0.05, MUZZLE)];
    let shield = plate(OCHRE_PAINT, &[(0.058, 0.3), (0.056, 0.46)], 85.0).yawed(180.0);
    let slots = Shape::each(-1..=1, |n| {
        Shape::block([0.003, 0.028, 0.01]).at([-0.0565, 0.325, 0.0]).row(3, [0.0, 0.045, 0.0]).yawed(42.5 * n as f32)
    });
    Assembly::of(GUNMETAL, Shape::spun(&breech, SIDES))
        .with(OLD_COPPER, Shape::lathe(&[(0.045, 0.24), (0.045, 0.5)], SIDES))
        .with(OLD_BRASS, Shape::spun(&mouth, SIDES))
        .with(OLD_BRASS, band(0.056, 0.016, SIDES).at([0.0, -0.05, 0.0]).row(2, [0.0, 0.145, 0.0]))
        .with(STEEL, studs(0.061, 12, 0.0036).at([0.0, -0.05, 0.0]).row(2, [0.0, 0.145, 0.0]))
        .and(lamp(EMBERS, 0.012).with(OLD_BRASS, stud_circle(0.026, 8, 0.004)).pitched(180.0).at([0.0, -0.101, 0.0]))
        .and(shield)
        .with(SOOT, slots.and(Shape::lathe(&[(0.0502, MUZZLE), (0.036, 0.52), (0.0, 0.52)], SIDES)))
}

fn magazine() -> Assembly {
    let chamber = Assembly::of(STEEL, Shape::lathe(&[(0.022, 0.115), (0.022, 0.19)], 10))
        .with(RED_PAINT, Shape::lathe(&[(0.022, 0.19), (0.024, 0.2), (0.02, 0.23), (0.008, 0.255)], 10));
    chamber
        .at([0.047, 0.0, 0.0])
        .around(6)
        .with(OLD_BRASS, Shape::gear(0.078, 18, 0.012).at([0.0, 0.118, 0.0]))
        .with(GUNMETAL, Shape::spun(&[(0.03, 0.12), (0.03, 0.24), (0.06, 0.25), (0.06, 0.27), (0.044, 0.285)], SIDES))
}
