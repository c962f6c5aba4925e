//! A place where players enter. Its keys are `origin`, `angle` and `targetname`.

use sconce_formats::Entity as Keys;
use sconce_shared::{START_CLASSES, Start};

use crate::{Class, Common};

pub(crate) struct PlayerStart(pub Start);

impl Class for PlayerStart {
    const NAMES: &'static [&'static str] = START_CLASSES;

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Start::of(keys).map(Self)
    }
}
