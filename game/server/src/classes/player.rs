//! A player's pawn. The game makes these, and a level cannot.

use sconce_formats::Entity as Keys;
use sconce_shared::animation::Deed;
use sconce_shared::movement::Pawn;
use sconce_shared::{Sound, Tick};
use serde::{Deserialize, Serialize};

use crate::manual::{Form, Manual};
use crate::{Class, Common, Entity, Me};

pub(crate) const FULL_HEALTH: i32 = 100;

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

    fn think(&mut self, me: &mut Me) {
        me.world.respawn(me.id);
    }

    fn die(&mut self, me: &mut Me) {
        if me.world.mailroom.is_none() {
            me.world.count_death(me.id, me.activator);
        }
        let killer = me.activator.filter(|&id| id != me.id).and_then(|id| me.world.member(id));
        let words = killer.map_or("You died.".into(), |killer| format!("{} killed you.", killer.name));
        me.world.tell(Some(me.id), &words);
        match me.world.setting.mode.respawn_ticks() {
            0 if me.world.mailroom.is_none() => {
                // Their client never sees them dead, and so would not sound it.
                me.play(Sound::new("player/death", 1.0, 0.0));
                self.think(me);
            }
            ticks => {
                me.world.empty_hands(me.id);
                me.world.change_pawn(me.id, |pawn| pawn.set_dead(true));
                me.world.begin_deed(me.id, Deed::Die);
                if me.world.mailroom.is_none() {
                    me.think_after(ticks);
                }
            }
        }
    }
}
