//! A whole game as bytes.
//!
//! It is CBOR, which names its fields, so a later version can add one with a default and still read these.

use std::collections::BTreeMap;

use sconce_formats::printable;
use sconce_shared::Rules;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::EntityId;
use crate::world::Unit;

/// Raise it when an old save needs more than defaults to be read, and migrate in [`Save::from_bytes`].
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("the saved game is damaged: {0}")]
    Damaged(String),
    #[error("the saved game has format {0}, and this version of Sconce reads up to {VERSION}")]
    Newer(u32),
    #[error("the game cannot be written down: {0}")]
    Unwritable(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub rules: Rules,
    pub unit: Unit,
    /// The file of the level that is being played.
    pub file: String,
    /// The state of each level since the last `*`, that one included, by its file.
    pub levels: BTreeMap<String, ByteBuf>,
    /// The pawns that clients steer, in the order that those joined.
    pub seats: Vec<EntityId>,
}

impl Save {
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        Ok([&VERSION.to_le_bytes()[..], &encode(self)?].concat())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        match bytes.split_first_chunk().map(|(version, rest)| (u32::from_le_bytes(*version), rest)) {
            Some((VERSION, rest)) => decode(rest),
            Some((version, _)) if version > VERSION => Err(SaveError::Newer(version)),
            _ => Err(SaveError::Damaged("it has no format version".into())),
        }
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, SaveError> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| SaveError::Unwritable(error.to_string()))?;
    Ok(bytes)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveError> {
    use ciborium::de::Error;
    ciborium::from_reader(bytes).map_err(|error| {
        SaveError::Damaged(match error {
            Error::Io(_) => "it is cut short".into(),
            Error::Semantic(_, cause) => printable(&format!("{cause:.200}")),
            Error::Syntax(_) | Error::RecursionLimitExceeded => "it is garbled".into(),
        })
    })
}
