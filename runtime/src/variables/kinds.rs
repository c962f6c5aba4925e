//! The kinds of value that a variable or an option can have, each to and from text.

pub trait Kind {
    type Value;

    fn parse(&self, text: &str) -> Option<Self::Value>;

    fn show(&self, value: &Self::Value) -> String;

    /// What may be typed, as it follows "expected".
    fn choices(&self) -> String;

    /// The values that have names, in order.
    fn words(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Reads what a person typed, in any letter case. The error says what would be right.
    fn read(&self, text: &str) -> Result<Self::Value, String> {
        self.parse(&text.trim().to_ascii_lowercase()).ok_or_else(|| format!("expected {}", self.choices()))
    }
}

/// One of a few values, each with a word.
#[derive(Clone, Copy)]
pub struct Words<T: 'static>(pub &'static [(&'static str, T)]);

/// A number from the first to the second.
#[derive(Clone, Copy)]
pub struct Number(pub f32, pub f32);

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
        match &self.words()[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            only => only.concat(),
        }
    }

    fn words(&self) -> Vec<&'static str> {
        self.0.iter().map(|word| word.0).collect()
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

    fn parse(&self, text: &str) -> Option<Self::Value> {
        if text == "auto" { Some(None) } else { self.0.parse(text).map(Some) }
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
