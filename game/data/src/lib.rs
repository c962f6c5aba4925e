//! The content that ships inside Sconce.

/// The level that is played when none is named.
pub const START_LEVEL: &str = "orrery";

/// Every embedded file, by its name on the search path.
pub const FILES: &[(&str, &[u8])] = &[];
