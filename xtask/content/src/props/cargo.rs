//! What lies about in a level to be pushed, blown up or picked up. Each fills the box that its class gives it.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{IVec2, Quat, Vec3, vec2, vec3};

use crate::{
    finish::{BRASS, BRUSHED_STEEL, DARK_OAK, Finish, HAZARD_STRIPES, IRON, OAK, RED_ENAMEL, RUBBLE},
    noise::hash,
    prop::{Clip, Prop, keys},
    shape::{Shape, Solid},
};

/// A metre cube of oak about the origin, braced, and shod with iron at its corners.
pub fn crate_() -> Prop {
    const PLANKS: i32 = 5;
    const BATTEN: f32 = 0.12;
    // Each timber is cut from another part of the picture.
    let mut count = 0;
    let mut timber = |size: Vec3| {
        count += 1;
        let start = vec2(hash(IVec2::splat(count), 300), hash(IVec2::splat(count), 301));
        Shape::bevelled(size, 0.008).mapped(|it| start + vec2(it.position.x + it.position.z, 2.0 * it.position.y))
    };
    // A plank runs right through, and so shows on every side.
    let (mut planks, lying) = (Shape::default(), Quat::from_rotation_x(FRAC_PI_2));
    for offset in (0..PLANKS).map(|plank| (plank - PLANKS / 2) as f32 * 0.156) {
        planks = planks.and(timber(vec3(0.9, 0.15, 0.9)).at(Vec3::Y * offset));
        planks = planks.and(timber(vec3(0.78, 0.15, 0.92)).at(Vec3::Y * offset).turned(lying));
    }

    let edge = 0.49 - BATTEN / 2.0;
    let batten = || {
        Shape::bevelled(vec3(0.8, BATTEN, BATTEN), 0.012)
            .mapped(|it| vec2(it.position.x, 2.0 * (it.position.y + it.position.z)))
    };
    let rails = [-edge, edge].map(|y| batten().at(vec3(0.0, y, edge)));
    let post = batten().turned(Quat::from_rotation_z(FRAC_PI_2)).at(vec3(edge, 0.0, edge));
    let braces = timber(vec3(1.12, 0.11, 0.95)).turned(Quat::from_rotation_z(FRAC_PI_4));
    let braces = braces.clone().and(braces.turned(Quat::from_rotation_y(FRAC_PI_2)));
    let frame = rails.into_iter().fold(post, Shape::and).around(4).and(braces);

    let at_corners = |shape: Shape| {
        let upper = shape.at(Vec3::splat(0.4)).around(4);
        upper.clone().and(upper.turned(lying * lying))
    };
    let stud = Shape::lathe(&[(0.022, 0.092), (0.0, 0.1)], 7);
    let ways = Vec3::AXES.map(|axis| stud.clone().turned(Quat::from_rotation_arc(Vec3::Y, axis)));
    let studs = ways.into_iter().fold(Shape::default(), Shape::and);
    let shoes = Shape::bevelled(Vec3::splat(0.188), 0.016);
    Prop::new("crate", [(OAK, planks), (DARK_OAK, frame), (IRON, at_corners(shoes)), (BRASS, at_corners(studs))])
}

/// A red drum that stands on the origin, with warning stripes between brass hoops.
pub fn barrel() -> Prop {
    const SIDES: usize = 24;
    const RADIUS: f32 = 14.0 / 32.0;
    const HEIGHT: f32 = 40.0 / 32.0;
    const WALL: f32 = RADIUS - 0.025;
    let turned = |profile: &[(f32, f32)]| Shape::lathe(profile, SIDES);
    let at_both_ends =
        |shape: Shape| shape.clone().and(shape.turned(Quat::from_rotation_x(TAU / 2.0))).at(Vec3::Y * HEIGHT / 2.0);
    let top = HEIGHT / 2.0;
    let drum = turned(&[(WALL, 0.14), (WALL, top - 0.05), (WALL - 0.04, top - 0.06), (0.0, top - 0.045)]);
    let rim = [(WALL, -0.09), (RADIUS, -0.075), (RADIUS, -0.012), (RADIUS - 0.012, 0.0), (WALL - 0.02, 0.0)];
    let rim = turned(&[&rim[..], &[(WALL - 0.035, -0.06)]].concat()).at(Vec3::Y * top);
    let hoop = turned(&[(WALL, 0.13), (RADIUS - 0.006, 0.14), (RADIUS, 0.16), (RADIUS - 0.006, 0.18), (WALL, 0.19)]);
    let stripes = turned(&[(WALL, -0.14), (WALL, 0.14)]).mapped(|it| vec2(10.0 * it.uv.x, it.position.y / 0.26));
    let bung = Shape::lathe(&[(0.075, -0.06), (0.075, -0.03), (0.05, -0.03), (0.05, 0.0), (0.0, 0.0)], 6);
    Prop::new(
        "barrel",
        [
            (RED_ENAMEL, at_both_ends(drum)),
            (IRON, at_both_ends(rim)),
            (BRASS, at_both_ends(hoop).and(bung.at(vec3(0.22, HEIGHT, 0.0)))),
            (HAZARD_STRIPES, stripes.at(Vec3::Y * top)),
        ],
    )
}

