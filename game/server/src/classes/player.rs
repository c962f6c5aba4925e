//! A player's pawn. The game makes these, and a level cannot.

use sconce_formats::Entity as Keys;
use sconce_shared::Tick;
use sconce_shared::movement::Pawn;
use serde::{Deserialize, Serialize};

use crate::manual::{Form, Manual};
use crate::{Class, Common, Entity, Me};

const FULL_HEALTH: i32 = 100;

#[derive(Serialize, Deserialize)]
pub(crate) struct Player;

impl Player {
    pub fn entity(pawn: Pawn, pawn_tick: Tick) -> Entity {
        let mut common = Common { classname: "player".into(), health: FULL_HEALTH, pawn_tick, ..Common::default() };
        common.set_pawn(pawn);
        Entity::new(common, Self)
    }
}

impl Class for Player {
    fn manuals() -> Vec<Manual> {
        vec![Manual::new("player", Form::Made, "A player.")]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        None
    }

    /// They begin again at the start, in the level as they left it.
    fn die(&mut self, me: &mut Me) {
        me.common_mut().health = FULL_HEALTH;
        let (origin, yaw) = me.world.starting_place();
        let gravity = me.world.setting.gravity.into();
        me.world.empty_hands(me.id);
        me.world.change_pawn(me.id, |pawn| pawn.set_gravity(gravity));
        me.world.teleport(me.id, origin, yaw);
        me.world.tell(Some(me.id), "You died.");
    }
}
