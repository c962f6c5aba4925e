//! A player's pawn. The game makes these, and a level cannot.

use sconce_shared::movement::Pawn;

use crate::{Common, Entity};

const FULL_HEALTH: i32 = 100;

pub(crate) struct Player;

impl Player {
    pub fn entity(pawn: Pawn) -> Entity {
        let mut common = Common { classname: "player".into(), health: FULL_HEALTH, ..Common::default() };
        common.set_pawn(pawn);
        Entity::new(common, Self)
    }
}
