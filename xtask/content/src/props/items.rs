//! What a player picks up. Each has a lamp, by whose colour it is known in the dark: amber for ammunition, red for
//! flares, green for health and blue for armour.

use super::{
    kit::{
        Assembly,
        hardware::{band, belt, disc, lamp, plate, rivet, studs, valve},
    },
    shots::{cartridge, upright_rocket},
};
use crate::{
    finish::{
        AMBER_SIGNAL, BLUE_PAINT, BLUE_SIGNAL, Finish, GREEN_PAINT, GREEN_SIGNAL, GUNMETAL, IVORY_PAINT, OCHRE_PAINT,
        OLD_BRASS, OLD_COPPER, RED_PAINT, RED_SIGNAL, SOOT, STEEL,
    },
    prop::Prop,
    shape::{Shape, Solid},
};

pub fn shells() -> Prop {
    let rank = cartridge(RED_PAINT, 0.03, 0.17).pitched(180.0).at([0.04, 0.13, -0.12]).row(4, [0.0, 0.0, 0.08]);
    Prop::new("shells", case(GREEN_PAINT, AMBER_SIGNAL, [0.2, 0.17, 0.38]).at([0.0, -0.06, 0.0]).and(rank.around(2)))
}

pub fn rockets() -> Prop {
    let rank = upright_rocket().scaled([1.25; 3]).at([0.0, -0.23, -0.13]).row(3, [0.0, 0.0, 0.13]);
    Prop::new("rockets", case(OCHRE_PAINT, AMBER_SIGNAL, [0.21, 0.16, 0.46]).at([0.0, -0.19, 0.0]).and(rank))
}

pub fn flares() -> Prop {
    let flare = cartridge(IVORY_PAINT, 0.03, 0.34)
        .with(RED_PAINT, Shape::lathe(&[(0.0305, 0.22), (0.0305, 0.3)], 10))
        .with(RED_SIGNAL, Shape::lathe(&[(0.028, 0.326), (0.0, 0.37)], 4));
    let sheaf = flare.rolled(12.0).at([0.058, -0.18, -0.02]).around(5);
    let strap = Assembly::of(OLD_COPPER, belt(0.102, 0.05)).with(OLD_BRASS, studs(0.1, 6, 0.014));
    Prop::new("flares", sheaf.and(strap.at([0.0, -0.03, 0.0])))
}

/// A drum of oil, with a cross on either face.
pub fn health() -> Prop {
    let arm = disc(0.5, 4).yawed(45.0).scaled([0.3, 1.0, 0.1]).at([0.0, 0.088, 0.0]);
    let face = Assembly::of(GREEN_PAINT, disc(0.15, 16).at([0.0, 0.086, 0.0]))
        .with(GREEN_SIGNAL, arm.clone().and(arm.yawed(90.0).at([0.0, 0.001, 0.0])))
        .with(OLD_BRASS, Shape::torus(0.15, 0.012, 18).at([0.0, 0.085, 0.0]))
        .along_x();
    let handle = [[0.0, 0.17, -0.1], [0.0, 0.28, -0.09], [0.0, 0.28, 0.09], [0.0, 0.17, 0.1]];
    let can = Assembly::of(IVORY_PAINT, Shape::drum(0.2, -0.085, 0.085, 20).along_x())
        .with(OLD_BRASS, band(0.2, 0.04, 20).and(studs(0.211, 10, 0.011)).along_x())
        .with(OLD_COPPER, Shape::pipe(&handle, 0.013))
        .with(GUNMETAL, Shape::bevelled([0.19, 0.06, 0.24], 0.012).at([0.0, -0.19, 0.0]))
        .and(valve(0.05).at([0.0, 0.2, 0.0]).rolled(55.0));
    Prop::new("health", can.and(face.around(2)).at([0.0, -0.03, 0.0]))
}

