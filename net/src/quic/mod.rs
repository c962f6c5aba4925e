//! Links between machines, over QUIC.
//!
//! A [`Network`] is the thread that does the I/O. It [listens](Network::listen) or [dials](Network::dial), and either
//! way gives a [`QuicLink`] for the game and a [`Peer`] for whoever runs the game. A connection carries:
//!
//! - datagrams, as QUIC's own;
//! - one stream that the client opens, which begins with its greeting and the server's welcome, and goes on with the
//!   reliable messages of both, each behind its length;
//! - a further stream for each [`Question`] of the client's, so that a download holds up nothing else.
//!
//! There is no authority to vouch for a game server, so each has an [`Identity`] of its own making, and a client
//! remembers its [`Fingerprint`]. A password never crosses the wire: a [`Proof`] does, which fits one connection only.

mod config;
mod dial;
mod dispatch;
mod error;
mod frame;
mod gate;
mod greeting;
mod identity;
mod link;
mod listener;
mod network;
mod peer;
mod plain_socket;
mod question;

pub use self::dial::Dial;
pub use self::dispatch::Dispatch;
pub use self::error::Error;
pub use self::gate::{Policy, site_of};
pub use self::identity::{Fingerprint, Identity};
pub use self::link::{MAX_CLIENT_MESSAGE_BYTES, QuicLink};
pub use self::listener::{Arrival, Listener};
pub use self::network::{Network, Pending};
pub use self::peer::{Peer, Proof, Traffic};
pub use self::question::{Answer, MAX_OPEN_QUESTIONS, Question};
