//! The certificate that this user's servers are known by.

use anyhow::{Context, Result};
use sconce_net::quic::Identity;

use crate::{bounded, home, secrets};

/// Makes it the first time.
pub fn load() -> Result<Identity> {
    let path = home::kept("server.key")?;
    secrets::make_if_missing(&path, || Ok(Identity::generate()?.to_bytes()))?;
    let read = || anyhow::Ok(Identity::from_bytes(&bounded::read(&path, 1)?)?);
    let remedy = "restore it, or delete it to make another, which players will have to accept";
    read().with_context(|| format!("cannot read {} ({remedy})", path.display()))
}
