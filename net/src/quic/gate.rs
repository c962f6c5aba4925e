//! Whom a server lets in.

use std::collections::{BTreeSet, HashMap};
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use super::Error;

/// Connections that have yet to greet, from one site and from all.
const MAX_CALLERS_PER_SITE: usize = 16;
const MAX_CALLERS: usize = 256;
/// A site may get a password wrong this often at once, and once more for each `GUESS_INTERVAL` that it then waits.
const GUESSES: u32 = 5;
const GUESS_INTERVAL: Duration = Duration::from_secs(10);
/// While this many sites have guessed wrongly of late, no other may try.
const MAX_GUESSERS: usize = 4096;

/// What a [`Listener`](super::Listener) asks of those who call. A change does not touch those who are already in.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// The version of what the links will carry. A client must have the same.
    pub protocol: u32,
    /// Anyone may join if it is empty.
    pub password: String,
    /// How many may be in at once.
    pub max_links: usize,
    /// How many of them may be from one [site](site_of), unless that is this machine.
    pub max_links_per_site: usize,
    /// The sites that are turned away.
    pub banned: BTreeSet<IpAddr>,
}

impl Policy {
    /// Lets in 64 who speak `protocol`, and 16 from any one site.
    pub fn new(protocol: u32) -> Self {
        Self { protocol, password: String::new(), max_links: 64, max_links_per_site: 16, banned: BTreeSet::new() }
    }
}

/// Who an address is, for limits and bans: itself in IPv4, and in IPv6 its /64, since a household has all of one.
pub fn site_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub(super) struct Gate {
    pub policy: Policy,
    pub callers: Headcount,
    pub links: Headcount,
    /// When each site's wrong guesses will all have been forgiven.
    guessers: HashMap<IpAddr, Instant>,
}

#[derive(Default)]
pub(super) struct Headcount(Vec<IpAddr>);

impl Headcount {
    fn of(&self, site: IpAddr) -> usize {
        self.0.iter().filter(|other| **other == site && !site.is_loopback()).count()
    }

    pub fn leave(&mut self, site: IpAddr) {
        if let Some(index) = self.0.iter().position(|other| *other == site) {
            self.0.swap_remove(index);
        }
    }
}

impl Gate {
    pub fn new(policy: Policy) -> Self {
        Self { policy, callers: Headcount::default(), links: Headcount::default(), guessers: HashMap::new() }
    }

    /// Counts a caller, if there is room for its handshake.
    pub fn answer(&mut self, site: IpAddr) -> bool {
        let has_room = self.callers.0.len() < MAX_CALLERS && self.callers.of(site) < MAX_CALLERS_PER_SITE;
        self.callers.0.extend(has_room.then_some(site));
        has_room
    }

    /// Counts a link, or says why not. `knows` tries a password, if the caller offers one.
    pub fn admit(&mut self, site: IpAddr, knows: Option<impl FnOnce(&str) -> bool>, now: Instant) -> Result<(), Error> {
        let refuse = |reason: String| Err(Error::Refused(reason));
        if self.policy.banned.contains(&site) {
            return refuse("this address is banned from the server".into());
        }
        match knows {
            _ if self.policy.password.is_empty() => {}
            Some(knows) => self.guess(site, knows(&self.policy.password), now)?,
            None => return refuse("the server needs a password".into()),
        }
        if self.links.0.len() >= self.policy.max_links {
            return refuse(format!("the server is full: it takes {}", self.policy.max_links));
        }
        if self.links.of(site) >= self.policy.max_links_per_site {
            return refuse(format!("the server takes only {} from one address", self.policy.max_links_per_site));
        }
        self.links.0.push(site);
        Ok(())
    }

    /// A site that is out of guesses is told the same whether it is right or wrong.
    pub fn guess(&mut self, site: IpAddr, is_right: bool, now: Instant) -> Result<(), Error> {
        self.guessers.retain(|_, forgiven| *forgiven > now);
        let forgiven = self.guessers.get(&site).copied();
        let is_barred = match forgiven {
            Some(forgiven) => forgiven > now + GUESS_INTERVAL * (GUESSES - 1),
            None => self.guessers.len() >= MAX_GUESSERS,
        };
        if is_barred {
            let seconds = GUESS_INTERVAL.as_secs();
            return Err(Error::Refused(format!("there have been too many wrong passwords; wait {seconds} seconds")));
        }
        if !is_right {
            self.guessers.insert(site, forgiven.unwrap_or(now) + GUESS_INTERVAL);
            return Err(Error::Refused("the password is wrong".into()));
        }
        Ok(())
    }
}

/// These need other addresses than loopback, or time to pass.
#[cfg(test)]
mod tests {
    use super::*;

    fn site(address: &str) -> IpAddr {
        site_of(address.parse().unwrap())
    }

    #[test]
    fn a_household_shares_one_limit_and_this_machine_has_none() {
        let mut gate = Gate::new(Policy { max_links_per_site: 2, ..Policy::new(1) });
        let mut admits = |address| gate.admit(site(address), Some(|_: &str| true), Instant::now()).is_ok();
        assert_eq!(["2001:db8::1", "2001:db8::2", "2001:db8::3"].map(&mut admits), [true, true, false]);
        assert_eq!(["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1"].map(&mut admits), [true, true, false]);
        assert!(["2001:db8:0:1::1", "192.0.2.2", "::1", "::1", "::1"].into_iter().all(admits));
    }

    #[test]
    fn waiting_earns_one_more_guess() {
        let (mut gate, guesser, now) = (Gate::new(Policy::new(1)), site("192.0.2.1"), Instant::now());
        (0..GUESSES).for_each(|_| drop(gate.guess(guesser, false, now)));
        assert!(gate.guess(guesser, true, now).is_err() && gate.guess(site("192.0.2.2"), true, now).is_ok());
        let later = now + GUESS_INTERVAL;
        assert_eq!([true, false, true].map(|it| gate.guess(guesser, it, later).is_ok()), [true, false, false]);
    }
}
