//! Bots play whole matches.
