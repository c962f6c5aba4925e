//! The things of light that a player works on: sconces, lamps, mirrors, and the crystals that beams are led to.

use glam::Vec3;

use super::kit::{
    Assembly,
    hardware::{band, disc, nut, rivet, stud_circle, studs},
};
use crate::{
    finish::{
        BLUE_SIGNAL, BULB_GLOW, CLEAR_GLASS, CRYSTAL, FLAME_GLOW, Finish, GREEN_PAINT, GUNMETAL, IRON, OLD_BRASS,
        OLD_COPPER, SILVERING, SOOT,
    },
    prop::Prop,
    shape::{Shape, Solid},
};

/// How far from their origins the classes put a sconce's wall, a lamp's ceiling and a stand's floor.
const WALL: f32 = -12.0 / 32.0;
const CEILING: f32 = 16.0 / 32.0;
const FLOOR: f32 = -44.0 / 32.0;
const MIRROR_RADIUS: f32 = 14.0 / 32.0;

/// Its blue pilot light shows where it is in the dark.
pub fn cold_sconce() -> Prop {
    let pilot = Shape::lathe(&[(0.0, -0.135), (0.022, -0.105), (0.0, -0.04)], 4);
    Prop::new("sconce", sconce().with(BLUE_SIGNAL, pilot))
}

pub fn lit_sconce() -> Prop {
    let flame = Shape::lathe(&[(0.0, -0.135), (0.034, -0.08), (0.024, -0.01), (0.0, 0.08)], 5);
    Prop::new("sconce", sconce().with(FLAME_GLOW, flame))
}

/// An oil lamp in a crown of thin prongs, on a scrolled arm. They are matte, as polish so near a light would sparkle.
fn sconce() -> Assembly {
    let half = [(0.0, -0.62), (0.05, -0.52), (0.1, -0.46), (0.1, 0.04), (0.075, 0.14), (0.0, 0.25)];
    let outline = Vec::from_iter(half.into_iter().chain(half[1..5].iter().rev().map(|&(x, y)| (-x, y))));
    let back = Assembly::of(OLD_BRASS, Shape::slab(&outline, 0.03))
        .with(GUNMETAL, Shape::slab(&outline, 0.05).scaled([0.76, 0.9, 1.0]).at([0.0, -0.019, 0.0]))
        .yawed(90.0)
        .at([WALL + 0.01, 0.0, 0.0]);
    let rays = Shape::lathe(&[(0.014, 0.03), (0.0, 0.15)], 4).scaled([1.0, 1.0, 0.6]).along_z().around(12);
    let sun = rays.and(Shape::spun(&[(0.055, 0.0), (0.04, 0.018), (0.0, 0.026)], 12));
    let arm = [[WALL, -0.44, 0.0], [-0.26, -0.42, 0.0], [-0.17, -0.54, 0.0], [0.0, -0.5, 0.0], [0.0, -0.33, 0.0]];
    let scroll = [
        [WALL, -0.22, 0.0],
        [-0.2, -0.2, 0.0],
        [-0.1, -0.33, 0.0],
        [-0.17, -0.45, 0.0],
        [-0.26, -0.35, 0.0],
        [-0.19, -0.31, 0.0],
    ];
    let font = [
        (0.0, -0.38),
        (0.03, -0.35),
        (0.02, -0.32),
        (0.06, -0.28),
        (0.078, -0.23),
        (0.06, -0.19),
        (0.026, -0.17),
        (0.032, -0.13),
        (0.0, -0.13),
    ];
    let prong = Shape::pipe(&[[0.06, -0.25, 0.0], [0.17, -0.2, 0.0], [0.125, -0.07, 0.0], [0.185, 0.0, 0.0]], 0.007);
    back.with(OLD_BRASS, sun.along_x().at([WALL + 0.04, 0.0, 0.0]))
        .with(OLD_BRASS, rivet(0.035).along_x().at([WALL + 0.035, -0.22, 0.0]).row(2, [0.0, -0.215, 0.0]))
        .with(OLD_BRASS, Shape::pipe(&arm, 0.016).and(Shape::pipe(&scroll, 0.009)))
        .with(OLD_COPPER, Shape::spun(&font, 12))
        .with(IRON, prong.around(6).and(Shape::torus(0.146, 0.008, 16).at([0.0, -0.14, 0.0])))
}

pub fn lamp() -> Prop {
    let bulb = Shape::lathe(&[(0.0, -0.085), (0.06, -0.045), (0.062, 0.02), (0.03, 0.11)], 6);
    Prop::new("lamp", cage().with(BULB_GLOW, bulb).and(stem()))
}

/// Knocked askew, with only the teeth of its bulb left.
pub fn broken_lamp() -> Prop {
    let tooth = |(turn, length): (f32, f32)| {
        Shape::lathe(&[(0.0, -length), (0.02, 0.0)], 3)
            .scaled([0.2, 1.0, 1.0])
            .pitched(20.0)
            .at([0.03, 0.11, 0.0])
            .yawed(turn)
    };
    let teeth = Shape::each([(0.0, 0.09), (70.0, 0.04), (150.0, 0.11), (215.0, 0.05), (290.0, 0.07)], tooth);
    let filament = Shape::pipe(&[[0.0, 0.11, 0.0], [0.005, 0.04, 0.0], [0.03, 0.02, 0.01]], 0.003);
    let swivel = Vec3::Y * 0.26;
    let head = cage().with(CLEAR_GLASS, teeth).with(SOOT, filament).at(-swivel).pitched(16.0).at(swivel);
    Prop::new("lamp", head.and(stem()))
}

