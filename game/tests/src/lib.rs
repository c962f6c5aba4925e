//! Whole Sconce matches in virtual time.
