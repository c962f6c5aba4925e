//! Why a connection was not made, or is over.

use std::io;

use quinn::{ConnectionError, ReadError, VarInt, WriteError};

use super::Fingerprint;

/// Of the words that the other end gives for a refusal.
const MAX_REASON_CHARACTERS: usize = 300;

/// The codes that a connection is closed with. The second and third come with a reason in words.
pub(super) const DONE: VarInt = VarInt::from_u32(0);
pub(super) const REFUSED: VarInt = VarInt::from_u32(1);
pub(super) const FAULT: VarInt = VarInt::from_u32(2);

/// Why a connection was not made, or is over, or a question has no answer. Each is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The host's name leads to no address.
    #[error("the host's name cannot be found: {0}")]
    Lookup(#[source] io::Error),
    /// This machine would not give a socket or a thread.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// An [`Identity`](super::Identity) cannot be made or read.
    #[error("the certificate is unusable: {0}")]
    Identity(String),
    /// The other end has said nothing for too long.
    #[error("the connection timed out")]
    TimedOut,
    /// The server has this certificate, and not the one that was pinned. It has been told nothing.
    #[error("its certificate has changed to {0}")]
    Changed(Fingerprint),
    /// The other end said no, in these words.
    #[error("{0}")]
    Refused(String),
    /// One end broke the protocol, or passed a limit.
    #[error("the connection was broken off: {0}")]
    Fault(String),
    /// One end hung up.
    #[error("the connection was closed")]
    Closed,
}

impl Error {
    pub(super) fn fault(reason: &str) -> Self {
        Self::Fault(reason.into())
    }
}

/// A stranger's words, with nothing in them that could steer a terminal.
pub(super) fn printable(words: &[u8]) -> String {
    String::from_utf8_lossy(words).chars().filter(|mark| !mark.is_control()).take(MAX_REASON_CHARACTERS).collect()
}

impl From<ConnectionError> for Error {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::TimedOut | ConnectionError::Reset => Self::TimedOut,
            ConnectionError::LocallyClosed => Self::Closed,
            ConnectionError::ApplicationClosed(close) => match close.error_code {
                REFUSED => Self::Refused(printable(&close.reason)),
                FAULT => Self::Fault(printable(&close.reason)),
                _ => Self::Closed,
            },
            ConnectionError::ConnectionClosed(close)
                if close.error_code == quinn::TransportErrorCode::CONNECTION_REFUSED =>
            {
                Self::Refused("the server has too many connections to take another".into())
            }
            other => Self::Fault(printable(other.to_string().as_bytes())),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        if let ReadError::ConnectionLost(cause) = error { cause.into() } else { Self::Closed }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        if let WriteError::ConnectionLost(cause) = error { cause.into() } else { Self::Closed }
    }
}
