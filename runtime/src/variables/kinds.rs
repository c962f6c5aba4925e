//! The kinds of value that a variable or an option can have, each to and from text.

use glam::UVec2;
use sconce_renderer::Renderer;
use sconce_shared::Guise;

pub trait Kind {
    type Value;
    /// Otherwise what is typed is put in lower case.
    const KEEPS_CASE: bool = false;

    fn parse(&self, text: &str) -> Option<Self::Value>;

    fn show(&self, value: &Self::Value) -> String;

    /// What may be typed, as it follows "expected".
    fn choices(&self) -> String;

    /// The values that have names, in order.
    fn words(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Reads what a person typed. The error says what would be right.
    fn read(&self, text: &str) -> Result<Self::Value, String> {
        let text = if Self::KEEPS_CASE { text.into() } else { text.to_ascii_lowercase() };
        self.parse(text.trim()).ok_or_else(|| format!("expected {}", self.choices()))
    }
}

/// One of a few values, each with a word.
#[derive(Clone, Copy)]
pub struct Words<T: 'static>(pub &'static [(&'static str, T)]);

/// One of a few words, which are known only once the program runs.
pub struct OneOf(pub Vec<&'static str>);

/// A picture's width and height.
#[derive(Clone, Copy)]
pub struct Size;

/// A number from the first to the second.
#[derive(Clone, Copy)]
pub struct Number(pub f32, pub f32);

/// A whole number from the first to the second.
#[derive(Clone, Copy)]
pub struct Whole(pub u32, pub u32);

/// One line of up to this many characters, in its own letter case.
pub struct Text(pub usize);

/// A name that is safe in a path, or `none`.
pub struct Slug;

/// Words with spaces or commas between them, or `none`.
pub struct List;

/// Any text, or `none`. It is never shown.
pub struct Secret;

/// On or off, in any of the usual words.
#[derive(Clone, Copy)]
pub struct Switch;

/// A value of another kind, or `auto` for none: the program's own choice.
pub struct OrAuto<K>(pub K);

impl<T: Copy + PartialEq> Kind for Words<T> {
    type Value = T;

    fn parse(&self, text: &str) -> Option<T> {
        self.0.iter().find(|word| word.0 == text).map(|word| word.1)
    }

    fn show(&self, value: &T) -> String {
        self.0.iter().find(|word| word.1 == *value).map_or("unknown", |word| word.0).into()
    }

    fn choices(&self) -> String {
        OneOf(self.words()).choices()
    }

    fn words(&self) -> Vec<&'static str> {
        self.0.iter().map(|word| word.0).collect()
    }
}

impl Kind for OneOf {
    type Value = &'static str;

    fn parse(&self, text: &str) -> Option<&'static str> {
        self.0.iter().copied().find(|word| word.eq_ignore_ascii_case(text))
    }

    fn show(&self, value: &&'static str) -> String {
        (*value).into()
    }

    fn choices(&self) -> String {
        match &self.0[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            only => only.concat(),
        }
    }

    fn words(&self) -> Vec<&'static str> {
        self.0.clone()
    }
}

impl Kind for Size {
    type Value = UVec2;

    fn parse(&self, text: &str) -> Option<UVec2> {
        let side = |text: &str| Whole(1, Renderer::MAX_SIDE).parse(text.trim());
        let (width, height) = text.split_once(['x', '×'])?;
        Some(UVec2::new(side(width)?, side(height)?))
    }

    fn show(&self, size: &UVec2) -> String {
        format!("{}x{}", size.x, size.y)
    }

    fn choices(&self) -> String {
        format!("a width and height from 1 to {}, such as 1280x720", Renderer::MAX_SIDE)
    }
}

impl Kind for Number {
    type Value = f32;

    fn parse(&self, text: &str) -> Option<f32> {
        text.parse().ok().filter(|number| (self.0..=self.1).contains(number))
    }

    fn show(&self, value: &f32) -> String {
        value.to_string()
    }

    fn choices(&self) -> String {
        format!("a number from {} to {}", self.0, self.1)
    }
}

impl Kind for Whole {
    type Value = u32;

    fn parse(&self, text: &str) -> Option<u32> {
        text.parse().ok().filter(|number| (self.0..=self.1).contains(number))
    }

    fn show(&self, value: &u32) -> String {
        value.to_string()
    }

    fn choices(&self) -> String {
        format!("a whole number from {} to {}", self.0, self.1)
    }
}

impl Kind for Text {
    type Value = String;
    const KEEPS_CASE: bool = true;

    fn parse(&self, text: &str) -> Option<String> {
        ((1..=self.0).contains(&text.chars().count()) && !text.contains(char::is_control)).then(|| text.into())
    }

    fn show(&self, value: &String) -> String {
        value.clone()
    }

    fn choices(&self) -> String {
        format!("1 to {} characters", self.0)
    }
}

impl Kind for Slug {
    type Value = String;

    fn parse(&self, text: &str) -> Option<String> {
        let name = if text == "none" { "" } else { text };
        Some(Guise::new(name, "").model).filter(|safe| safe == name)
    }

    fn show(&self, value: &String) -> String {
        if value.is_empty() { "none" } else { value }.into()
    }

    fn choices(&self) -> String {
        "a name, or none".into()
    }
}

impl Kind for List {
    type Value = Vec<String>;

    fn parse(&self, text: &str) -> Option<Vec<String>> {
        let words = text.split(|mark: char| mark == ',' || mark.is_whitespace());
        Some(words.filter(|word| !["", "none"].contains(word)).map(Into::into).collect())
    }

    fn show(&self, value: &Vec<String>) -> String {
        if value.is_empty() { "none".into() } else { value.join(",") }
    }

    fn choices(&self) -> String {
        "names with commas between them, or none".into()
    }
}

impl Kind for Secret {
    type Value = String;
    const KEEPS_CASE: bool = true;

    fn parse(&self, text: &str) -> Option<String> {
        Some(if text == "none" { "" } else { text }.into())
    }

    fn show(&self, value: &String) -> String {
        if value.is_empty() { "none" } else { "hidden" }.into()
    }

    fn choices(&self) -> String {
        "any text, or none".into()
    }
}

impl Kind for Switch {
    type Value = bool;

    fn parse(&self, text: &str) -> Option<bool> {
        match text {
            "on" | "1" | "true" | "yes" => Some(true),
            "off" | "0" | "false" | "no" => Some(false),
            _ => None,
        }
    }

    fn show(&self, value: &bool) -> String {
        if *value { "on" } else { "off" }.into()
    }

    fn choices(&self) -> String {
        "on or off".into()
    }

    fn words(&self) -> Vec<&'static str> {
        vec!["on", "off"]
    }
}

impl<K: Kind> Kind for OrAuto<K> {
    type Value = Option<K::Value>;
    const KEEPS_CASE: bool = K::KEEPS_CASE;

    fn parse(&self, text: &str) -> Option<Self::Value> {
        if text.eq_ignore_ascii_case("auto") { Some(None) } else { self.0.parse(text).map(Some) }
    }

    fn show(&self, value: &Self::Value) -> String {
        value.as_ref().map_or("auto".into(), |value| self.0.show(value))
    }

    fn choices(&self) -> String {
        format!("auto, or {}", self.0.choices())
    }

    fn words(&self) -> Vec<&'static str> {
        [vec!["auto"], self.0.words()].concat()
    }
}
