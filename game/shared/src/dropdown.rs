//! The drop-down console: the runtime edits and runs its lines, and the client draws them.

/// A change to what the drop-down console shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConsoleEvent {
    /// Adds text to the scrollback, whether or not the console is open. It need not be trusted.
    Print(Tone, String),
    /// Empties the scrollback.
    Clear,
    /// The console is open, and this is being typed: the text before the cursor, and the text after it.
    Prompt(String, String),
    /// The console is closed.
    Close,
    /// Scrolls back by this many rows, or forward if it is negative, as far as there is text.
    ScrollRows(i32),
    /// The same, by the console's height.
    ScrollPages(i32),
}

/// What kind of line the console shows, which gives it its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// What the player typed.
    Typed,
    /// What a command printed.
    Result,
    /// Something logged in passing.
    Remark,
    /// A warning.
    Warning,
    /// An error.
    Error,
}
