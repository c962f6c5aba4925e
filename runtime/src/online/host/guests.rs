//! Who is on a server from elsewhere. The game knows their names, and the network their addresses.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    time::{Duration, Instant},
};

use sconce_net::quic::{self, Peer};
use sconce_shared::{ClientId, ServerGame};

/// How late a coming or going may be logged.
const ROLL_CALL_INTERVAL: Duration = Duration::from_millis(100);
/// How many of a guest's commands may be refused before they lose their connection.
const MAX_REBUKES: u32 = 8;

#[derive(Default)]
pub struct Guests {
    present: BTreeMap<ClientId, Guest>,
    roll_called_at: Option<Instant>,
}

struct Guest {
    peer: Peer,
    /// Once they have played.
    name: Option<String>,
    rebukes: u32,
}

impl Guests {
    pub fn address_of(&self, client: ClientId) -> Option<SocketAddr> {
        self.present.get(&client).map(|guest| guest.peer.address())
    }

    /// Tells those whom `is_meant` picks why, and drops them.
    pub fn dismiss(&mut self, server: &mut dyn ServerGame, why: &str, is_meant: impl Fn(ClientId, SocketAddr) -> bool) {
        for (client, guest) in self.present.extract_if(.., |client, guest| is_meant(*client, guest.peer.address())) {
            server.kick(client, why);
            tracing::info!("{} was sent off: {why}", guest.title());
        }
    }

    pub(super) fn add(&mut self, client: ClientId, peer: Peer) {
        self.present.insert(client, Guest { peer, name: None, rebukes: 0 });
    }

    /// Logs something that a guest was refused. One who keeps at it cannot fill the log.
    pub(super) fn rebuke(&mut self, peer: &Peer, refusal: &str) {
        let Some(guest) = self.present.values_mut().find(|guest| guest.peer == *peer) else { return };
        guest.rebukes += 1;
        if guest.rebukes <= MAX_REBUKES {
            tracing::warn!("{} was refused {refusal}", guest.title());
        } else {
            peer.break_off("too many commands were refused");
        }
    }

    /// Logs who has come, and who has gone.
    pub(super) fn call_roll(&mut self, server: &dyn ServerGame) {
        if self.roll_called_at.is_some_and(|at| at.elapsed() < ROLL_CALL_INTERVAL) {
            return;
        }
        self.roll_called_at = Some(Instant::now());
        let clients = server.clients();
        self.present.retain(|id, guest| {
            match (clients.iter().find(|client| client.id == *id), guest.peer.end()) {
                (Some(client), _) => {
                    if !client.is_loading && guest.name.replace(client.member.name.clone()).is_none() {
                        tracing::info!("{} joined", guest.title());
                    }
                    return true;
                }
                (None, None | Some(quic::Error::Closed)) => tracing::info!("{} left", guest.title()),
                (None, Some(cause)) => tracing::info!("{} left: {cause}", guest.title()),
            }
            false
        });
    }
}

impl Guest {
    fn title(&self) -> String {
        format!("{} ({})", self.name.as_deref().unwrap_or("someone"), self.peer.address())
    }
}
