//! Movement, collision and messages that Sconce's client and server share.
