//! The shipped game, played from end to end.
