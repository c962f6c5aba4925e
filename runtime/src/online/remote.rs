//! Keeps a client on a remote server: calls it, fetches each level's files, and calls again if the line drops.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, anyhow, ensure};
use sconce_net::quic::{self, Dial, Peer, Pending, QuicLink};
use sconce_shared::{ClientGame, message::PROTOCOL_VERSION};

use super::{Address, Online, pins};
use crate::downloads::{Fetch, LevelFiles, Manifest, Outfitter};

/// After a time-out. Each takes eight seconds to fail, so a server has most of a minute to come back.
const REDIALS: u32 = 6;
/// For a server to name a level, or to put the player in one that is loaded.
const PATIENCE: Duration = Duration::from_secs(60);
/// A server must not be able to have a player call whom it likes, as fast as it likes.
const MAX_REFERRALS_A_MINUTE: usize = 12;

pub struct Remote {
    pub address: Address,
    outfitter: Arc<Outfitter>,
    call: Call,
    redials_left: u32,
    /// When it was lately sent on to another server.
    referrals: Vec<Instant>,
}

enum Call {
    Ringing(Pending<QuicLink>),
    Open(Stay),
}

struct Stay {
    peer: Peer,
    fetch: Option<Fetch>,
    /// Those that the client was last given.
    files: Option<Arc<LevelFiles>>,
    /// When it last had a level to play or to fetch.
    busy_at: Instant,
}

impl Remote {
    pub fn call(address: Address, outfitter: Arc<Outfitter>, online: &Online) -> Result<Self> {
        Ok(Self { call: Call::new(&address, online)?, address, outfitter, redials_left: 0, referrals: Vec::new() })
    }

    /// The server, once it has answered.
    pub fn peer(&self) -> Option<&Peer> {
        if let Call::Open(stay) = &self.call { Some(&stay.peer) } else { None }
    }

    /// Of the level that the client is in.
    pub fn manifest(&self) -> Option<&Manifest> {
        if let Call::Open(Stay { files: Some(files), .. }) = &self.call { Some(&files.manifest) } else { None }
    }

    /// Updates the client, and gives it what it waits for. After an error there is no more to be done.
    pub fn update(&mut self, client: &mut dyn ClientGame, online: &Online, now: Duration) -> Result<()> {
        if let Call::Ringing(pending) = &mut self.call {
            client.show_progress(Some((format!("Connecting to {}", self.address), 0)));
            match pending.wait(Duration::ZERO) {
                None => {}
                Some(Ok(link)) => self.open(link, client, online),
                Some(Err(quic::Error::TimedOut)) if self.redials_left > 0 => self.redial(online)?,
                Some(Err(error)) => return Err(self.explain(error)),
            }
        }
        let updated = client.update(now).map_err(Error::from_boxed);
        if let Some(address) = client.take_referral() {
            return self.follow(&address, online).with_context(|| format!("{} has sent the player on", self.address));
        }
        let Call::Open(stay) = &mut self.call else { return updated };
        let Err(error) = updated.and_then(|()| stay.supply(client, &self.outfitter)) else { return Ok(()) };
        client.disconnect();
        match stay.peer.end() {
            Some(quic::Error::TimedOut) => {
                tracing::warn!("the connection to {} timed out; connecting again", self.address);
                self.redials_left = REDIALS;
                self.redial(online)
            }
            Some(fault @ quic::Error::Fault(_)) => Err(fault).context(self.address.clone()),
            _ => Err(error).context(self.address.clone()),
        }
    }

    fn open(&mut self, link: QuicLink, client: &mut dyn ClientGame, online: &Online) {
        let peer = link.peer().clone();
        peer.fingerprint().into_iter().for_each(|certificate| pins::set_if_new(&self.address, certificate));
        client.connect(Box::new(online.line.over(link, self.address.port.into())));
        self.call = Call::Open(Stay { peer, fetch: None, files: None, busy_at: Instant::now() });
    }

    fn follow(&mut self, address: &str, online: &Online) -> Result<()> {
        self.referrals.retain(|at| at.elapsed() < Duration::from_secs(60));
        self.referrals.push(Instant::now());
        ensure!(self.referrals.len() <= MAX_REFERRALS_A_MINUTE, "that has happened too often");
        let address = address.parse().map_err(Error::msg)?;
        tracing::info!("going on to {address}");
        (self.call, self.address, self.redials_left) = (Call::new(&address, online)?, address, 0);
        Ok(())
    }

    fn redial(&mut self, online: &Online) -> Result<()> {
        self.redials_left -= 1;
        self.call = Call::new(&self.address, online)?;
        Ok(())
    }

    /// Adds what to do about it.
    fn explain(&self, error: quic::Error) -> Error {
        let address = &self.address;
        let error = match error {
            quic::Error::TimedOut => anyhow!(
                "it timed out. Is a server running there, and is UDP port {} open in its firewall and forwarded by \
                 its router?",
                address.port
            ),
            quic::Error::Changed(found) => anyhow!(
                "its certificate has changed since the last visit, so this may be an impostor. If its host confirms \
                 the new one, accept it with the console command `trust {address} {found}`, or run \
                 `sconce +trust {address} {found} +connect {address}`"
            ),
            quic::Error::Refused(reason) if reason.contains("password") => {
                anyhow!("{reason}; set the variable `password` before `connect`")
            }
            other => other.into(),
        };
        error.context(format!("cannot connect to {address}"))
    }
}

impl Call {
    fn new(address: &Address, online: &Online) -> Result<Self> {
        let mut dial = Dial::new(&address.host, address.port, PROTOCOL_VERSION);
        (dial.password, dial.pinned) = (online.options.password.clone(), pins::of(address)?);
        Ok(Self::Ringing(online.network()?.dial(dial)))
    }
}

impl Stay {
    /// Fetches the files of the level that the client wants, if it does.
    fn supply(&mut self, client: &mut dyn ClientGame, outfitter: &Arc<Outfitter>) -> Result<()> {
        let wanted = client.wanted_level().map(|(level, _)| level);
        self.fetch.take_if(|fetch| Some(fetch.level) != wanted);
        if let (Some(level), None) = (wanted, &self.fetch) {
            self.fetch = Some(Fetch::start(self.peer.clone(), level, Arc::clone(outfitter))?);
        }
        // A fetch that the connection's end cut short says less than the farewell, which the client has yet to read.
        if self.peer.end().is_none()
            && let Some(files) = self.fetch.as_mut().map(Fetch::finish).transpose()?.flatten()
        {
            client.set_files(self.files.insert(files).clone());
        }

        let progress = self.fetch.as_ref().and_then(Fetch::progress);
        if client.level().is_some() || progress.is_some() {
            self.busy_at = Instant::now();
        }
        client.show_progress(client.level().is_none().then(|| progress.unwrap_or(("Joining".into(), 0))));
        ensure!(self.busy_at.elapsed() < PATIENCE, "the server has not let the player into a level");
        Ok(())
    }
}
