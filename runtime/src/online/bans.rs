//! The addresses that this user's servers turn away.

use std::{collections::BTreeMap, net::IpAddr};

use anyhow::{Context, Result, ensure};
use sconce_net::quic::site_of;

use super::table::Table;

const BANS: Table = Table { file: "bans.txt", title: "banned addresses" };

/// Each with its note.
pub fn all() -> Result<BTreeMap<IpAddr, String>> {
    let path = BANS.path()?;
    let ban = |(address, note): (String, String)| {
        let parsed = address.parse().with_context(|| format!("{}: {address:.80} is not an address", path.display()));
        Ok((site_of(parsed?), note))
    };
    BANS.read()?.into_iter().map(ban).collect()
}

/// The note is one line.
pub fn add(address: IpAddr, note: &str) -> Result<()> {
    BANS.put(&site_of(address).to_string(), Some(note)).map(drop)
}

pub fn remove(address: IpAddr) -> Result<()> {
    let is_meant = |key: &String| key.parse().is_ok_and(|banned| site_of(banned) == site_of(address));
    let keys: Vec<_> = BANS.read()?.into_keys().filter(is_meant).collect();
    ensure!(!keys.is_empty(), "{address} is not banned; `bans` lists those that are");
    keys.iter().try_for_each(|key| BANS.put(key, None).map(drop))
}
