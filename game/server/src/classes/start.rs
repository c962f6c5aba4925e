//! A place where players enter.

use glam::vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{START_CLASSES, Start};
use serde::{Deserialize, Serialize};

use crate::manual::{Form, Manual};
use crate::{Class, Common};

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerStart(pub Start);

impl Class for PlayerStart {
    fn manuals() -> Vec<Manual> {
        let helps = [
            "Where a player begins, facing its angle. With a name, where one comes in by an exit that gives that name.",
            "A start for co-op, and for a lone player if the level has no info_player_start.",
            "A start for deathmatch, and for a lone player if the level has no other.",
        ];
        let form = Form::Point { corners: [vec3(-16.0, -16.0, -24.0), vec3(16.0, 16.0, 32.0)], model: None };
        START_CLASSES.iter().zip(helps).map(|(name, help)| Manual::new(name, form, help)).collect()
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Start::of(keys).map(Self)
    }
}
