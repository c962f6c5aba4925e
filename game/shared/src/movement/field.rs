//! Boxes that throw, lighten or teleport a pawn. They are part of movement, so a client predicts them.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Pawn, Stride};
use crate::Angles;
use crate::collision::Solids;

/// What a [`Shape::Field`](crate::Shape::Field) does to a pawn that ends a tick in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Field {
    /// Gives it this velocity.
    Push(Vec3),
    /// Has this many times the usual gravity pull on it from then on.
    Gravity(f32),
    /// Puts it here, facing this many degrees left of +X.
    Teleport(Vec3, f32),
}

impl Field {
    pub(crate) fn is_finite(&self) -> bool {
        match *self {
            Self::Push(velocity) => velocity.is_finite(),
            Self::Gravity(factor) => factor.is_finite(),
            Self::Teleport(origin, yaw) => origin.is_finite() && yaw.is_finite(),
        }
    }
}

pub(super) fn feel(pawn: &mut Pawn, solids: &Solids, stride: &mut Stride) {
    for (id, field) in solids.fields_around(pawn.hull(), pawn.origin()) {
        match field {
            Field::Push(velocity) => pawn.launch(velocity.as_dvec3()),
            Field::Gravity(factor) => pawn.set_gravity(factor.into()),
            Field::Teleport(origin, yaw) => {
                pawn.place(DVec3::from(origin), solids);
                (pawn.angles, stride.teleporter) = (Angles::from_degrees(0.0, yaw.into()), Some(id));
                return;
            }
        }
    }
}
