//! The realm, played by real clients in virtual time against real databases.

mod bad_input;
mod npcs;
mod servers;
mod table;
mod village;
mod watch;
