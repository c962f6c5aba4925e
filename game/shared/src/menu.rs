//! The menus: the runtime decides what they hold and do, and the client draws them.

use sconce_scene::Texture;

/// One page, as it is to be shown.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MenuPage {
    /// With none, it is the front page, which bears the game's name.
    pub heading: Option<String>,
    /// From the top. They scroll if they do not all fit.
    pub rows: Vec<MenuRow>,
    /// The index of the row that the keys act on.
    pub chosen: usize,
    /// What there is to say of that row.
    pub note: String,
    /// What there is to see of it, in sRGB that is not to be decoded.
    pub picture: Option<Texture>,
    /// Keys, each with what it would do.
    pub prompts: Vec<[&'static str; 2]>,
    /// What is seen behind it.
    pub backdrop: MenuBackdrop,
}

/// How the level behind a [`MenuPage`] is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuBackdrop {
    /// As the player sees it.
    #[default]
    Game,
    /// From where it looks best, with no player in it.
    Scenery,
    /// With the player standing in it, seen from the front.
    Portrait,
    /// As it is being photographed: the page is small, and leaves the rest unshaded.
    Viewfinder,
}

/// A line of a [`MenuPage`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuRow {
    /// On its left.
    pub label: String,
    /// On its right.
    pub control: MenuControl,
}

impl MenuRow {
    /// A row that shows these.
    pub fn new(label: impl Into<String>, control: MenuControl) -> Self {
        Self { label: label.into(), control }
    }
}

/// What a [`MenuRow`] shows beside its label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuControl {
    /// Nothing. The label is a thing to do.
    Button,
    /// Nothing. The label names the rows below, and cannot be chosen.
    Heading,
    /// A few words about it.
    Remark(String),
    /// One of several values.
    Choice(String),
    /// A value, and how far along its range that is, from 0 to 1.
    Slider(String, f32),
    /// Text that can be changed.
    Field(String),
    /// Text that is being changed: what is before the cursor, and what is after it.
    Typing(String, String),
    /// The names of some keys.
    Keys(Vec<String>),
}

/// What a pointer is over.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MenuSpot {
    /// The index of a row.
    pub row: Option<usize>,
    /// How far it is across the rows' controls, which reach from 0 to 1. The labels are below 0.
    pub across: f32,
    /// It is on the way back to the page before.
    pub is_on_back: bool,
    /// It is clear of the page, over the level.
    pub is_on_level: bool,
}
