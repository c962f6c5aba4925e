//! Lanterns, on walls and on chains.

use glam::{Vec3, vec2, vec3};

use crate::{
    finish::{BRASS, FLAME_LIGHT, Finish, IRON},
    prop::Prop,
    shape::{Shape, Solid},
};

/// A six-sided lantern, `height` tall, that hangs from the origin. Its panes are few triangles, as each is a light.
pub fn lantern(light: Finish, height: f32) -> [(Finish, Shape); 2] {
    let panes = Shape::lathe(&[(0.0, -0.9), (0.15, -0.86), (0.24, -0.34), (0.13, -0.22)], 6)
        .mapped(|vertex| vec2(6.0 * vertex.uv.x, (vertex.position.y + 0.9) / 0.68));
    let cap = Shape::lathe(&[(0.0, -0.23), (0.17, -0.23), (0.05, -0.12), (0.05, -0.06), (0.0, 0.0)], 6);
    let finial = Shape::lathe(&[(0.0, -1.0), (0.06, -0.9), (0.0, -0.88)], 6);
    let ribs = Shape::rod(vec3(0.15, -0.87, 0.0), vec3(0.245, -0.33, 0.0), 0.016).around(6);
    let rims =
        Shape::hoop(0.22, 0.27, 0.04, 6).at(Vec3::Y * -0.34).and(Shape::hoop(0.13, 0.18, 0.04, 6).at(Vec3::Y * -0.86));
    [(light, panes), (IRON, cap.and(finial).and(ribs).and(rims))]
        .map(|(finish, shape)| (finish, shape.scaled(Vec3::splat(height))))
}

/// A lantern on a scrolled bracket. The origin is on the wall.
pub fn sconce() -> Prop {
    let hook = vec3(0.55, 0.3, 0.0);
    let curve = [(0.0, -0.15), (0.12, -0.08), (0.18, 0.1), (0.22, 0.3), (0.32, 0.42), (0.46, 0.43), (hook.x, hook.y)];
    let curve = curve.map(|(x, y)| vec3(x, y, 0.0));
    let arm = curve.windows(2).map(|ends| Shape::rod(ends[0], ends[1], 0.02)).fold(Shape::default(), Shape::and);
    let plate = Shape::sphere(1.0, 12).scaled(vec3(0.05, 0.26, 0.1)).at(Vec3::Y * -0.1);

    let lantern = lantern(FLAME_LIGHT, 0.62).map(|(finish, shape)| (finish, shape.at(hook)));
    Prop::new("sconce", lantern.into_iter().chain([(BRASS, arm.and(plate))]))
}

/// A large lantern on a rod. The origin is on the ceiling.
pub fn pendant(light: Finish) -> Prop {
    let hook = Vec3::Y * -2.4;
    let lantern = lantern(light, 1.0).map(|(finish, shape)| (finish, shape.at(hook)));
    let boss = Shape::lathe(&[(0.0, -0.16), (0.08, -0.12), (0.2, 0.0)], 12);
    Prop::new("pendant", lantern.into_iter().chain([(IRON, Shape::rod(hook, Vec3::ZERO, 0.018).and(boss))]))
}
