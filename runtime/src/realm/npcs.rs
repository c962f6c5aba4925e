//! `sconce npcs`: drives a share of a realm's NPCs, and comes back to it after a break.

use std::{
    io, process,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use sconce_net::quic::Dial;
use sconce_realm::Driver;
use sconce_shared::{TICK, message::PROTOCOL_VERSION};

use crate::{
    cli::NpcsArgs,
    content,
    downloads::{Cache, Fetch, Outfitter},
    interrupts::Interrupts,
    online::{Online, pins},
    terminal,
};

const REDIAL: Duration = Duration::from_secs(2);

pub fn run(args: &NpcsArgs) -> Result<()> {
    if args.kept {
        thread::spawn(|| {
            drop(io::copy(&mut io::stdin(), &mut io::sink()));
            process::exit(0)
        });
    }
    let (online, interrupts, token) = (Online::default(), Interrupts::catch()?, super::token()?);
    let outfitter = Outfitter::new(content::search_path(&args.data)?, Cache::open(online.options().cache_mib)?);
    let mut shift = Shift { args, online: &online, interrupts: &interrupts, outfitter, token, has_driven: false };
    loop {
        match shift.work().with_context(|| format!("cannot drive the NPCs of {}", args.address)) {
            Err(error) if shift.has_driven && !args.kept && !interrupts.has_come() => {
                tracing::warn!("{}; trying again", terminal::describe(&error));
                thread::sleep(REDIAL);
            }
            // Its keeper starts another, if its server goes on.
            Err(_) if shift.has_driven => return Ok(()),
            outcome => return outcome,
        }
    }
}

struct Shift<'a> {
    args: &'a NpcsArgs,
    online: &'a Online,
    interrupts: &'a Interrupts,
    outfitter: Arc<Outfitter>,
    token: String,
    has_driven: bool,
}

impl Shift<'_> {
    /// For as long as one connection lasts.
    fn work(&mut self) -> Result<()> {
        let NpcsArgs { address, password, kept, .. } = self.args;
        let mut dial = Dial::new(&address.host, address.port, PROTOCOL_VERSION);
        (dial.password, dial.pinned) = (password.clone().unwrap_or_default(), pins::of(address)?.filter(|_| !kept));
        let mut ringing = self.online.network()?.dial(dial);
        let link = loop {
            match ringing.wait(TICK) {
                Some(answer) => break answer?,
                None if self.interrupts.has_come() => return Ok(()),
                None => {}
            }
        };
        let peer = link.peer().clone();
        peer.fingerprint().filter(|_| !kept).into_iter().for_each(|certificate| pins::set_if_new(address, certificate));
        let (mut driver, mut fetch, began) = (Driver::new(Box::new(link), &self.token), None, Instant::now());
        while !self.interrupts.has_come() {
            driver.update(began.elapsed())?;
            if driver.is_driving() && !std::mem::replace(&mut self.has_driven, true) {
                tracing::info!("driving NPCs for {address}");
            }
            if let (Some(level), None) = (driver.wanted_level(), &fetch) {
                fetch = Some(Fetch::start(peer.clone(), level, Arc::clone(&self.outfitter))?);
            }
            if let Some(files) = fetch.as_mut().map(Fetch::finish).transpose()?.flatten() {
                fetch = None;
                driver.set_files(&*files)?;
            }
            thread::sleep(TICK);
        }
        Ok(())
    }
}
