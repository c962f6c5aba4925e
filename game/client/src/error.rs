//! Why a client cannot go on.

use sconce_shared::message::WireError;

/// Why a [`Client`](crate::Client) cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The link is closed.
    #[error("the server closed the connection")]
    Disconnected,
    /// The server said why it was closing the link. The words are safe to print.
    #[error("the server closed the connection: {0}")]
    Dismissed(String),
    /// A demo cannot be played.
    #[error("the demo {0}")]
    Demo(String),
    /// The server sent something that is not a message.
    #[error("the server is not speaking this game's protocol: {0}")]
    Protocol(WireError),
    /// The server's level cannot be loaded here.
    #[error(transparent)]
    Level(#[from] sconce_formats::Error),
}
