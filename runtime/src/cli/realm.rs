//! The options that only a realm has.

use clap::Args;

use super::DataArgs;
use crate::online::Address;

#[derive(Args)]
pub struct DatabaseArgs {
    /// The realm's database: an SQLite file, or postgres://USER:PASSWORD@HOST/NAME [default: realm.sqlite, in the user's data folder]
    #[arg(long, value_name = "FILE|URL", env = "SCONCE_DB", hide_env_values = true)]
    pub db: Option<String>,
}

#[derive(Args)]
pub struct RealmArgs {
    #[command(flatten)]
    pub database: DatabaseArgs,
    /// Start no `sconce npcs` for the realm
    #[arg(long)]
    pub no_npcs: bool,
}

#[derive(Args)]
pub struct NpcsArgs {
    /// The realm's server: HOST or HOST:PORT
    #[arg(value_name = "ADDR")]
    pub address: Address,
    /// The server's password
    #[arg(long, value_name = "TEXT", env = "SCONCE_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// The server has started this process, and ends it by closing its standard input.
    #[arg(long, hide = true)]
    pub kept: bool,
    #[command(flatten)]
    pub data: DataArgs,
}

#[derive(Args)]
pub struct WatchArgs {
    #[command(flatten)]
    pub database: DatabaseArgs,
    /// Look once, and exit
    #[arg(long)]
    pub once: bool,
    /// Print a JSON object for each report
    #[arg(long)]
    pub json: bool,
}
