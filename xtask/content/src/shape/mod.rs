//! Triangles, mostly turned on a lathe. Lengths are metres, and Y is up.

mod loft;
mod polygon;
mod solid;

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

pub use self::solid::Solid;

/// A profile's corner is rounded off in shading if it bends by less than about 50 degrees.
const CREASE_COSINE: f32 = 0.65;
/// With this many sides or fewer, a turned shape is meant to look faceted.
const MOST_FACETS: usize = 6;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

/// Triangles, counter-clockwise from outside.
#[derive(Clone, Default)]
pub struct Shape(pub Vec<[Vertex; 3]>);

impl Shape {
    /// Turns a profile of (radius, height) about Y. The outside is on the right as the profile is followed.
    pub fn lathe(profile: &[(f32, f32)], sides: usize) -> Self {
        let points: Vec<_> = profile.iter().map(|&point| Vec2::from(point)).collect();
        let normals: Vec<_> = points.windows(2).map(|ends| (ends[0] - ends[1]).perp().normalize()).collect();
        let mut shape = Self::default();
        for (band, &normal) in normals.iter().enumerate() {
            let corner = |end: usize, side: usize, facet: usize| {
                let point = points[band + end];
                let neighbour = if end == 0 { band.checked_sub(1) } else { Some(band + 1) };
                let neighbour = neighbour.and_then(|band| normals.get(band));
                let normal = match neighbour.filter(|it| sides > MOST_FACETS && it.dot(normal) > CREASE_COSINE) {
                    Some(neighbour) => (normal + neighbour).normalize(),
                    None if point.x == 0.0 && normal.y.abs() > 0.9 => vec2(0.0, normal.y.signum()),
                    None => normal,
                };
                let turn = |side: f32| Quat::from_rotation_y(side % sides as f32 / sides as f32 * TAU);
                let facing = if sides > MOST_FACETS { side as f32 } else { facet as f32 + 0.5 };
                let (position, normal) = (turn(side as f32) * point.extend(0.0), turn(facing) * normal.extend(0.0));
                Vertex { position, normal, uv: vec2(side as f32 / sides as f32, (point.x - point.y) / 2.0) }
            };
            for side in 0..sides {
                let corners = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
                shape.fan(&corners.map(|(end, edge)| corner(end, edge, side)));
            }
        }
        shape
    }

    pub fn sphere(radius: f32, sides: usize) -> Self {
        let bands = sides / 2;
        let point = |band: usize| {
            let (sin, cos) = (band as f32 / bands as f32 * PI).sin_cos();
            (if band == bands { 0.0 } else { radius * sin }, -radius * cos)
        };
        Self::lathe(&(0..=bands).map(point).collect::<Vec<_>>(), sides)
    }

    /// A flat hoop about Y, between two radii.
    pub fn hoop(inner: f32, outer: f32, height: f32, sides: usize) -> Self {
        let half = height / 2.0;
        Self::lathe(&[(inner, -half), (outer, -half), (outer, half), (inner, half), (inner, -half)], sides)
    }

    pub fn rod(from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32) -> Self {
        let (from, to) = (from.into(), to.into());
        let length = from.distance(to);
        let upright = Self::lathe(&[(0.0, 0.0), (radius, 0.0), (radius, length), (0.0, length)], 8);
        upright.turned(Quat::from_rotation_arc(Vec3::Y, (to - from) / length)).at(from)
    }

    /// A box about the origin.
    pub fn block(size: impl Into<Vec3>) -> Self {
        let corner = 0.5_f32.sqrt();
        let diamond = Self::lathe(&[(0.0, -0.5), (corner, -0.5), (corner, 0.5), (0.0, 0.5)], 4);
        diamond.turned(Quat::from_rotation_y(PI / 4.0)).scaled(size)
    }

