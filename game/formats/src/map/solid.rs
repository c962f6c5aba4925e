//! From a brush's planes to its polygons and bevels, in double precision.

use glam::DVec3;

use crate::half_space::{HalfSpace, edges};
use crate::limits::{MAX_BRUSH_FACES, MAX_COORDINATE};

/// A corner this close to a plane lies in it. Editors write points off the grid to about six digits.
const IN_PLANE_UNITS: f64 = 1e-4;
/// Unit normals this close are the same.
const SAME_NORMAL: f64 = 1e-6;
/// How far a corner may stand out from a bevel. It is well under the margin at which traces stop.
const BEVEL_SLACK_UNITS: f64 = 0.01;

impl HalfSpace {
    /// From three points that run clockwise seen from outside. `None` if they lie in a line.
    fn behind([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        let axis = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).find(|&axis| same_way(axis, normal));
        let normal = axis.unwrap_or(normal);
        Some(Self { normal, distance: normal.dot(b) })
    }
}

/// A face of a [`Solid`].
pub struct Side {
    /// Which of the brush's faces it is.
    pub face: usize,
    pub plane: HalfSpace,
    /// Counter-clockwise, seen from outside.
    pub corners: Vec<DVec3>,
}

/// A closed convex polyhedron.
pub struct Solid {
    pub sides: Vec<Side>,
    /// The planes that, with its sides, bound it once it is swollen by any axis-aligned box.
    pub bevels: Vec<HalfSpace>,
}

impl Solid {
    /// What lies behind all the planes that these points give, or why that is no solid.
    /// Faces that repeat another, or that touch nothing, are dropped.
    pub fn new(faces: impl ExactSizeIterator<Item = [DVec3; 3]>) -> Result<Self, String> {
        match faces.len() {
            count @ ..4 => return Err(format!("has {count} faces, and a solid needs at least 4")),
            count if count > MAX_BRUSH_FACES => {
                return Err(format!("has {count} faces; the limit is {MAX_BRUSH_FACES}"));
            }
            _ => {}
        }
        let mut planes: Vec<(usize, HalfSpace)> = Vec::new();
        for (face, plane) in faces.enumerate().filter_map(|(face, points)| Some((face, HalfSpace::behind(points)?))) {
            match planes.iter_mut().find(|(_, other)| same_way(other.normal, plane.normal)) {
                Some(other) if plane.distance < other.1.distance - IN_PLANE_UNITS => *other = (face, plane),
                Some(_) => {}
                None => planes.push((face, plane)),
            }
        }

        let sides = planes.iter().filter_map(|&(face, plane)| {
            let mut corners = plane.square();
            planes.iter().filter(|other| other.0 != face).for_each(|other| other.1.clip(&mut corners, IN_PLANE_UNITS));
            (corners.len() >= 3).then_some(Side { face, plane, corners })
        });
        let solid = Self { sides: sides.collect(), bevels: Vec::new() };
        if !solid.corners().all(|corner| corner.abs().cmple(DVec3::splat(MAX_COORDINATE.into())).all()) {
            Err(format!("is open on one side, or reaches more than {MAX_COORDINATE} units from the origin"))
        } else if solid.sides.len() < 4 {
            Err("encloses no space".into())
        } else {
            Ok(Self { bevels: solid.find_bevels(), ..solid })
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.sides.iter().flat_map(|side| side.corners.iter().copied())
    }

    /// The axes that could separate it from a box: the box's faces, and each edge crossed with each of the box's.
    fn find_bevels(&self) -> Vec<HalfSpace> {
        let mut planes: Vec<_> = self.sides.iter().map(|side| side.plane).collect();
        let is_new = |planes: &[HalfSpace], normal| !planes.iter().any(|plane| same_way(plane.normal, normal));
        let reach = |normal: DVec3| self.corners().map(|corner| normal.dot(corner)).fold(f64::MIN, f64::max);

        for normal in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            if is_new(&planes, normal) {
                planes.push(HalfSpace { normal, distance: reach(normal) });
            }
        }
        // The two sides that share an edge run along it opposite ways, so both signs of each normal are tried.
        for side in &self.sides {
            for ((from, to), axis) in edges(&side.corners).flat_map(|edge| DVec3::AXES.map(|axis| (edge, axis))) {
                let across = (to - from).normalize_or_zero().cross(axis);
                if across.length() < SAME_NORMAL {
                    continue;
                }
                let normal = across.normalize();
                let touches_edge = |corner: DVec3| normal.dot(corner - from) <= BEVEL_SLACK_UNITS;
                // The side's own corners rule most candidates out.
                if side.corners.iter().copied().chain(self.corners()).all(touches_edge) && is_new(&planes, normal) {
                    planes.push(HalfSpace { normal, distance: reach(normal) });
                }
            }
        }
        planes.split_off(self.sides.len())
    }
}

fn same_way(a: DVec3, b: DVec3) -> bool {
    a.abs_diff_eq(b, SAME_NORMAL)
}
