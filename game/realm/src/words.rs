//! What players type, and the plain answer that they get when it will not do.

use std::ops::RangeInclusive;

const NAME_LENGTHS: RangeInclusive<usize> = 3..=16;

pub(crate) enum Refusal {
    /// The command's own usage says what is wrong.
    Usage,
    Because(String),
}

pub(crate) type Answer<T = ()> = Result<T, Refusal>;

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::Because(reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self::Because(reason.into())
    }
}

macro_rules! refuse_unless {
    ($condition:expr, $($reason:tt)+) => {
        if let false = $condition {
            return Err(format!($($reason)+).into());
        }
    };
}
pub(crate) use refuse_unless;

/// The part of a line that has yet to be read.
pub(crate) struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        Some(word).filter(|word| !word.is_empty())
    }
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.trim())
    }

    pub fn word(&mut self) -> Answer<&'a str> {
        self.next().ok_or(Refusal::Usage)
    }

    /// All the rest, which may be nothing.
    pub fn rest(self) -> &'a str {
        self.0
    }

    pub fn text(self) -> Answer<&'a str> {
        Some(self.0).filter(|text| !text.is_empty()).ok_or(Refusal::Usage)
    }

    pub fn number(&mut self, range: RangeInclusive<u32>) -> Answer<u32> {
        self.word()?.parse().ok().filter(|number| range.contains(number)).ok_or(Refusal::Usage)
    }

    /// All the rest, as `[COUNT] THING`. The thing is in lower case, and may be of several words.
    pub fn amount(mut self) -> Answer<(u32, String)> {
        let has_count = self.0.starts_with(|mark: char| !mark.is_alphabetic());
        let count = if has_count { self.number(1..=crate::bag::MAX_COUNT)? } else { 1 };
        Ok((count, self.thing()?))
    }

    pub fn thing(self) -> Answer<String> {
        Ok(Vec::from_iter(self.text()?.split_whitespace()).join(" ").to_lowercase())
    }
}

/// Names keep to ASCII, so that none can be made to look like another.
pub(crate) fn name(word: &str) -> Answer<&str> {
    let is_plain = word.starts_with(|mark: char| mark.is_ascii_alphabetic())
        && word.chars().all(|mark| mark.is_ascii_alphanumeric());
    refuse_unless!(
        is_plain && NAME_LENGTHS.contains(&word.len()),
        "A name is {} to {} letters and digits, from A to Z, and begins with a letter.",
        NAME_LENGTHS.start(),
        NAME_LENGTHS.end()
    );
    Ok(word)
}

pub(crate) fn list<T: ToString>(things: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(things.into_iter().map(|thing| thing.to_string())).join(", ")
}
