//! A coach gun with two flared barrels, two hammers, and spare shells at its side.

use super::{hammer, screws, weapon};
use crate::{
    finish::{AMBER_SIGNAL, DIAL_LIGHT, GREEN_PAINT, GUNMETAL, OLD_BRASS, RED_PAINT, SOOT, STEEL, WALNUT},
    prop::Prop,
    props::{
        kit::{
            Assembly,
            hardware::{band, gauge, lamp, nut, rivet},
        },
        shots::cartridge,
    },
    shape::{Shape, Solid},
};

const BORE: f32 = 0.098;
const MUZZLE: f32 = 0.6;

pub fn shotgun() -> Prop {
    let fore_end = [(0.15, 0.048, 0.036), (0.2, 0.058, 0.042), (0.34, 0.05, 0.039), (0.39, 0.03, 0.03)];
    let fore_end = Shape::hull(&fore_end.map(|(x, below, side)| (x, 0.004, below, side)), 0.7).along_x();
    let rib = Shape::bevelled([0.46, 0.005, 0.012], 0.0015).at([0.35, BORE + 0.024, 0.0]);
    let posts = Shape::block([0.012, 0.016, 0.008]).at([0.15, BORE + 0.015, 0.0]).row(9, [0.05, 0.0, 0.0]);
    let shells = cartridge(RED_PAINT, 0.0095, 0.06).pitched(180.0).at([0.17, 0.11, -0.052]).row(4, [0.024, 0.0, 0.0]);
    let works = barrel()
        .along_x()
        .at([0.0, BORE, 0.02])
        .paired()
        .and(receiver())
        .with(WALNUT, fore_end.at([0.0, BORE, 0.0]))
        .with(OLD_BRASS, rib)
        .with(GUNMETAL, posts.and(Shape::bevelled([0.108, 0.02, 0.028], 0.004).at([0.206, 0.075, -0.051])))
        .with(AMBER_SIGNAL, Shape::lathe(&[(0.004, 0.0), (0.0, 0.009)], 4).at([0.57, BORE + 0.026, 0.0]))
        .and(shells);
    weapon("shotgun", works, WALNUT, [MUZZLE, BORE, 0.0])
}

/// Upright, about its bore.
fn barrel() -> Assembly {
    let tube = [(0.0, 0.085), (0.022, 0.085), (0.022, 0.15), (0.0185, 0.16), (0.017, 0.53)];
    let bell = [(0.017, 0.52), (0.02, 0.525), (0.02, 0.56), (0.026, 0.59), (0.026, MUZZLE), (0.02, MUZZLE)];
    let fence = [(0.0, 0.055), (0.012, 0.058), (0.021, 0.07), (0.024, 0.088), (0.0, 0.088)];
    Assembly::of(GUNMETAL, Shape::spun(&tube, 16))
        .with(
            OLD_BRASS,
            Shape::spun(&bell, 14).and(band(0.018, 0.012, 14).at([0.0, 0.29, 0.0]).row(2, [0.0, 0.08, 0.0])),
        )
        .with(STEEL, Shape::spun(&fence, 14))
        .with(SOOT, Shape::lathe(&[(0.0202, MUZZLE), (0.0, MUZZLE - 0.04)], 14))
}

fn receiver() -> Assembly {
    let body = [
        (-0.055, 0.046),
        (0.14, 0.05),
        (0.155, 0.065),
        (0.15, 0.09),
        (0.085, 0.09),
        (0.08, 0.112),
        (0.02, 0.106),
        (-0.03, 0.085),
        (-0.06, 0.06),
    ];
    let lock =
        [(-0.03, 0.056), (0.128, 0.058), (0.135, 0.076), (0.07, 0.08), (0.06, 0.098), (0.02, 0.096), (-0.022, 0.077)];
    let lever = [(0.06, 0.008), (0.0, 0.004), (-0.02, 0.016), (-0.03, 0.008), (-0.005, -0.005), (0.06, -0.008)];
    Assembly::of(GUNMETAL, Shape::slab(&body, 0.054))
        .with(OLD_BRASS, Shape::slab(&body, 0.06).at([0.0, -0.05, 0.0]).scaled([0.96, 0.9, 1.0]).at([0.003, 0.05, 0.0]))
        .with(GREEN_PAINT, Shape::slab(&lock, 0.064))
        .with(OLD_BRASS, screws(&[(-0.014, 0.065), (0.12, 0.067), (0.09, 0.067)], 0.064))
        .with(STEEL, hammer().at([0.026, 0.094, 0.034]).and(nut(0.008).along_z().at([0.026, 0.092, 0.038])).paired())
        .with(OLD_BRASS, Shape::slab(&lever, 0.006).along_z().pitched(9.0).at([0.012, 0.11, 0.0]))
        .with(STEEL, rivet(0.007).at([0.062, 0.121, 0.0]))
        .and(gauge(DIAL_LIGHT, 0.017).pitched(42.0).at([-0.04, 0.085, 0.0]))
        .and(lamp(AMBER_SIGNAL, 0.007).along_z().at([0.06, 0.07, 0.033]).paired())
}
