//! The certificate that each server had when this player first joined it.

use std::sync::Mutex;

use anyhow::{Context, Result};
use sconce_net::quic::Fingerprint;

use super::{Address, table::Table};

const PINS: Table = Table { file: "known_servers.txt", title: "known servers" };

pub fn of(server: &Address) -> Result<Option<Fingerprint>> {
    let (pin, path) = (PINS.read()?.remove(&server.to_string()), PINS.path()?);
    pin.map(|pin| pin.parse())
        .transpose()
        .with_context(|| format!("{}: the line for {server} is damaged", path.display()))
}

/// In place of any that it had.
pub fn set(server: &Address, certificate: Fingerprint) -> Result<()> {
    PINS.put(&server.to_string(), Some(&certificate.to_string())).map(drop)
}

/// Unless it has one. A player who cannot keep it may still play.
pub fn set_if_new(server: &Address, certificate: Fingerprint) {
    // Bots all meet a server at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    if let Ok(None) = of(server) {
        match set(server, certificate) {
            Ok(()) => tracing::info!("{server} is new here, and will be known by its certificate {certificate}"),
            Err(error) => tracing::warn!("the certificate of {server} will not be remembered: {error:#}"),
        }
    }
}
