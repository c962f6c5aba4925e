//! Who is on a server from elsewhere. The game knows their names, and the network their addresses.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    time::{Duration, Instant},
};

use sconce_net::quic::{self, Peer, Question};
use sconce_shared::{ClientId, ServerGame};

/// How late a coming or going may be logged.
const ROLL_CALL_INTERVAL: Duration = Duration::from_millis(100);
/// How many of a guest's commands may be refused before they lose their connection.
const MAX_REBUKES: u32 = 8;
/// And how many questions about files may come to nothing in all. A change of level in mid-download wastes some.
const MAX_WASTED_QUESTIONS: u32 = 1024;
/// A guest who is not playing keeps their place only while they fetch this much in this time.
const LEAST_PROGRESS: (u64, Duration) = (1 << 20, Duration::from_secs(180));

#[derive(Default)]
pub struct Guests {
    present: BTreeMap<ClientId, Guest>,
    roll_called_at: Option<Instant>,
}

struct Guest {
    peer: Peer,
    /// Empty until the first roll call.
    name: String,
    has_played: bool,
    rebukes: u32,
    wasted_questions: u32,
    /// How much they had been sent when they last played or got on with loading, and when that was.
    progress: (u64, Instant),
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
        self.present.insert(
            client,
            Guest {
                peer,
                name: String::new(),
                has_played: false,
                rebukes: 0,
                wasted_questions: 0,
                progress: (0, Instant::now()),
            },
        );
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

    /// Refuses a question about files. One who keeps asking such cannot keep others waiting.
    pub(super) fn turn_down(&mut self, question: Question, why: &str) {
        if let Some(guest) = self.present.values_mut().find(|guest| guest.peer == question.peer) {
            guest.wasted_questions += 1;
            if guest.wasted_questions > MAX_WASTED_QUESTIONS {
                guest.peer.break_off("too many questions were refused");
            }
        }
        question.reply(Err(why.into()));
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
                    guest.name.clone_from(&client.member.name);
                    if !client.is_loading && !std::mem::replace(&mut guest.has_played, true) {
                        tracing::info!("{} joined", guest.title());
                    }
                    guest.check_progress(client.is_loading);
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
    fn check_progress(&mut self, is_loading: bool) {
        let sent = self.peer.traffic().bytes_sent;
        if !is_loading || sent >= self.progress.0 + LEAST_PROGRESS.0 {
            self.progress = (sent, Instant::now());
        } else if self.progress.1.elapsed() > LEAST_PROGRESS.1 {
            self.peer.break_off("the client has taken too long to load the level");
        }
    }

    fn title(&self) -> String {
        format!("{} ({})", if self.name.is_empty() { "someone" } else { &self.name }, self.peer.address())
    }
}
