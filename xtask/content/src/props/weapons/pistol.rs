//! An arc pistol: a cell, a coil round a glowing core, and a finned nozzle.

use super::{rear_sight, screws, weapon};
use crate::{
    finish::{BLUE_SIGNAL, DIAL_LIGHT, GUNMETAL, IVORY_PAINT, OLD_BRASS, OLD_COPPER, RED_PAINT, SOOT, STEEL},
    prop::Prop,
    props::kit::{
        Assembly,
        hardware::{band, coil, gauge, nut, studs},
    },
    shape::{Shape, Solid},
};

const BORE: f32 = 0.092;
const MUZZLE: f32 = 0.3;
const SIDES: usize = 20;

pub fn pistol() -> Prop {
    let frame = [
        (-0.045, 0.05),
        (0.1, 0.05),
        (0.115, 0.04),
        (0.19, 0.046),
        (0.205, 0.07),
        (0.19, 0.07),
        (0.18, 0.058),
        (0.09, 0.062),
        (0.08, 0.08),
        (-0.03, 0.08),
    ];
    let feed = [[-0.01, 0.075, -0.026], [0.03, 0.064, -0.042], [0.12, 0.06, -0.03], [0.19, 0.08, -0.018]];
    let blade = Shape::slab(&[(0.255, 0.1), (0.29, 0.1), (0.286, 0.138), (0.277, 0.138)], 0.004);
    let works = barrel()
        .along_x()
        .at([0.0, BORE, 0.0])
        .with(GUNMETAL, Shape::slab(&frame, 0.028).and(rear_sight().at([0.066, BORE + 0.033, 0.0])))
        .with(OLD_BRASS, screws(&[(-0.025, 0.057), (0.085, 0.056), (0.12, 0.05), (0.175, 0.052)], 0.028).and(blade))
        .with(OLD_COPPER, Shape::pipe(&feed, 0.0038))
        .and(gauge(DIAL_LIGHT, 0.021).pitched(68.0).at([-0.056, BORE + 0.006, 0.0]))
        .with(OLD_BRASS, Shape::gear(0.015, 10, 0.007).rolled(-90.0).at([0.02, BORE + 0.004, -0.036]))
        .with(STEEL, nut(0.006).rolled(-90.0).at([0.02, BORE + 0.004, -0.039]));
    weapon("pistol", works, IVORY_PAINT, [MUZZLE, BORE, 0.0])
}

/// Upright, about its bore.
fn barrel() -> Assembly {
    let cell = [(0.0, -0.048), (0.022, -0.046), (0.03, -0.025), (0.034, 0.005), (0.034, 0.035), (0.031, 0.06)];
    let collar = [(0.03, 0.055), (0.035, 0.056), (0.035, 0.076), (0.022, 0.084), (0.0, 0.084)];
    let nozzle = [
        (0.0, 0.178),
        (0.028, 0.182),
        (0.028, 0.195),
        (0.012, 0.2),
        (0.01, 0.27),
        (0.018, 0.288),
        (0.018, MUZZLE),
        (0.011, MUZZLE),
    ];
    let fin = |n: u8| {
        let radius = 0.027 - 0.003 * f32::from(n);
        Shape::lathe(&[(0.009, -0.003), (radius, -0.001), (radius, 0.001), (0.009, 0.003)], 14).at([
            0.0,
            0.212 + 0.015 * f32::from(n),
            0.0,
        ])
    };
    let tie = Shape::tube(&[[0.026, 0.08, 0.0].into(), [0.023, 0.185, 0.0].into()], 0.0022, 6);
    Assembly::of(RED_PAINT, Shape::spun(&cell, SIDES))
        .with(OLD_BRASS, Shape::spun(&collar, SIDES).and(Shape::spun(&nozzle, 14)))
        .with(OLD_BRASS, band(0.0305, 0.009, SIDES).at([0.0, -0.02, 0.0]))
        .with(STEEL, studs(0.035, 12, 0.003).at([0.0, 0.066, 0.0]).and(tie.around(3)))
        .with(BLUE_SIGNAL, Shape::lathe(&[(0.012, 0.084), (0.012, 0.18)], 5))
        .with(OLD_COPPER, coil(0.017, 0.096, 7, 0.0028).at([0.0, 0.084, 0.0]))
        .with(GUNMETAL, Shape::each(0..4, fin))
        .with(SOOT, Shape::lathe(&[(0.0112, MUZZLE), (0.0, MUZZLE - 0.012)], 14))
}
