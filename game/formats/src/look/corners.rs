//! Where faces meet: for shading a run of them as one curve, and for moving them with no cracks between.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec3};

use super::carve::Piece;

/// Corners within about this many units are the same.
const WELD_UNITS: f64 = 0.125;
/// More faces than the tip of the finest cone has do not count, since each is compared with all the others.
const MOST_FACES_AT_A_CORNER: usize = 128;

/// The faces that meet at each corner: the normal of each, and if it is smooth, the angle that it fills there.
pub struct Corners(HashMap<IVec3, Vec<(Vec3, f32)>>);

impl Corners {
    pub fn of<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> Self {
        let mut corners: HashMap<_, Vec<_>> = HashMap::new();
        for piece @ Piece { corners: around, .. } in pieces {
            for (at, &corner) in around.iter().enumerate() {
                let [before, after] = [around.len() - 1, 1].map(|step| around[(at + step) % around.len()] - corner);
                let (angle, faces) = (before.angle_between(after) as f32, corners.entry(weld(corner)).or_default());
                if angle.is_finite() && faces.len() < MOST_FACES_AT_A_CORNER {
                    faces.push((piece.face.normal, if piece.smoothing() > 0.0 { angle } else { 0.0 }));
                }
            }
        }
        Self(corners)
    }

    /// A step from a corner that takes each of its faces about one unit forwards.
    pub fn outwards(&self, corner: DVec3) -> Vec3 {
        let faces = self.0.get(&weld(corner)).into_iter().flatten();
        faces.fold(Vec3::ZERO, |step, &(normal, _)| step + normal * (1.0 - normal.dot(step)).max(0.0))
    }

    /// At a corner of a piece. Zero, which means flat, unless that is smooth.
    pub fn normal(&self, piece: &Piece, corner: DVec3) -> Vec3 {
        let (own, widest) = (piece.face.normal, piece.smoothing());
        let Some(faces) = self.0.get(&weld(corner)).filter(|_| widest > 0.0) else { return Vec3::ZERO };
        let alike = faces.iter().filter(|(normal, _)| normal.dot(own) > widest.cos());
        alike.map(|&(normal, angle)| normal * angle).sum::<Vec3>().normalize_or(own)
    }
}

/// The grid is offset by an odd amount, since editors put corners on round numbers and their halves.
fn weld(corner: DVec3) -> IVec3 {
    (corner / WELD_UNITS + 0.37).floor().as_ivec3()
}
