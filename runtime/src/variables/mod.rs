//! Console variables: names for the fields of a plain struct, so that people can read and set them as text.
//!
//! The program reads the struct, with its own types. Nothing looks a variable up by name but the console.

mod kinds;

use anyhow::{Result, anyhow};

pub use self::kinds::{Kind, Number, OrAuto, Switch, Words};

/// The variables of a struct `S`, and their values.
pub struct Variables<S> {
    values: S,
    list: Vec<Variable<S>>,
}

struct Variable<S> {
    name: &'static str,
    effect: &'static str,
    field: Box<dyn Field<S>>,
}

/// A field of `S`, whatever its type.
trait Field<S> {
    fn choices(&self) -> String;
    fn show(&self, values: S) -> String;
    fn set(&self, values: &mut S, text: &str) -> Result<(), String>;
}

struct Typed<S, K: Kind> {
    kind: K,
    place: fn(&mut S) -> &mut K::Value,
}

impl<S: Clone + 'static> Variables<S> {
    pub fn new(values: S) -> Self {
        Self { values, list: Vec::new() }
    }

    /// Adds a variable for the field that `place` finds. `name` is in lower case.
    pub fn with<K: Kind + 'static>(
        mut self,
        name: &'static str,
        kind: K,
        place: fn(&mut S) -> &mut K::Value,
        effect: &'static str,
    ) -> Self {
        assert!(!self.has(name), "there are two variables called {name}");
        self.list.push(Variable { name, effect, field: Box::new(Typed { kind, place }) });
        self
    }

    pub fn values(&self) -> &S {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut S {
        &mut self.values
    }

    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_ok()
    }

    /// A variable's value, in words that [`set`](Self::set) takes.
    pub fn get(&self, name: &str) -> Result<String> {
        Ok(self.list[self.position(name)?].field.show(self.values.clone()))
    }

    /// A wrong value changes nothing.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let Variable { name, field, .. } = &self.list[self.position(name)?];
        field.set(&mut self.values, text).map_err(|problem| anyhow!("{name} cannot be {text:?}: {problem}"))
    }

    /// For each variable: its name and value, and what it does and takes.
    pub fn help(&self) -> impl Iterator<Item = (String, String)> {
        self.list.iter().map(|Variable { name, effect, field }| {
            (format!("{name} {}", field.show(self.values.clone())), format!("{effect} ({})", field.choices()))
        })
    }

    fn position(&self, name: &str) -> Result<usize> {
        self.list.iter().position(|variable| variable.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.list.iter().map(|variable| variable.name).collect();
            anyhow!("there is no variable {name:?}; there are {}", names.join(", "))
        })
    }
}

impl<S, K: Kind> Field<S> for Typed<S, K> {
    fn choices(&self) -> String {
        self.kind.choices()
    }

    fn show(&self, mut values: S) -> String {
        self.kind.show((self.place)(&mut values))
    }

    fn set(&self, values: &mut S, text: &str) -> Result<(), String> {
        *(self.place)(values) = self.kind.read(text)?;
        Ok(())
    }
}
