//! The classes that Sconce ships, one to a file.

mod brushes;
mod misc_model;
mod player;
mod start;

pub(crate) use player::Player;
pub(crate) use start::PlayerStart;

use crate::class::Classes;

pub(crate) fn standard() -> Classes {
    let mut classes = Classes::default();
    classes.register::<brushes::Brushes>();
    classes.register::<misc_model::MiscModel>();
    classes.register::<PlayerStart>();
    classes
}
