//! Machined parts: surfaces stretched over a series of rings, with their edges bevelled to catch the light.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use super::{
    Shape, Vertex,
    polygon::{area, chamfer, corners},
};

/// A bevel's share of the size of its part, and the most that it may be in metres.
const BEVEL_SHARE: f32 = 0.1;
const WIDEST_BEVEL: f32 = 0.014;
/// The degrees that one facet of a curved plate spans, at most.
const FACET_DEGREES: f32 = 22.0;

impl Shape {
    /// As [`Shape::lathe`], with the profile's sharp corners bevelled.
    pub fn spun(profile: &[(f32, f32)], sides: usize) -> Self {
        let points = Vec::from_iter(profile.iter().map(|&point| Vec2::from(point)));
        let within = points.windows(3).flat_map(|it| chamfer([it[0], it[1], it[2]], bevel_for(it[1].x)));
        let points = Vec::from_iter([points[0]].into_iter().chain(within).chain(points.last().copied()));
        let ring = |point: &Vec2| {
            let turn = |side: usize| Quat::from_rotation_y(side as f32 / sides as f32 * TAU);
            Vec::from_iter((0..sides).map(|side| turn(side) * point.extend(0.0)))
        };
        Self::from_faces(walls(&Vec::from_iter(points.iter().map(ring))))
    }

    /// A bevelled cylinder about Y, between two heights.
    pub fn drum(radius: f32, bottom: f32, top: f32, sides: usize) -> Self {
        Self::spun(&[(0.0, bottom), (radius, bottom), (radius, top), (0.0, top)], sides)
    }

    /// An outline of (x, y) points, cut from a sheet that lies about z = 0.
    pub fn slab(outline: &[(f32, f32)], thickness: f32) -> Self {
        let mut outline = Vec::from_iter(outline.iter().map(|&point| Vec2::from(point)));
        if corners(&outline).map(|[_, point, next]| point.perp_dot(next)).sum::<f32>() < 0.0 {
            outline.reverse();
        }
        let bevel = bevel_for(1.5 * thickness);
        let outline = Vec::from_iter(corners(&outline).flat_map(|corner| chamfer(corner, 1.5 * bevel)));
        let ring = |(inset, z): (f32, f32)| {
            Vec::from_iter(corners(&outline).map(|[before, point, after]| {
                let inward = ((point - before).normalize() + (after - point).normalize()).normalize().perp();
                (point + inward * inset).extend(z)
            }))
        };
        let half = thickness / 2.0;
        Self::loft(&[(bevel, -half), (0.0, bevel - half), (0.0, half - bevel), (bevel, half)].map(ring))
    }

    /// A casting along Y through rising sections, each a height, a back, a front and half a width. Its sections are
    /// oblongs whose corners are cut off by `blunt`, from 0 to 1.
    pub fn hull(sections: &[(f32, f32, f32, f32)], blunt: f32) -> Self {
        let ring = |(y, back, front, side): (f32, f32, f32, f32)| {
            let cut = blunt * side.min((front - back) / 2.0);
            let right = [(front, side - cut), (front - cut, side), (back + cut, side), (back, side - cut)];
            let left = right.into_iter().rev().map(|(x, z)| (x, -z));
            Vec::from_iter(right.into_iter().chain(left).map(|(x, z)| vec3(x, y, z)))
        };
        let end = |(y, back, front, side): (f32, f32, f32, f32), outward: f32| {
            let bevel = bevel_for(side.min((front - back) / 2.0) * 2.0);
            (y + outward * bevel, back + bevel, front - bevel, side - bevel)
        };
        let (first, last) = (end(sections[0], -1.0), end(sections[sections.len() - 1], 1.0));
        Self::loft(&Vec::from_iter([first].iter().chain(sections).chain([&last]).copied().map(ring)))
    }

    /// A curved plate: a rising profile of (radius, height), turned about Y to `degrees` either side of +X.
    pub fn shell(profile: &[(f32, f32)], degrees: f32, thickness: f32) -> Self {
        let outside = profile.iter().map(|&point| Vec2::from(point));
        let inward = (Vec2::from(profile[profile.len() - 1]) - Vec2::from(profile[0])).normalize().perp();
        let section = Vec::from_iter(outside.clone().chain(outside.rev().map(|point| point + inward * thickness)));
        let ring = |turn: Quat| Vec::from_iter(section.iter().map(|point| turn * point.extend(0.0)));
        Self::loft(&Vec::from_iter(sweep(degrees).map(ring)))
    }

    /// A wire along the edge of a [`Shape::shell`].
    pub fn bead((radius, height): (f32, f32), degrees: f32, girth: f32) -> Self {
        Self::tube(&Vec::from_iter(sweep(degrees).map(|turn| turn * vec3(radius, height, 0.0))), girth, 4)
    }

    /// A toothed wheel about Y.
    pub fn gear(radius: f32, teeth: usize, thickness: f32) -> Self {
        let root = radius * (1.0 - 2.0 / teeth as f32);
        let tooth = |n: usize| {
            [(0.0, root), (0.18, radius), (0.46, radius), (0.64, root)]
                .map(|(share, reach)| Vec2::from_angle((n as f32 + share) / teeth as f32 * TAU) * reach)
        };
        let ring = |y: f32| Vec::from_iter((0..teeth).flat_map(tooth).map(|point| vec3(point.x, y, point.y)));
        Self::loft(&[ring(-thickness / 2.0), ring(thickness / 2.0)])
    }

