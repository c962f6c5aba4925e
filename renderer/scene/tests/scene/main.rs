//! The scene crate, through its public surface.

mod animation;
mod corpus;
mod damage;
mod file;
mod geometry;
mod images;
mod materials;
mod nodes;
mod plain_data;

/// Asserts that two glam values differ by no more than rounding.
macro_rules! assert_near {
    ($found:expr, $expected:expr) => {{
        let (found, expected) = ($found, $expected);
        assert!(found.abs_diff_eq(expected, 1e-4), "found {found}, expected {expected}");
    }};
}
use assert_near;
