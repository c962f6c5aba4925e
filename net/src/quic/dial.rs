//! Calling a server.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use quinn::Connection;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::network::Tasks;
use super::{Error, Fingerprint, Network, Peer, Pending, QuicLink, config, frame, greeting};

/// For all of it, from looking up the name to the welcome.
const PATIENCE: Duration = Duration::from_secs(8);
/// A name's addresses are raced, each this long after the one before (RFC 8305).
const HEAD_START: Duration = Duration::from_millis(250);
const MAX_ADDRESSES: usize = 8;

/// Whom to call, and what to tell them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Dial {
    /// A name, or an IPv4 or IPv6 address with no brackets.
    pub host: String,
    /// Its UDP port.
    pub port: u16,
    /// As in the server's [`Policy`](super::Policy).
    pub protocol: u32,
    /// There is none if it is empty.
    pub password: String,
    /// The certificate that the server must have. With none, any will do.
    pub pinned: Option<Fingerprint>,
}

impl Dial {
    /// With no password and no pin.
    pub fn new(host: &str, port: u16, protocol: u32) -> Self {
        Self { host: host.into(), port, protocol, password: String::new(), pinned: None }
    }
}

impl Network {
    /// Connects to a server, from a socket of the link's own. It succeeds or fails within eight seconds.
    pub fn dial(&self, dial: Dial) -> Pending<QuicLink> {
        let call = call(dial, self.tasks.clone());
        self.tasks.begin(async { timeout(PATIENCE, call).await.unwrap_or(Err(Error::TimedOut)) })
    }
}

async fn call(dial: Dial, tasks: Tasks) -> Result<QuicLink, Error> {
    let peer = Peer::new(first_to_answer(&dial.host, dial.port).await?, tasks);
    let found = peer.fingerprint().ok_or_else(|| Error::fault("the server has no certificate"))?;
    if dial.pinned.is_some_and(|pinned| pinned != found) {
        return Err(Error::Changed(found));
    }
    let proof = (!dial.password.is_empty()).then(|| peer.prove(&dial.password));
    let (mut send, mut receive) = peer.connection.open_bi().await?;
    frame::write(&mut send, &greeting::encode(dial.protocol, proof)).await?;
    frame::read(&mut receive, 0).await?;
    Ok(QuicLink::start(peer, send, receive))
}

async fn first_to_answer(host: &str, port: u16) -> Result<Connection, Error> {
    let addresses = tokio::net::lookup_host((host, port)).await.map_err(Error::Lookup)?;
    let mut race: JoinSet<_> = (addresses.take(MAX_ADDRESSES).zip(0..))
        .map(|(address, place)| async move {
            if place > 0 {
                sleep(HEAD_START * place).await;
            }
            shake_hands(address).await
        })
        .collect();
    let mut failure = Error::Lookup(io::ErrorKind::NotFound.into());
    while let Some(Ok(outcome)) = race.join_next().await {
        match outcome {
            Ok(connection) => return Ok(connection),
            // That this machine has no IPv6 says less than anything a server said.
            Err(Error::Io(_)) if !matches!(failure, Error::Lookup(_)) => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn shake_hands(server: SocketAddr) -> Result<Connection, Error> {
    let near: IpAddr = match server.ip() {
        // A game on this machine needs no socket that others can reach.
        IpAddr::V4(far) if far.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(far) if far.is_loopback() => far.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = config::endpoint(SocketAddr::new(near, 0), None)?;
    Ok(endpoint.connect_with(config::client(), server, config::SERVER_NAME).map_err(io::Error::other)?.await?)
}
