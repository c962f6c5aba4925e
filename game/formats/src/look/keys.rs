//! Reading the keys of `worldspawn`.

use std::ops::RangeInclusive;

use crate::Entity;
use crate::error::Warnings;

/// Reads `worldspawn`'s keys, and warns of each whose value is no use.
pub struct Keys<'a> {
    pub world: &'a Entity,
    pub level: &'a str,
    pub warnings: &'a mut Warnings,
}

impl<'a> Keys<'a> {
    /// `keys` depend on `needed`, or are what authors guess for it.
    pub fn warn_if_without(&mut self, needed: &str, keys: &[&str]) {
        let given = keys.iter().find(|key| self.value(key).is_some());
        if let (Some(key), None) = (given, self.value(needed)) {
            let text = format!("a worldspawn has \"{key}\", which does nothing: it needs \"{needed}\"");
            self.warnings.add(self.level, self.world.problem(&text));
        }
    }

    /// An editor leaves a key that was cleared with a blank value.
    fn value(&self, key: &str) -> Option<&'a str> {
        self.world.get(key).filter(|value| !value.trim().is_empty())
    }

    pub fn number(&mut self, key: &str, range: RangeInclusive<f32>) -> Option<f32> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.read(key, &wanted, |world, key| world.number(key).filter(|number| range.contains(number)))
    }

    pub fn read<T>(&mut self, key: &str, wanted: &str, parse: impl FnOnce(&Entity, &str) -> Option<T>) -> Option<T> {
        let value = self.value(key)?;
        let parsed = parse(self.world, key);
        if parsed.is_none() {
            let text = format!("a worldspawn has \"{key}\" \"{value:.64}\", which is ignored: it should be {wanted}");
            self.warnings.add(self.level, self.world.problem(&text));
        }
        parsed
    }
}
