//! From a server, reliably.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Message, Status, WireError, require};
use crate::{Body, BodyId, Course, Cue, Hint, LevelId, Member, Panel, Sound, Tick, Weather};

/// What a server tells a client once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Bulletin {
    /// The server is running the level with this file. A remote client says when it is [ready](super::Request::Ready).
    Invitation(LevelId, String),
    /// A new level.
    Arrival(Box<Arrival>),
    /// What changed in it during a tick.
    Changes(Tick, Vec<Change>),
    /// Why the connection is about to close.
    Farewell(String),
    /// Bytes for a program that is not a player's client, on a channel of this name.
    Mail(String, Vec<u8>),
    /// The client is to go to the server at this address, and show it this [ticket](super::Request::Ticket).
    Referral(String, String),
}

/// Something that happened in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// A body is now like this. It may be a new one, or have a model that the level has not shown before.
    Body(BodyId, Body),
    /// A body is as it was, but for its course. This one travels as a [`Steering`](super::Steering).
    Course(BodyId, Course),
    /// A body is no more.
    Gone(BodyId),
    /// The light of the entity at this index in the level is now this many times as bright as it was made.
    Light(u32, f32),
    /// Words for this client's player to read.
    Message(String),
    /// This client's player has been turned to face this many degrees left of +X.
    Face(f32),
    /// What this client's player would do with the use key, from now on.
    Hint(Option<Hint>),
    /// An effect begins.
    Cue(Cue),
    /// A sound is played once, at a place.
    Sound(Sound, Vec3),
    /// Someone whom this client is not told of has fired the weapon in this slot, somewhere near here.
    Gunshot(u8, Vec3),
    /// This client's player has shot another.
    Hit,
    /// A player has joined, or their line of the scores has changed.
    Member(BodyId, Member),
    /// One has left.
    Left(BodyId),
    /// The server's word on who has come, gone or killed.
    Notice(String),
    /// A line of chat.
    Said {
        /// Who said it.
        name: String,
        /// What they said.
        text: String,
        /// Only their team heard.
        is_for_team: bool,
    },
    /// The match is now played on these terms.
    Terms(Terms),
    /// This client's player now has these, beside their weapons: their [armour](crate::ARMOUR), keys and the like.
    Inventory(BTreeMap<String, u32>),
    /// Whether this client's player now stands in enough light for a sentry to see. A level with none does not say.
    Lit(bool),
    /// This client's player has picked up something of this name.
    Took(String),
    /// The window of this name now shows this, or is closed.
    Panel(String, Option<Panel>),
    /// The sky is turning to this.
    Weather(Weather),
    /// The level is crowded. Farther off than this many units, an actor is told of only when they stray from a straight
    /// line, and is to be moved along it meanwhile.
    Crowded(u32),
    /// The server takes [commands](super::Request::Command).
    TakesCommands,
}

/// What a match is played for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Terms {
    /// The name of its mode.
    pub mode: String,
    /// The score that wins it, unless this is zero.
    pub frag_limit: u32,
    /// When time is up.
    pub last_tick: Option<Tick>,
    /// How it ended, once it has.
    pub outcome: Option<String>,
}

impl Change {
    /// Whether every number in it is. A client refuses one that is not.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Body(_, body) => body.is_finite(),
            Self::Light(_, number) | Self::Face(number) => number.is_finite(),
            Self::Course(_, course) => course.is_finite(),
            Self::Cue(cue) => cue.is_finite(),
            Self::Sound(sound, origin) => sound.is_finite() && origin.is_finite(),
            Self::Gunshot(_, origin) => origin.is_finite(),
            Self::Weather(weather) => weather.is_in_range(),
            Self::Panel(..) | Self::Crowded(_) | Self::TakesCommands => true,
            Self::Gone(_) | Self::Message(_) | Self::Hint(_) | Self::Hit => true,
            Self::Inventory(_) | Self::Lit(_) | Self::Took(_) => true,
            Self::Member(..) | Self::Left(_) | Self::Notice(_) | Self::Said { .. } | Self::Terms(_) => true,
        }
    }
}

/// The client's player is now in this level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// This run of it.
    pub level: LevelId,
    /// Its file on the search path.
    pub file: String,
    /// The player's own id.
    pub actor: BodyId,
    /// The server takes one command each tick, and waits for none.
    pub is_paced: bool,
    /// It is the level that they were in, edited, and they are where they were.
    pub is_edit: bool,
    /// What the level's entities look like and block.
    pub bodies: Vec<(BodyId, Body)>,
    /// All else that has happened and still holds: lights, the hint, the players and the terms.
    pub changes: Vec<Change>,
    /// How things stand.
    pub status: Status,
}

impl Arrival {
    /// Whether every number in it is.
    pub fn is_finite(&self) -> bool {
        self.bodies.iter().all(|(_, body)| body.is_finite()) && self.changes.iter().all(Change::is_finite)
    }
}

impl Message for Bulletin {
    fn encode(&self) -> Vec<u8> {
        super::to_bytes(self)
    }

    fn decode(bytes: &[u8]) -> Result<Self, WireError> {
        let bulletin = super::from_bytes(bytes)?;
        let is_finite = match &bulletin {
            Self::Arrival(arrival) => arrival.is_finite(),
            Self::Changes(_, changes) => changes.iter().all(Change::is_finite),
            Self::Invitation(..) | Self::Farewell(_) | Self::Mail(..) | Self::Referral(..) => true,
        };
        require(is_finite, "a number that is not finite").map(|()| bulletin)
    }
}
