//! Entities that only mark a place. One whose class is unknown is such a mark too.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::look_keys;
use crate::manual::{Kind, Manual};
use crate::{Class, Common};

#[derive(Serialize, Deserialize)]
pub(crate) struct Mark;

impl Class for Mark {
    fn manuals() -> Vec<Manual> {
        let arrival = "Where a teleporter that targets it puts a player, facing as it does.";
        vec![
            Manual::brushes("worldspawn", "The level itself. Wires know it as !level.")
                .key("message", Kind::Text, "The level's title")
                .number("gravity", 800.0, "In units a second, each second")
                .with(look_keys::of_world),
            Manual::point("info_null", "A place for a spot light to aim at."),
            Manual::point("info_notnull", "A place for a laser to aim at, or for a script to run."),
            Manual::point("info_player_intermission", "Where the main menu looks from, along its angles."),
            Manual::point("info_teleport_destination", arrival),
            Manual::point("misc_teleporter_dest", arrival),
        ]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self)
    }
}
