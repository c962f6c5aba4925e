//! From a client, reliably.

use serde::{Deserialize, Serialize};

use super::{Message, WireError, require};
use crate::{Guise, LevelId};

/// Of a player's name.
pub const MAX_NAME_CHARACTERS: usize = 24;
/// Of a line of chat.
pub const MAX_CHAT_CHARACTERS: usize = 200;
/// Room for such a line in any script.
const MAX_REQUEST_BYTES: usize = 1024;
/// Of a whole [`Request::Mail`].
pub const MAX_MAIL_BYTES: usize = 4096;

/// What a client asks of a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// It has loaded the level that it was [invited](super::Bulletin::Invitation) to.
    Ready(LevelId),
    /// Its player is to be called this.
    Name(String),
    /// Its player says something.
    Say {
        /// What.
        text: String,
        /// Only their team is to hear.
        is_for_team: bool,
    },
    /// Its player is to watch.
    Spectate,
    /// Its player is to play, for this team. If it is empty, the server chooses.
    Join(String),
    /// Its player is to look like this.
    Guise(Guise),
    /// Its player has typed this after a slash. It may hold a password, and is for the server alone.
    Command(String),
    /// Another server has [referred](super::Bulletin::Referral) it here.
    Ticket(String),
    /// Bytes for whatever listens on the channel of this name.
    Mail(String, Vec<u8>),
}

impl Request {
    /// Asks for as much of a name as a server would take.
    pub fn name(name: &str) -> Self {
        Self::Name(as_line(name, MAX_NAME_CHARACTERS))
    }
}

impl Message for Request {
    fn encode(&self) -> Vec<u8> {
        super::to_bytes(self)
    }

    fn decode(bytes: &[u8]) -> Result<Self, WireError> {
        require(bytes.len() <= MAX_MAIL_BYTES, "too much text")?;
        let request = super::from_bytes(bytes)?;
        require(bytes.len() <= MAX_REQUEST_BYTES || matches!(request, Self::Mail(..)), "too much text")
            .map(|()| request)
    }
}

/// A stranger's text as one short line, with nothing in it that could steer a terminal or reorder what is around it.
pub fn as_line(text: &str, max_characters: usize) -> String {
    let is_unseen = |mark: char| matches!(mark, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let shown = text.trim().chars().filter(|&mark| !mark.is_control() && !is_unseen(mark));
    String::from_iter(shown.take(max_characters)).trim().into()
}
