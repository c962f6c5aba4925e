//! Outlines in a plane, and faces in space.

use std::collections::HashMap;

use glam::{IVec3, Vec2, Vec3};

use super::{Shape, Vertex};

/// Faces are shaded as one surface if they meet at less than about 63 degrees, as all those of a bevelled corner do.
const SMOOTH_COSINE: f32 = 0.45;
/// A face's say in a normal is its area to this power. Broad faces then stay flat, and bevels take all the curve.
const AREA_POWER: f32 = 1.5;
/// A corner of an outline is sharp if it turns by more than about 50 degrees.
const SHARP_COSINE: f32 = 0.64;
/// Points nearer than this, in metres, are one.
const SAME_POINT: f32 = 1e-5;

impl Shape {
    /// Polygons, counter-clockwise from outside and not always convex, shaded as a machined part is.
    pub(super) fn from_faces(mut faces: Vec<Vec<Vec3>>) -> Self {
        let cell = |point: Vec3| (point / SAME_POINT).round().as_ivec3();
        for face in &mut faces {
            *face = corners(face).filter(|[_, point, next]| cell(*point) != cell(*next)).map(|it| it[1]).collect();
        }
        faces.retain(|face| face.len() > 2);

        let mut meeting: HashMap<IVec3, Vec<(Vec3, f32)>> = HashMap::new();
        for face in &faces {
            let (normal, area) = area(face).normalize_and_length();
            face.iter().for_each(|&it| meeting.entry(cell(it)).or_default().push((normal, area.powf(AREA_POWER))));
        }
        let triangles = faces.iter().flat_map(|face| {
            let own = area(face).normalize();
            let vertex = |position: Vec3| {
                let smooth = meeting[&cell(position)].iter().filter(|(normal, _)| normal.dot(own) > SMOOTH_COSINE);
                let normal = smooth.map(|(normal, weight)| normal * weight).sum::<Vec3>().normalize_or(own);
                Vertex { position, normal, uv: Vec2::ZERO }
            };
            Vec::from_iter(triangulate(face.clone(), own).into_iter().map(|triangle| triangle.map(vertex)))
        });
        Self(triangles.collect())
    }
}

/// A face's normal, as long as the face is large.
pub fn area(face: &[Vec3]) -> Vec3 {
    face.windows(2).map(|edge| (edge[0] - face[0]).cross(edge[1] - face[0])).sum::<Vec3>() / 2.0
}

/// Each point of a closed outline, between its neighbours.
pub fn corners<T: Copy>(outline: &[T]) -> impl Iterator<Item = [T; 3]> {
    let count = outline.len();
    (0..count).map(move |index| [count - 1, 0, 1].map(|step| outline[(index + step) % count]))
}

/// What takes the place of a corner when it is cut back by `bevel`: itself, unless it is a sharp turn to the left.
pub fn chamfer([before, point, after]: [Vec2; 3], bevel: f32) -> Vec<Vec2> {
    let (back, on) = (before - point, after - point);
    let bevel = bevel.min(0.3 * back.length().min(on.length()));
    let (back, on) = (back.normalize(), on.normalize());
    if on.perp_dot(back) > 0.0 && -back.dot(on) < SHARP_COSINE {
        vec![point + back * bevel, point + on * bevel]
    } else {
        vec![point]
    }
}

/// Cuts off one ear after another.
fn triangulate(mut face: Vec<Vec3>, normal: Vec3) -> Vec<[Vec3; 3]> {
    let left_of = |from: Vec3, to: Vec3, point: Vec3| (to - from).cross(point - from).dot(normal) > 0.0;
    let mut triangles = Vec::new();
    while face.len() > 2 {
        let is_ear = |&(_, [a, b, c]): &(usize, [Vec3; 3])| {
            let mut others = face.iter().filter(|point| ![a, b, c].contains(point));
            left_of(a, b, c) && !others.any(|&it| left_of(a, b, it) && left_of(b, c, it) && left_of(c, a, it))
        };
        // What has no ear has no area.
        let Some((index, ear)) = corners(&face).enumerate().find(is_ear) else { break };
        triangles.push(ear);
        face.remove(index);
    }
    triangles
}