fn cage() -> Assembly {
    let wire = Shape::pipe(&[[0.1, 0.16, 0.0], [0.16, 0.04, 0.0], [0.14, -0.16, 0.0], [0.0, -0.19, 0.0]], 0.005);
    let shade = [(0.0, 0.16), (0.07, 0.155), (0.21, 0.12), (0.215, 0.132), (0.12, 0.182), (0.05, 0.2)];
    let socket = [(0.055, 0.19), (0.05, 0.24), (0.0, 0.28)];
    Assembly::of(GREEN_PAINT, Shape::spun(&shade, 16))
        .with(OLD_BRASS, Shape::spun(&socket, 10).and(Shape::rod([0.0, 0.1, 0.0], [0.0, 0.16, 0.0], 0.034)))
        .with(IRON, wire.around(6).and(Shape::torus(0.152, 0.005, 14).at([0.0, -0.04, 0.0])))
}

fn stem() -> Assembly {
    let boss = [(0.014, 0.25), (0.014, CEILING - 0.06), (0.06, CEILING - 0.03), (0.07, CEILING), (0.0, CEILING)];
    Assembly::of(GUNMETAL, Shape::spun(&boss, 10))
}

/// The glass faces both ways along X.
pub fn mirror() -> Prop {
    let (glass, fork) = (MIRROR_RADIUS, MIRROR_RADIUS + 0.09);
    let frame = [(-0.01, -0.006), (0.0, -0.022), (0.04, -0.022), (0.04, 0.022), (0.0, 0.022), (-0.01, 0.006)];
    let face = Assembly::of(SILVERING, disc(glass, 28).at([0.0, 0.004, 0.0]))
        .with(GUNMETAL, stud_circle(glass + 0.019, 12, 0.011).at([0.0, 0.022, 0.0]))
        .along_x();
    let yoke = Shape::shell(&[(fork + 0.015, -0.03), (fork + 0.015, 0.03)], 95.0, 0.03).along_x();
    let pin = Shape::rod([0.0, 0.0, glass], [0.0, 0.0, fork + 0.03], 0.034).and(nut(0.034).along_z().at([
        0.0,
        0.0,
        fork + 0.03,
    ]));
    let handle = Shape::spun(&[(0.012, 0.0), (0.012, 0.2), (0.026, 0.25), (0.0, 0.29)], 8).along_z();
    let pieces = face
        .around(2)
        .with(OLD_BRASS, Shape::spun(&frame.map(|(out, y)| (glass + out, y)), 28).along_x())
        .with(GUNMETAL, yoke)
        .with(OLD_BRASS, pin.paired().and(Shape::gear(0.17, 16, 0.035).at([0.0, -0.66, 0.0])))
        .with(OLD_COPPER, handle.at([0.0, -0.6, 0.0]).paired())
        .and(stand(-fork));
    Prop::new("mirror", pieces)
}

/// A crystal in brass claws, whose heart glows, and is `heart` in radius.
pub fn receiver(light: Finish, heart: f32) -> Prop {
    let crystal = Shape::lathe(&[(0.0, -0.36), (0.22, -0.13), (0.25, 0.12), (0.0, 0.4)], 6);
    let core = Shape::lathe(&[(0.0, -1.5 * heart), (heart, 0.0), (0.0, 1.7 * heart)], 6);
    let claw = [[0.03, -0.5, 0.0], [0.2, -0.46, 0.0], [0.34, -0.22, 0.0], [0.22, -0.1, 0.0]];
    let pieces = Assembly::of(CRYSTAL, crystal)
        .with(light, core)
        .with(OLD_BRASS, Shape::pipe(&claw, 0.018).around(6))
        .with(OLD_BRASS, Shape::spun(&[(0.04, -0.52), (0.11, -0.4), (0.12, -0.3), (0.0, -0.33)], 12))
        .with(OLD_COPPER, Shape::torus(0.075, 0.016, 10).at([0.0, -0.58, 0.0]).row(3, [0.0, -0.04, 0.0]))
        .and(stand(-0.5));
    Prop::new("receiver", pieces)
}

/// A cast pedestal from the floor up to `top`.
fn stand(top: f32) -> Assembly {
    let base = [
        (0.32, 0.0),
        (0.32, 0.05),
        (0.25, 0.07),
        (0.12, 0.16),
        (0.075, 0.3),
        (0.06, 0.6),
        (0.1, 0.68),
        (0.05, 0.72),
        (0.045, top - FLOOR),
    ];
    let buttress = Shape::slab(&[(0.05, 0.1), (0.29, 0.04), (0.2, 0.2), (0.1, 0.3), (0.06, 0.5)], 0.025);
    Assembly::of(GUNMETAL, Shape::spun(&base, 14))
        .with(OLD_BRASS, buttress.around(3).and(band(0.064, 0.04, 14).at([0.0, 0.54, 0.0])))
        .with(OLD_BRASS, studs(0.32, 14, 0.014).at([0.0, 0.022, 0.0]))
        .at([0.0, FLOOR, 0.0])
}
