//! What a realm needs of the program: where it keeps things, and the processes that serve it.

mod keeper;
pub mod npcs;
pub mod watch;

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use ring::rand;
use sconce_formats::decode_text;
use sconce_realm::Visitor;

pub use self::keeper::Keeper;
use crate::{
    bounded,
    cli::{DatabaseArgs, RealmArgs},
    home, secrets,
};

const TOKEN_VARIABLE: &str = "SCONCE_NPC_TOKEN";
const MIN_TOKEN_BYTES: usize = 16;

/// For [`sconce_shared::Rules::hosting`].
pub fn hosting(args: &RealmArgs) -> Result<BTreeMap<String, String>> {
    Ok([("db".into(), database(&args.database)?), ("token".into(), token()?)].into())
}

fn database(args: &DatabaseArgs) -> Result<String> {
    args.db.clone().map_or_else(|| Ok(home::kept("realm.sqlite")?.to_string_lossy().into()), Ok)
}

fn token() -> Result<String> {
    let token = std::env::var(TOKEN_VARIABLE).or_else(|_| kept_secret("npcs.token"))?.trim().to_owned();
    ensure!(token.len() >= MIN_TOKEN_BYTES, "the token for NPCs must be {MIN_TOKEN_BYTES} characters or more");
    Ok(token)
}

/// A bot of this user's has the same account each time, and another user's has another.
pub fn visitor(number: u32) -> Result<Visitor> {
    let secret = kept_secret("bots.token")?;
    let mark = crc32fast::hash(secret.as_bytes()) % 0x100_0000;
    Ok(Visitor::new(&format!("Bot{number}x{mark:06x}"), &secret, u64::from(mark) << 32 | u64::from(number)))
}

fn kept_secret(name: &str) -> Result<String> {
    let path = home::kept(name)?;
    secrets::make_if_missing(&path, || {
        let bits = rand::generate(&rand::SystemRandom::new()).map_err(|_| anyhow!("there are no random numbers"))?;
        Ok(format!("{:032x}\n", u128::from_le_bytes(bits.expose())).into())
    })?;
    let bytes = bounded::read(&path, 1).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode_text(&bytes).trim().into())
}