/// An oiler, with a sight glass.
pub fn small_health() -> Prop {
    let foot = [(0.0, -0.15), (0.095, -0.15), (0.095, -0.115), (0.07, -0.1), (0.0, -0.1)];
    let top = [(0.0, -0.03), (0.078, -0.03), (0.06, 0.015), (0.022, 0.04), (0.022, 0.06), (0.0, 0.07)];
    let spout = Shape::pipe(&[[0.0, 0.05, 0.0], [0.0, 0.13, 0.0], [0.07, 0.18, 0.0]], 0.008);
    let bars = Shape::tube(&[[0.072, -0.11, 0.0].into(), [0.072, -0.025, 0.0].into()], 0.007, 4).around(6);
    let handle = Shape::torus(0.045, 0.008, 10).along_z().at([-0.11, -0.05, 0.0]);
    let pieces = Assembly::of(OLD_BRASS, Shape::spun(&foot, 12).and(spout).and(bars).and(handle))
        .with(IVORY_PAINT, Shape::spun(&top, 12))
        .with(GREEN_SIGNAL, Shape::lathe(&[(0.062, -0.1), (0.062, -0.03)], 6));
    Prop::new("small health", pieces)
}

/// A cuirass.
pub fn armour() -> Prop {
    let trunk = [(0.145, -0.16), (0.17, -0.07), (0.22, 0.05), (0.225, 0.13), (0.19, 0.21), (0.1, 0.26)];
    let piping = Shape::tube(&trunk.map(|(radius, y)| [radius, y, 0.0].into()), 0.011, 4).yawed(42.0).paired();
    let body = Assembly::of(BLUE_PAINT, Shape::spun(&trunk, 16))
        .with(OLD_BRASS, Shape::torus(0.1, 0.018, 12).at([0.0, 0.26, 0.0]).and(piping.around(2)))
        .with(OLD_BRASS, belt(0.168, 0.045).at([0.0, -0.15, 0.0]))
        .with(SOOT, disc(0.1, 12).at([0.0, 0.255, 0.0]))
        .and(plate(STEEL, &[(0.21, -0.27), (0.155, -0.16)], 65.0).around(2))
        .scaled([0.7, 1.0, 1.0]);
    let shoulder = plate(STEEL, &[(0.115, -0.04), (0.1, 0.03), (0.01, 0.08)], 130.0).yawed(-90.0).rolled(18.0);
    let boss = lamp(BLUE_SIGNAL, 0.045).along_x().at([0.162, 0.09, 0.0]);
    Prop::new("armour", body.and(shoulder.at([0.0, 0.17, 0.2]).paired()).and(boss.around(2)))
}

/// One scale of armour, like a small shield.
pub fn armour_shard() -> Prop {
    let outline = [(0.0, -0.16), (0.08, -0.07), (0.11, 0.1), (0.0, 0.14), (-0.11, 0.1), (-0.08, -0.07)];
    let rivets = rivet(0.01).along_x().at([0.021, 0.07, 0.06]).paired();
    let face = lamp(BLUE_SIGNAL, 0.026).along_x().at([0.024, 0.0, 0.0]).with(OLD_BRASS, rivets);
    let scale = Assembly::of(STEEL, Shape::slab(&outline, 0.024))
        .with(BLUE_PAINT, Shape::slab(&outline, 0.042).scaled([0.8, 0.8, 1.0]));
    Prop::new("armour shard", scale.yawed(90.0).and(face.around(2)))
}

/// An open ammunition box about the origin, with a lamp on either face.
fn case(paint: Finish, light: Finish, [depth, height, width]: [f32; 3]) -> Assembly {
    let strap = Shape::bevelled([depth + 0.014, height + 0.014, 0.04], 0.007).at([0.0, 0.0, width / 2.0 - 0.045]);
    let rivets = rivet(0.01).along_x().at([depth / 2.0 + 0.007, -0.045, width / 2.0 - 0.045]).row(2, [0.0, 0.09, 0.0]);
    let handle = Shape::torus(0.04, 0.007, 10).along_z().at([0.0, -0.01, width / 2.0 + 0.007]);
    let face = lamp(light, 0.04).along_x().at([depth / 2.0 + 0.003, 0.0, 0.0]).with(GUNMETAL, rivets.paired());
    Assembly::of(paint, Shape::bevelled([depth, height, width], 0.012))
        .with(OLD_BRASS, strap.and(handle).paired())
        .and(face.around(2))
}
