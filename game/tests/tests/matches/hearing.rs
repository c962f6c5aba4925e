//! What a player hears.
