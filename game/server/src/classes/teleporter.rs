//! Puts a player where its `target` is, facing as that does.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::collision::Aabb;
use sconce_shared::movement::Field;
use serde::{Deserialize, Serialize};

use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me};

/// What a `misc_teleporter` feels, around its origin.
const PAD: Aabb = Aabb { min: DVec3::new(-8.0, -8.0, 8.0), max: DVec3::new(8.0, 8.0, 24.0) };
/// A player arrives this far above the destination.
const LIFT: f32 = 10.0;
/// How often it looks for that, which may come, go and move.
const LOOKING_TICKS: u32 = 4;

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
        self.think(me);
    }

    fn think(&mut self, me: &mut Me) {
        let bounds = if me.common().model.is_some() { me.bounds() } else { PAD.moved(me.bounds().center()) };
        let destination = me.world().named(&me.common().target).next();
        match destination.and_then(|id| me.world().stance(id)) {
            Some(place) => me.exert(bounds, Field::Teleport(place.origin + Vec3::Z * LIFT, place.angles.y)),
            None if me.is_present() => me.set_present(false),
            None => {}
        }
        me.think_after(LOOKING_TICKS);
    }

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        me.emit("teleport");
    }
}
