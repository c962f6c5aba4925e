//! Normals that shade a run of flat faces as one curve.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec3};

use super::carve::Piece;

/// Corners within about this many units are the same.
const WELD_UNITS: f64 = 0.125;
/// More faces than the tip of the finest cone has do not count, since each is compared with all the others.
const MOST_FACES_AT_A_CORNER: usize = 128;

/// The smooth faces that meet at each corner: the normal of each, and the angle that it fills there.
pub struct Corners(HashMap<IVec3, Vec<(Vec3, f32)>>);

impl Corners {
    pub fn of(pieces: &[Piece]) -> Self {
        let mut corners: HashMap<_, Vec<_>> = HashMap::new();
        for piece @ Piece { corners: around, .. } in pieces.iter().filter(|piece| smoothing(piece) > 0.0) {
            for (at, &corner) in around.iter().enumerate() {
                let [before, after] = [around.len() - 1, 1].map(|step| around[(at + step) % around.len()] - corner);
                let (angle, faces) = (before.angle_between(after) as f32, corners.entry(weld(corner)).or_default());
                if angle.is_finite() && faces.len() < MOST_FACES_AT_A_CORNER {
                    faces.push((piece.face.normal, angle));
                }
            }
        }
        Self(corners)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// At a corner of a piece. Zero, which means flat, unless that is smooth.
    pub fn normal(&self, piece: &Piece, corner: DVec3) -> Vec3 {
        let (own, widest) = (piece.face.normal, smoothing(piece));
        let Some(faces) = self.0.get(&weld(corner)).filter(|_| widest > 0.0) else { return Vec3::ZERO };
        let alike = faces.iter().filter(|(normal, _)| normal.dot(own) > widest.cos());
        alike.map(|&(normal, angle)| normal * angle).sum::<Vec3>().normalize_or(own)
    }
}

fn smoothing(piece: &Piece) -> f32 {
    piece.face.source.map_or(0.0, |source| source.smoothing)
}

/// The grid is offset by an odd amount, since editors put corners on round numbers and their halves.
fn weld(corner: DVec3) -> IVec3 {
    (corner / WELD_UNITS + 0.37).floor().as_ivec3()
}
