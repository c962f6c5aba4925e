//! Puts a player where its `target` is, facing as that does.

use glam::DVec3;
use sconce_formats::Entity as Keys;
use sconce_shared::collision::Aabb;
use serde::{Deserialize, Serialize};

use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me};

/// What a `misc_teleporter` feels, around its origin.
const PAD: Aabb = Aabb { min: DVec3::new(-8.0, -8.0, 8.0), max: DVec3::new(8.0, 8.0, 24.0) };
/// A player arrives this far above the destination.
const LIFT: f64 = 10.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Teleporter;

impl Class for Teleporter {
    fn manuals() -> Vec<Manual> {
        let manuals = [
            Manual::brushes("trigger_teleport", "Puts a player who enters it at its target."),
            Manual::point("misc_teleporter", "Puts a player who stands on it at its target."),
        ];
        Vec::from(manuals.map(|manual| manual.output("OnTeleport", "It has sent a player")))
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self)
    }

    fn start(&mut self, me: &mut Me) {
        me.watch(if me.common().model.is_some() { me.bounds() } else { PAD.moved(me.bounds().center()) });
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        let destination = me.world().named(&me.common().target).next();
        if let Some(place) = destination.and_then(|id| me.world().stance(id)) {
            me.world.teleport(player, place.origin.as_dvec3() + DVec3::Z * LIFT, place.angles.y);
            me.emit("teleport");
        }
    }
}
