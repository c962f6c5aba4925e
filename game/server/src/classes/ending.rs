//! The end of a game.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

#[derive(Serialize, Deserialize)]
pub(super) struct Ending;

impl Class for Ending {
    fn manuals() -> Vec<Manual> {
        let help =
            "Ends the game when triggered, unless that is a contest. No player or monster is harmed from then on.";
        vec![Manual::point("target_ending", help).key("message", Kind::Text, "The last words, up to 200 characters")]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self)
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER {
            let words = me.common().message.clone();
            me.world.end_game(if words.is_empty() { "The end." } else { &words });
        }
    }
}