    /// A wire through some points.
    pub fn tube(path: &[Vec3], radius: f32, sides: usize) -> Self {
        let mut frame = Quat::IDENTITY;
        let rings = Vec::from_iter((0..path.len()).map(|index| {
            let heading = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
            frame = Quat::from_rotation_arc((frame * Vec3::Z).normalize(), heading.normalize()) * frame;
            Vec::from_iter((0..sides).map(|side| {
                let normal = frame * Vec2::from_angle(side as f32 / sides as f32 * TAU).extend(0.0);
                Vertex { position: path[index] + normal * radius, normal, uv: Vec2::ZERO }
            }))
        }));
        let mut shape = Self::default();
        walls(&rings).iter().for_each(|face| shape.fan(face));
        // The ends take the normals of the side, and so look rounded at no cost in vertices.
        shape.fan(&Vec::from_iter(rings[0].iter().rev().copied()));
        shape.fan(&rings[rings.len() - 1]);
        shape
    }

    /// A pipe that is bent smoothly inside the corners of a path.
    pub fn pipe(path: &[[f32; 3]], radius: f32) -> Self {
        let path = Vec::from_iter(path.iter().map(|&point| Vec3::from(point)));
        let bends = path.windows(3).flat_map(|corner| {
            let [from, to] = [corner[0], corner[2]].map(|end| corner[1].lerp(end, 0.4));
            [from, from.midpoint(to).midpoint(corner[1]), to]
        });
        Self::tube(&Vec::from_iter([path[0]].into_iter().chain(bends).chain(path.last().copied())), radius, 6)
    }

    /// A ring of round wire about Y.
    pub fn torus(radius: f32, girth: f32, sides: usize) -> Self {
        const FACETS: usize = 5;
        let ring = |side: usize| {
            let turn = Quat::from_rotation_y(-((side % sides) as f32) / sides as f32 * TAU);
            Vec::from_iter((0..FACETS).map(|facet| {
                let normal = turn * Vec2::from_angle(facet as f32 / FACETS as f32 * TAU).extend(0.0);
                Vertex { position: turn * Vec3::X * radius + normal * girth, normal, uv: Vec2::ZERO }
            }))
        };
        let mut shape = Self::default();
        walls(&Vec::from_iter((0..=sides).map(ring))).iter().for_each(|face| shape.fan(face));
        shape
    }

    /// The solid through rings of as many points each, whichever way round they run.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let mut faces = walls(rings);
        faces.extend([rings[0].iter().rev().copied().collect(), rings[rings.len() - 1].clone()]);
        if faces.iter().map(|face| area(face).dot(face[0])).sum::<f32>() < 0.0 {
            faces.iter_mut().for_each(|face| face.reverse());
        }
        Self::from_faces(faces)
    }
}

fn bevel_for(size: f32) -> f32 {
    (BEVEL_SHARE * size).min(WIDEST_BEVEL)
}

/// Even turns about Y, from `degrees` on one side to as many on the other.
fn sweep(degrees: f32) -> impl Iterator<Item = Quat> {
    let steps = (2.0 * degrees / FACET_DEGREES).ceil();
    (0..=steps as usize)
        .map(move |step| Quat::from_rotation_y(degrees.to_radians() * (2.0 * step as f32 / steps - 1.0)))
}

/// The four-sided faces between each ring and the next.
fn walls<T: Copy>(rings: &[Vec<T>]) -> Vec<Vec<T>> {
    let bands = rings.windows(2).flat_map(|pair| corners(&pair[0]).zip(corners(&pair[1])));
    bands.map(|([_, a, b], [_, d, c])| vec![a, b, c, d]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::Solid;

    /// It is negative for a solid that is inside out, and changes with the place of one that has a hole.
    fn volume(shape: &Shape) -> f32 {
        shape.0.iter().map(|[a, b, c]| a.position.cross(b.position).dot(c.position)).sum::<f32>() / 6.0
    }

    #[test]
    fn parts_are_closed_and_face_outward_however_they_are_drawn() {
        let mut hook = [(0.0, 0.0), (3.0, 0.0), (3.0, 1.0), (1.0, 1.0), (1.0, 3.0), (0.0, 3.0)];
        let anticlockwise = Shape::slab(&hook, 1.0);
        hook.reverse();
        let parts = [
            (anticlockwise, 5.0),
            (Shape::slab(&hook, 1.0).flipped(), 5.0),
            (Shape::drum(1.0, 0.0, 1.0, 12), 3.0),
            (Shape::tube(&[Vec3::ZERO, Vec3::ONE], 1.0, 4), 2.0 * Vec3::ONE.length()),
        ];
        for (part, expected) in parts {
            let found = volume(&part.at([3.0, 4.0, 5.0]));
            assert!((found - expected).abs() < 0.02, "{found} is not {expected}");
        }
    }
}
