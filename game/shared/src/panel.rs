//! A small window of text that a server fills, and a client shows.

use serde::{Deserialize, Serialize};

/// A small window of text. A client shows as much of it as there is room for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Panel {
    /// Its heading.
    pub title: String,
    /// Each with what is on its left, and what is on its right.
    pub rows: Vec<[String; 2]>,
    /// A line under them, such as what to type next.
    pub footer: String,
    /// It is for glancing at, and sits small in a corner. Otherwise it is for reading.
    pub is_gauge: bool,
}

impl Panel {
    /// One for reading, with no rows.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds rows.
    pub fn with_rows<L: ToString, R: ToString>(mut self, rows: impl IntoIterator<Item = (L, R)>) -> Self {
        self.rows.extend(rows.into_iter().map(|(left, right)| [left.to_string(), right.to_string()]));
        self
    }

    /// Sets the footer.
    pub fn with_footer(self, footer: impl Into<String>) -> Self {
        Self { footer: footer.into(), ..self }
    }
}
