//! Whole Sconce matches in virtual time, with no window and no GPU.
//!
//! A [`Match`] is a real server and real clients on a simulated line. A [`Layout`] writes its level.

mod editable;
mod game;
mod layout;
mod log;
mod player;
mod postgres;

pub use game::Match;
pub use layout::Layout;
pub use log::logged;
pub use player::Player;
pub use postgres::Postgres;

/// Asserts that two numbers are within a tolerance, which is a tenth of a unit unless one is given.
#[macro_export]
macro_rules! assert_near {
    ($found:expr, $expected:expr) => {
        $crate::assert_near!($found, $expected, 0.1)
    };
    ($found:expr, $expected:expr, $tolerance:expr) => {{
        let (found, expected) = (f64::from($found), f64::from($expected));
        assert!((found - expected).abs() <= $tolerance, "{} is {found}, not {expected}", stringify!($found));
    }};
}
