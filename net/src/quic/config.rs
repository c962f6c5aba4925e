//! QUIC and TLS, set up for a game: small packets at a steady rate, where a late one is worth nothing.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use quinn::rustls::crypto::{self, CryptoProvider};
use quinn::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use quinn::{AckFrequencyConfig, ClientConfig, ConnectionId, ConnectionIdGenerator, Endpoint, EndpointConfig};
use quinn::{Runtime, ServerConfig, TokioRuntime, TransportConfig, VarInt};
use socket2::{Domain, Socket, Type};

use super::plain_socket::PlainSocket;
use super::{Error, Identity, MAX_OPEN_QUESTIONS};
use crate::MAX_DATAGRAM_BYTES;

/// Every certificate has this name, as none is known by it.
pub const SERVER_NAME: &str = "sconce";
const APPLICATION: &[u8] = b"sconce";

const IDLE_TIMEOUT_MS: u32 = 10_000;
const KEEP_ALIVE: Duration = Duration::from_secs(2);
/// It paces the handshake's repeats until a round trip has been measured.
const FIRST_ROUND_TRIP: Duration = Duration::from_millis(100);
/// Unless it is told otherwise, QUIC answers every second packet at once, with a packet of its own. The game has its
/// own receipts, so these can wait two ticks; longer would blur the round trip. On a quick line quinn waits only 25 ms.
const ACK_DELAY: Duration = Duration::from_millis(50);
const PACKETS_PER_ACK: u32 = 10;
/// On a congested line the oldest datagram makes way, so none is sent stale.
const UNSENT_DATAGRAM_BYTES: usize = 8 * MAX_DATAGRAM_BYTES;
const UNREAD_DATAGRAM_BYTES: usize = 128 << 10;
/// What a client may have sent and a server not read. Questions that wait for their turn count.
const UNREAD_CLIENT_BYTES: u32 = 256 << 10;
/// What may be sent and not acknowledged: 10 MB a second of downloads, at a round trip of 100 ms.
const UNACKNOWLEDGED_BYTES: u64 = 1 << 20;
/// Room for a burst from every client while the thread is kept waiting. The system may give less.
const SOCKET_BUFFER_BYTES: usize = 2 << 20;
/// First packets that wait for the listener, each of which holds memory.
const MAX_KNOCKS: usize = 1024;
const KNOCK_BYTES: u64 = 16 << 10;

/// ring is easy to cross-build. rustls deprecates it for having no post-quantum key exchange, which a game can bear.
#[allow(deprecated)]
fn provider() -> Arc<CryptoProvider> {
    crypto::ring::default_provider().into()
}

fn transport() -> TransportConfig {
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(PACKETS_PER_ACK.into()).max_ack_delay(Some(ACK_DELAY));
    let mut transport = TransportConfig::default();
    transport
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .initial_rtt(FIRST_ROUND_TRIP)
        .ack_frequency_config(Some(acks))
        .mtu_discovery_config(None)
        .datagram_send_buffer_size(UNSENT_DATAGRAM_BYTES)
        .datagram_receive_buffer_size(Some(UNREAD_DATAGRAM_BYTES))
        .send_window(UNACKNOWLEDGED_BYTES)
        .max_concurrent_uni_streams(0u32.into())
        .max_concurrent_bidi_streams(0u32.into());
    transport
}

pub fn server(identity: &Identity) -> Result<ServerConfig, Error> {
    let (certificate, key) = identity.to_der();
    let mut tls = rustls::ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .and_then(|tls| tls.with_no_client_auth().with_single_cert(vec![certificate], key.into()))
        .map_err(|error| Error::Identity(error.to_string()))?;
    (tls.alpn_protocols, tls.send_tls13_tickets) = (vec![APPLICATION.into()], 0);

    let mut transport = transport();
    transport.max_concurrent_bidi_streams((1 + MAX_OPEN_QUESTIONS as u32).into());
    transport.receive_window(UNREAD_CLIENT_BYTES.into());
    let tls = QuicServerConfig::try_from(tls).expect("ring has QUIC's first cipher");
    let mut config = ServerConfig::with_crypto(Arc::new(tls));
    config.transport_config(transport.into()).max_incoming(MAX_KNOCKS).incoming_buffer_size(KNOCK_BYTES);
    Ok(config)
}

pub fn client() -> ClientConfig {
    let provider = provider();
    let mut tls = rustls::ClientConfig::builder_with_provider(Arc::clone(&provider))
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(HoldsItsKey(provider)))
        .with_no_client_auth();
    tls.alpn_protocols = vec![APPLICATION.into()];
    let mut config =
        ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).expect("ring has QUIC's first cipher")));
    config.transport_config(transport().into());
    config
}

/// A server's endpoint, or with no configuration a client's. `[::]` takes IPv4 too. Call it in the runtime's context.
pub fn endpoint(address: SocketAddr, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    let mut config = EndpointConfig::default();
    if server.is_some() {
        let _ = socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    } else {
        config.cid_generator(|| Box::new(NoConnectionId));
    }
    socket.bind(&address.into())?;
    let socket = UdpSocket::from(socket);
    let socket = TokioRuntime.wrap_udp_socket(socket.try_clone()?).or_else(|_| PlainSocket::wrap(socket))?;
    Endpoint::new_with_abstract_socket(config, server, socket, Arc::new(TokioRuntime))
}

/// A client has a socket for each connection, so its packets need no id: eight bytes less in every snapshot.
struct NoConnectionId;

impl ConnectionIdGenerator for NoConnectionId {
    fn generate_cid(&mut self) -> ConnectionId {
        ConnectionId::new(&[])
    }

    fn cid_len(&self) -> usize {
        0
    }

    fn cid_lifetime(&self) -> Option<Duration> {
        None
    }
}

/// Checks that a server has the key of the certificate that it shows. Whether that is the right certificate is
/// decided by its fingerprint, after the handshake and before the client says anything.
#[derive(Debug)]
struct HoldsItsKey(Arc<CryptoProvider>);

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}
