//! Opens a server to others: lets them in, answers what they ask, and sees them out.

mod guests;

use std::{
    io::ErrorKind,
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, anyhow};
use sconce_formats::SearchPath;
use sconce_net::quic::{self, Arrival, Fingerprint, Identity, Listener, Policy, Proof, Question};
use sconce_shared::{LevelId, ServerGame, Trust, message::PROTOCOL_VERSION};

use self::guests::Guests;
use super::{Ask, Bind, Online, Options, STALE, address, bans, identity};
use crate::{
    downloads::{Depot, Stock},
    saves::Whereabouts,
};

/// How much is seen to in one turn, so that a flood cannot hold up a frame.
const ARRIVALS_PER_TURN: usize = 64;
/// Another server, or an editor, may change the bans.
const BANS_INTERVAL: Duration = Duration::from_secs(5);

pub struct Host {
    pub guests: Guests,
    pub certificate: Fingerprint,
    listener: Listener,
    policy: Policy,
    bans_read_at: Instant,
    depot: Depot,
}

/// The running level, as far as downloads are concerned.
pub struct Stall<'a> {
    pub level: LevelId,
    pub files: &'a SearchPath,
    pub whereabouts: &'a Whereabouts,
}

/// A console command from someone who knows `rcon_password`.
pub struct Order {
    /// Not empty.
    pub words: Vec<String>,
    pub question: Question,
}

impl Host {
    pub fn listen(bind: &Bind, online: &Online) -> Result<Self> {
        let (identity, mut policy) = (identity::load()?, Policy::new(PROTOCOL_VERSION));
        policy.banned = bans::all()?.into_keys().collect();
        obey(&mut policy, &online.options);
        let (listener, certificate) = (open(bind, &identity, &policy, online)?, identity.fingerprint());
        Ok(Self {
            guests: Guests::default(),
            certificate,
            listener,
            policy,
            bans_read_at: Instant::now(),
            depot: Depot::start()?,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }

    /// What others can give to `connect`.
    pub fn ways_in(&self) -> Vec<SocketAddr> {
        address::ways_to(self.address())
    }

    pub fn set_options(&mut self, options: &Options) {
        obey(&mut self.policy, options);
        self.listener.set_policy(self.policy.clone());
    }

    /// Reads the bans again, and sends off whoever is now among them.
    pub fn enforce_bans(&mut self, server: &mut dyn ServerGame) -> Result<()> {
        self.bans_read_at = Instant::now();
        self.policy.banned = bans::all()?.into_keys().collect();
        self.listener.set_policy(self.policy.clone());
        let is_banned = |address: SocketAddr| self.policy.banned.contains(&quic::site_of(address.ip()));
        self.guests.dismiss(server, "this address is banned", |_, address| is_banned(address));
        Ok(())
    }

    /// Sees to what has come since the last turn. Whatever is slow is left to other threads.
    pub fn attend(&mut self, server: &mut dyn ServerGame, stall: &Stall, options: &Options) -> Vec<Order> {
        let mut orders = Vec::new();
        for _ in 0..ARRIVALS_PER_TURN {
            match self.listener.poll() {
                Some(Arrival::Link(link)) => {
                    let peer = link.peer().clone();
                    self.guests.add(server.connect(Box::new(link), Trust::Remote), peer);
                }
                Some(Arrival::Question(question)) => orders.extend(self.consider(question, server, stall, options)),
                _ => break,
            }
        }
        self.guests.call_roll(server);
        if self.bans_read_at.elapsed() > BANS_INTERVAL {
            // A file that is being edited may be unreadable for a moment. The last bans hold meanwhile.
            let _ = self.enforce_bans(server);
        }
        orders
    }

    fn consider(
        &mut self,
        question: Question,
        server: &dyn ServerGame,
        stall: &Stall,
        options: &Options,
    ) -> Option<Order> {
        match Ask::decode(&question.bytes) {
            None => question.peer.break_off("a question is garbled"),
            Some(Ask::Manifest(level) | Ask::File(level, _)) if level != stall.level => {
                self.guests.turn_down(question, STALE)
            }
            Some(Ask::Manifest(level)) => {
                let stock = Stock {
                    level,
                    file: server.level_file().unwrap_or_default(),
                    named: server.named_files(),
                    files: stall.files.clone(),
                    whereabouts: stall.whereabouts.clone(),
                };
                self.depot.send_manifest(question, stock, options.allows_downloads);
            }
            Some(Ask::File(level, hash)) if options.allows_downloads => self.depot.send_file(question, level, hash),
            Some(Ask::File(..)) => self.guests.turn_down(question, "the host has turned downloads off"),
            Some(Ask::Command(words, proof)) => match self.authorise(&question, &proof, options) {
                Ok(()) => return Some(Order { words, question }),
                Err(refusal) => {
                    self.guests.rebuke(&question.peer, &format!("rcon: {refusal}"));
                    question.reply(Err(refusal.to_string()));
                }
            },
        }
        None
    }

    fn authorise(&self, question: &Question, proof: &Proof, options: &Options) -> Result<()> {
        match options.rcon_password.as_str() {
            "" => Err(anyhow!("the server has no `rcon_password`, so rcon is off")),
            password => Ok(self.listener.verify(&question.peer, password, proof)?),
        }
    }
}

fn obey(policy: &mut Policy, options: &Options) {
    policy.password = options.password.clone();
    (policy.max_links, policy.max_links_per_site) = (options.max_players as usize, options.max_per_address as usize);
}

fn open(bind: &Bind, identity: &Identity, policy: &Policy, online: &Online) -> Result<Listener> {
    let mut failure = anyhow!("there is no such address to listen on");
    for address in bind.candidates()? {
        match online.network()?.listen(address, identity, policy.clone()) {
            Ok(listener) => return Ok(listener),
            Err(quic::Error::Io(error)) if error.kind() == ErrorKind::AddrInUse => {
                let taken = format!("UDP port {} is in use; is another server running?", address.port());
                return Err(Error::msg(taken)).with_context(|| format!("cannot listen on {address}"));
            }
            Err(error) => failure = Error::new(error).context(format!("cannot listen on {address}")),
        }
    }
    Err(failure)
}
