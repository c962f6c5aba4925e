//! Where sound goes.

/// What a client plays sound on.
pub trait Speakers {}
