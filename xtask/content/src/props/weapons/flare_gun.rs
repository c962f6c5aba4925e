//! A flare gun: short, fat and ivory, with a bell for a mouth and two flares in a clip.

use super::{hammer, rear_sight, screws, weapon};
use crate::{
    finish::{GUNMETAL, IVORY_PAINT, OLD_BRASS, OLD_COPPER, RED_PAINT, RED_SIGNAL, SOOT, STEEL, WALNUT},
    prop::Prop,
    props::{
        kit::{
            Assembly,
            hardware::{band, hinge, lamp, studs},
        },
        shots::cartridge,
    },
    shape::{Shape, Solid},
};

const BORE: f32 = 0.098;
const MUZZLE: f32 = 0.29;
const SIDES: usize = 20;

pub fn flare_gun() -> Prop {
    let frame = [
        (-0.05, 0.046),
        (0.1, 0.05),
        (0.125, 0.04),
        (0.14, 0.07),
        (0.03, 0.08),
        (0.02, 0.115),
        (-0.005, 0.108),
        (-0.03, 0.075),
    ];
    let cheek = [(-0.036, 0.054), (0.06, 0.055), (0.02, 0.105), (-0.002, 0.1), (-0.022, 0.074)];
    let spare = cartridge(RED_PAINT, 0.013, 0.1)
        .with(RED_SIGNAL, Shape::lathe(&[(0.009, 0.1), (0.0, 0.11)], 3))
        .with(GUNMETAL, band(0.013, 0.01, 10).at([0.0, 0.06, 0.0]))
        .along_x()
        .at([0.07, BORE, 0.0]);
    let clip = spare.clone().at([0.0, 0.008, -0.048]).and(spare.at([0.0, -0.021, -0.044]));
    let blade = Shape::slab(&[(0.2, 0.125), (0.235, 0.125), (0.232, 0.152), (0.222, 0.152)], 0.005);
    let works = barrel()
        .along_x()
        .at([0.0, BORE, 0.0])
        .with(GUNMETAL, Shape::slab(&frame, 0.034).and(rear_sight().at([0.045, BORE + 0.037, 0.0])).and(blade))
        .with(RED_PAINT, Shape::slab(&cheek, 0.04))
        .with(OLD_BRASS, screws(&[(-0.02, 0.062), (0.002, 0.09), (0.03, 0.062)], 0.04))
        .with(STEEL, hammer().at([-0.02, 0.085, 0.0]))
        .and(hinge(0.012, 0.04).at([0.122, 0.052, 0.0]))
        .and(lamp(RED_SIGNAL, 0.008).at([0.1, 0.036, 0.0]).rolled(-15.0).at([0.0, BORE, 0.0]))
        .and(clip);
    weapon("flare gun", works, WALNUT, [MUZZLE, BORE, 0.0])
}

/// Upright, about its bore.
fn barrel() -> Assembly {
    let breech = [(0.0, 0.012), (0.024, 0.014), (0.038, 0.028), (0.038, 0.058), (0.033, 0.06)];
    let bell = [
        (0.031, 0.195),
        (0.035, 0.197),
        (0.035, 0.21),
        (0.032, 0.213),
        (0.035, 0.245),
        (0.046, 0.275),
        (0.054, 0.283),
        (0.052, MUZZLE),
        (0.042, 0.284),
    ];
    Assembly::of(OLD_BRASS, Shape::spun(&breech, SIDES))
        .with(IVORY_PAINT, Shape::lathe(&[(0.0345, 0.055), (0.032, 0.2)], SIDES))
        .with(RED_PAINT, band(0.0315, 0.009, SIDES).at([0.0, 0.15, 0.0]).row(2, [0.0, 0.02, 0.0]))
        .with(OLD_COPPER, Shape::spun(&bell, SIDES))
        .with(STEEL, studs(0.038, 12, 0.0034).at([0.0, 0.044, 0.0]))
        .with(SOOT, Shape::lathe(&[(0.0422, 0.284), (0.026, 0.245), (0.0, 0.24)], SIDES))
}
