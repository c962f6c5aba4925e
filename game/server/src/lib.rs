//! Sconce's authoritative game server.
