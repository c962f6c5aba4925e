//! Sconce's game client.
