//! Console variables: names for the fields of a plain struct, so that people can read and set them as text.
//!
//! The program reads the struct, with its own types. Nothing looks a variable up by name but the console.

mod kinds;

use anyhow::{Result, anyhow};

pub use self::kinds::{Kind, List, Number, OneOf, OrAuto, Secret, Size, Slug, Switch, Text, Whole, Words};

/// A field of a struct `S`.
pub struct Variable<S> {
    /// In lower case.
    pub name: &'static str,
    pub effect: &'static str,
    /// Its value is kept from one run to the next.
    pub is_remembered: bool,
    field: Box<dyn Field<S>>,
}

/// A field of `S`, whatever its type.
trait Field<S> {
    fn choices(&self) -> String;
    fn words(&self) -> Vec<&'static str>;
    fn show(&self, values: S) -> String;
    fn set(&self, values: &mut S, text: &str) -> Result<(), String>;
}

struct Typed<S, K: Kind> {
    kind: K,
    place: fn(&mut S) -> &mut K::Value,
}

impl<S: Clone + 'static> Variable<S> {
    /// The variable for the field that `place` finds.
    pub fn new<K: Kind + 'static>(
        name: &'static str,
        kind: K,
        place: fn(&mut S) -> &mut K::Value,
        effect: &'static str,
    ) -> Self {
        Self { name, effect, is_remembered: true, field: Box::new(Typed { kind, place }) }
    }

    /// The same, lasting only until the game ends.
    pub fn fleeting(self) -> Self {
        Self { is_remembered: false, ..self }
    }

    /// What may be typed, as it follows "expected".
    pub fn choices(&self) -> String {
        self.field.choices()
    }

    /// The values that have names, in order.
    pub fn words(&self) -> Vec<&'static str> {
        self.field.words()
    }

    /// Its value, in words that [`set`](Self::set) takes, unless it is a [`Secret`].
    pub fn get(&self, values: &S) -> String {
        self.field.show(values.clone())
    }

    /// A wrong value changes nothing.
    pub fn set(&self, values: &mut S, text: &str) -> Result<()> {
        self.field.set(values, text).map_err(|problem| anyhow!("{} cannot be {text:?}: {problem}", self.name))
    }

    /// The one of `cycle` that follows its value. The first follows the last, and any that is not among them.
    pub fn next_among<'a>(&self, values: &S, cycle: &[&'a str]) -> Result<Option<&'a str>> {
        let mut next = 0;
        for (index, text) in cycle.iter().enumerate() {
            let mut tried = values.clone();
            self.set(&mut tried, text)?;
            if self.get(&tried) == self.get(values) {
                next = (index + 1) % cycle.len();
            }
        }
        Ok(cycle.get(next).copied())
    }
}

impl<S, K: Kind> Field<S> for Typed<S, K> {
    fn choices(&self) -> String {
        self.kind.choices()
    }

    fn words(&self) -> Vec<&'static str> {
        self.kind.words()
    }

    fn show(&self, mut values: S) -> String {
        self.kind.show((self.place)(&mut values))
    }

    fn set(&self, values: &mut S, text: &str) -> Result<(), String> {
        *(self.place)(values) = self.kind.read(text)?;
        Ok(())
    }
}
