//! What a realm and a driver of its NPCs say to each other, in batches. Places are in whole units.

use glam::IVec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) const CHANNEL: &str = "npcs";
/// Of a way. One that is longer is walked in parts.
pub(crate) const MAX_CORNERS: usize = 24;

#[derive(Serialize, Deserialize)]
pub(crate) enum FromDriver {
    /// With the realm's token.
    Hello(String),
    /// For NPCs by their numbers. With none, it only shows that the driver is alive.
    Acts(Vec<(u32, Act)>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Act {
    /// Through these corners, at this percentage of a run. With none, it halts.
    Walk(Vec<IVec3>, u8),
    Face(IVec3),
    /// As a player would type it after a slash.
    Command(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ToDriver {
    /// With the Lua of the behaviours.
    Welcome(String),
    /// These are its own, for as long as they are reported on.
    Charges(Vec<Charge>),
    /// As of this tick.
    Reports(u64, Vec<Report>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Charge {
    pub number: u32,
    pub home: IVec3,
    pub route: Vec<IVec3>,
    pub behaviours: Vec<String>,
    pub lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    pub number: u32,
    pub at: IVec3,
    pub health_percent: u8,
    pub is_walking: bool,
    /// The nearest within earshot.
    pub player: Option<Sighting>,
    /// Whom it is fighting, or else who has just hurt it.
    pub foe: Option<Sighting>,
    pub is_fighting: bool,
    pub heard: Option<(Sighting, String)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub name: String,
    pub at: IVec3,
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data can be encoded")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