/// A shard of stone about the origin.
pub fn debris() -> Prop {
    const HALF: Vec3 = vec3(4.0 / 32.0, 2.0 / 32.0, 3.0 / 32.0);
    const FRACTURES: i32 = 22;
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let fracture = |index: i32| {
        let [turn, depth] = [310, 311].map(|seed| hash(IVec2::splat(index), seed));
        let y = 1.0 - (2 * index + 1) as f32 / FRACTURES as f32;
        let around = glam::Vec2::from_angle(index as f32 * GOLDEN_ANGLE + turn) * (1.0 - y * y).sqrt();
        (vec3(around.x, y, around.y), 0.8 + 0.45 * depth)
    };
    let shard = Shape::within(&Vec::from_iter((0..FRACTURES).map(fracture))).fitted(HALF);
    Prop::new("debris", [(RUBBLE, shard.mapped(|it| 5.0 * vec2(it.position.x + it.position.y, it.position.z)))])
}

/// A great key, upright and bobbing about the origin. The jewel in its bow glows, so that it is found in the dark.
pub fn key(body: Finish, glow: Finish) -> Prop {
    const BOW: Vec3 = vec3(0.0, 0.205, 0.0);
    let facing = |shape: Shape| shape.turned(Quat::from_rotation_z(FRAC_PI_2)).at(BOW);
    let ring = |radius: f32, thickness: f32| {
        let section = keys(8, |share| glam::Vec2::from_angle(share * TAU) * thickness);
        Shape::lathe(&Vec::from_iter(section.iter().map(|it| (radius + it.x, it.y))), 16)
    };
    let petals = ring(0.062, 0.016).at(Vec3::X * 0.092).around(4);
    let jewel = Shape::lathe(&[(0.0, -0.04), (0.03, -0.035), (0.052, 0.0), (0.03, 0.035), (0.0, 0.04)], 6);

    let collar =
        [(0.02, -0.04), (0.034, -0.03), (0.02, -0.015), (0.02, 0.0), (0.044, 0.02), (0.04, 0.04), (0.0, 0.055)];
    let shank = Shape::lathe(&[&[(0.0, -0.375), (0.026, -0.355), (0.02, -0.335)], &collar[..]].concat(), 10);
    let tooth = |y: f32, length: f32| Shape::bevelled(vec3(0.024, 0.036, length), 0.005).at(vec3(0.0, y, length / 2.0));
    let web = Shape::bevelled(vec3(0.02, 0.14, 0.07), 0.005).at(vec3(0.0, -0.25, 0.035));
    let bit = web.and(tooth(-0.305, 0.15)).and(tooth(-0.25, 0.11)).and(tooth(-0.195, 0.15));

    let pieces = [(body, facing(petals).and(shank)), (BRUSHED_STEEL, bit), (glow, facing(jewel))];
    let prop = Prop::new("key", pieces);
    let mut clip = Clip::new("loop", 2.5);
    clip.offsets.push((0, keys(16, |share| Vec3::Y * 0.04 * (share * TAU).sin())));
    prop.playing(clip)
}

/// One drop of a splash, a metre in radius. As geometry it is lit by the room, which a particle is not.
pub fn drop(liquid: Finish) -> Prop {
    Prop::new("drop", [(liquid, Shape::sphere(1.0, 8))])
}
