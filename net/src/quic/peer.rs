//! The other end of a connection, as whoever runs a game sees it.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use quinn::Connection;
use quinn::rustls::pki_types::CertificateDer;
use ring::hmac;

use super::error::{DONE, FAULT, REFUSED};
use super::network::Tasks;
use super::{Error, Fingerprint};

const PROOF_LABEL: &[u8] = b"EXPORTER-sconce-password";

/// Shows that its maker knows a password. It is an HMAC of a secret that only the two ends of one connection have, so
/// it is of no use on another: a false server cannot pass it on to the true one.
pub type Proof = [u8; 32];

/// A handle on a connection, which stays with the runtime while the link goes to the game.
#[derive(Clone)]
pub struct Peer {
    pub(super) connection: Connection,
    pub(super) tasks: Tasks,
    address: SocketAddr,
    /// Held while an answer is sent. They share one window, so sent together some would wait until they seemed stalled.
    pub(super) answering: Arc<tokio::sync::Mutex<()>>,
    /// Why this end broke the connection off, if it did.
    fault: Arc<OnceLock<String>>,
}

/// What a connection has carried, as UDP payload: QUIC's own bytes count, and IP's and UDP's do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// To the other end.
    pub bytes_sent: u64,
    /// From it.
    pub bytes_received: u64,
}

impl Peer {
    pub(super) fn new(connection: Connection, tasks: Tasks) -> Self {
        let address =
            SocketAddr::new(connection.remote_address().ip().to_canonical(), connection.remote_address().port());
        Self { connection, tasks, address, answering: Arc::default(), fault: Arc::default() }
    }

    /// Where it was at the handshake. A client may move, but nothing shows at once that a new address is its own.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Of a server's certificate. A client has none.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let chain = self.connection.peer_identity()?.downcast::<Vec<CertificateDer>>().ok()?;
        chain.first().map(|certificate| Fingerprint::of(certificate))
    }

    /// Since the first packet.
    pub fn traffic(&self) -> Traffic {
        let stats = self.connection.stats();
        Traffic { bytes_sent: stats.udp_tx.bytes, bytes_received: stats.udp_rx.bytes }
    }

    /// Why the connection is over, once it is.
    pub fn end(&self) -> Option<Error> {
        let reason = self.connection.close_reason()?;
        Some(self.fault.get().map_or_else(|| reason.into(), |fault| Error::fault(fault)))
    }

    /// Closes the connection at once, for something that the other end did, and tells it what.
    pub fn break_off(&self, fault: &str) {
        self.close(&Error::fault(fault));
    }

    /// For the other end to give to [`Listener::verify`](super::Listener::verify).
    pub fn prove(&self, password: &str) -> Proof {
        hmac::sign(&key(password), &self.secret()).as_ref().try_into().expect("SHA-256 gives 32 bytes")
    }

    /// Takes the same time however much of the proof is right.
    pub(super) fn knows(&self, password: &str, proof: &Proof) -> bool {
        hmac::verify(&key(password), &self.secret(), proof).is_ok()
    }

    pub(super) fn close(&self, cause: &Error) {
        // Closing again would replace the reason.
        if self.connection.close_reason().is_some() {
            return;
        }
        match cause {
            Error::Refused(reason) => self.connection.close(REFUSED, reason.as_bytes()),
            Error::Fault(fault) => self.connection.close(FAULT, self.fault.get_or_init(|| fault.clone()).as_bytes()),
            _ => self.connection.close(DONE, &[]),
        }
    }

    fn secret(&self) -> [u8; 32] {
        let mut secret = [0; 32];
        self.connection.export_keying_material(&mut secret, PROOF_LABEL, &[]).expect("the handshake is over");
        secret
    }
}

impl PartialEq for Peer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fault, &other.fault)
    }
}

fn key(password: &str) -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, password.as_bytes())
}