    /// A box about the origin, with its edges taken off. They shade as if rounded, so it has only 24 vertices.
    pub fn bevelled(size: impl Into<Vec3>, bevel: f32) -> Self {
        let inner = size.into() / 2.0 - bevel;
        let vertex = |corner: Vec3, axis: Vec3| {
            let normal = corner * axis;
            Vertex { position: corner * inner + normal * bevel, normal, uv: Vec2::ZERO }
        };
        let mut shape = Self::default();
        for [a, b, c] in [[Vec3::X, Vec3::Y, Vec3::Z], [Vec3::Y, Vec3::Z, Vec3::X], [Vec3::Z, Vec3::X, Vec3::Y]] {
            let around = [b + c, c - b, -b - c, b - c];
            for end in [a, -a] {
                shape.facet(around.map(|side| vertex(end + side, a)).into());
            }
            for side in around {
                shape.facet([(a, b), (a, c), (-a, c), (-a, b)].map(|(end, axis)| vertex(end + side, axis)).into());
            }
        }
        for corner in (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))) {
            shape.facet(Vec3::AXES.map(|axis| vertex(corner, axis)).into());
        }
        shape
    }

    /// The solid behind some planes, each a unit normal and a distance of about 1 from the origin.
    pub fn within(planes: &[(Vec3, f32)]) -> Self {
        let mut shape = Self::default();
        for &(normal, distance) in planes {
            let (u, v) = normal.any_orthonormal_pair();
            let mut outline = Vec::from([u, v, -u, -v].map(|way| normal * distance + way * 8.0));
            for &(other, limit) in planes.iter().filter(|(other, _)| *other != normal) {
                let edges = outline.iter().zip(outline.iter().cycle().skip(1));
                let kept = edges.flat_map(|(&from, &to)| {
                    let [a, b] = [from, to].map(|point| other.dot(point) - limit);
                    [(a <= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
                });
                outline = kept.flatten().collect();
            }
            shape.facet(outline.into_iter().map(|position| Vertex { position, normal, uv: Vec2::ZERO }).collect());
        }
        shape
    }

    /// A convex polygon of (x, z) points, facing up.
    pub fn polygon(outline: &[Vec2], uv: impl Fn(Vec2) -> Vec2) -> Self {
        let vertex = |&point: &Vec2| Vertex { position: vec3(point.x, 0.0, point.y), normal: Vec3::Y, uv: uv(point) };
        let mut corners: Vec<_> = outline.iter().map(vertex).collect();
        if (outline[1] - outline[0]).perp_dot(outline[2] - outline[0]) > 0.0 {
            corners.reverse();
        }
        let mut shape = Self::default();
        shape.fan(&corners);
        shape
    }

    /// Gives it other texture coordinates.
    pub fn mapped(mut self, uv: impl Fn(&Vertex) -> Vec2) -> Self {
        self.0.as_flattened_mut().iter_mut().for_each(|vertex| vertex.uv = uv(vertex));
        self
    }

    /// Stretches it to touch every side of a box about the origin.
    pub fn fitted(self, half_size: Vec3) -> Self {
        let points = || self.0.as_flattened().iter().map(|vertex| vertex.position);
        let (least, most) = (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
        self.at(-least.midpoint(most)).scaled(2.0 * half_size / (most - least))
    }

    /// Adds a convex polygon of a solid that holds the origin, whichever way round it is given.
    fn facet(&mut self, mut corners: Vec<Vertex>) {
        let [a, b, c, ..] = corners[..] else { return };
        if a.position.cross(b.position).dot(c.position) < 0.0 {
            corners.reverse();
        }
        self.fan(&corners);
    }

    /// Adds a convex polygon, leaving out triangles with no area, as at a pole.
    fn fan(&mut self, corners: &[Vertex]) {
        let triangles = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
        self.0.extend(
            triangles.filter(|[a, b, c]| (b.position - a.position).cross(c.position - a.position) != Vec3::ZERO),
        );
    }
}

impl Solid for Shape {
    fn transformed(mut self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for vertex in self.0.as_flattened_mut() {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize();
        }
        if transform.matrix3.determinant() < 0.0 {
            self.0.iter_mut().for_each(|triangle| triangle.reverse());
        }
        self
    }

    fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}
