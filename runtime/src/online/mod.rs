//! Playing with other machines: joining a server, and being one.

mod address;
mod ask;
pub mod bans;
mod host;
mod identity;
pub mod pins;
mod remote;
mod table;

use std::sync::OnceLock;

use anyhow::{Context, Result};
use sconce_net::{Line, LiveLine, quic::Network};

pub use self::{
    address::{Address, Bind},
    ask::{Ask, STALE},
    host::{Host, Order, Stall},
    remote::Remote,
};

/// What the variables say about it.
#[derive(Clone)]
pub struct Options {
    /// Both what a host asks for and what a player offers. There is none if it is empty, as with the next.
    pub password: String,
    pub rcon_password: String,
    pub max_players: u32,
    pub max_per_address: u32,
    pub allows_downloads: bool,
    pub cache_mib: u32,
    pub lag_ms: u32,
    pub jitter_ms: u32,
    pub loss_percent: f32,
}

/// What all of a process's connections share. Drop it after their links, which it then sees off.
#[derive(Default)]
pub struct Online {
    options: Options,
    line: LiveLine,
    /// There is no thread until there is a use for it.
    network: OnceLock<Network>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            password: String::new(),
            rcon_password: String::new(),
            max_players: 64,
            max_per_address: 16,
            allows_downloads: true,
            cache_mib: 2048,
            lag_ms: 0,
            jitter_ms: 0,
            loss_percent: 0.0,
        }
    }
}

impl Online {
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set_options(&mut self, options: Options) {
        let line = Line::lag_ms(options.lag_ms.into()).with_jitter_ms(options.jitter_ms.into());
        self.line.set(line.with_loss(f64::from(options.loss_percent) / 100.0));
        self.options = options;
    }

    /// Whether anything has connected or listened.
    pub fn has_begun(&self) -> bool {
        self.network.get().is_some()
    }

    pub fn network(&self) -> Result<&Network> {
        if let Some(network) = self.network.get() {
            return Ok(network);
        }
        let network = Network::start().context("cannot start the network's thread")?;
        Ok(self.network.get_or_init(|| network))
    }
}
