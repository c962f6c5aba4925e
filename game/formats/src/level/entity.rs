//! An entity as a level describes it: keys and values, all text.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::error::Problem;

/// An entity's keys. They match without regard to letter case, and where one is repeated the last counts.
#[derive(Clone, Debug, Default, Eq)]
pub struct Entity {
    keys: BTreeMap<String, String>,
    /// Where it begins, in a file of text.
    pub(crate) line: Option<usize>,
}

/// By their keys, wherever they were written.
impl PartialEq for Entity {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl Entity {
    /// An entity with only a `classname`.
    pub fn new(classname: &str) -> Self {
        Self::default().with("classname", classname)
    }

    /// Sets a key.
    pub fn with(mut self, key: &str, value: impl Into<String>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets a key to three numbers.
    pub fn with_vector(self, key: &str, Vec3 { x, y, z }: Vec3) -> Self {
        self.with(key, format!("{x} {y} {z}"))
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// A problem with it, placed by its line or else by its origin.
    pub(crate) fn problem(&self, text: &str) -> Problem {
        match (self.line, self.vector("origin")) {
            (None, Some(Vec3 { x, y, z })) => Problem::new(format!("{text} (at {x} {y} {z})")),
            (line, _) => Problem { line, text: text.into() },
        }
    }

    pub(crate) fn without(mut self, key: &str) -> Self {
        self.keys.remove(key);
        self
    }

    /// Sets a key, in place.
    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        let (key, mut value) = (key.to_ascii_lowercase(), value.into());
        if key == "classname" {
            value.make_ascii_lowercase();
        }
        self.keys.insert(key, value);
    }

    /// Every key, in lower case and in order of name, with its value.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// A key's value, as written.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.keys.get(&key.to_ascii_lowercase()).map(String::as_str)
    }

    /// A key's value, if it is one finite number.
    pub fn number(&self, key: &str) -> Option<f32> {
        self.numbers(key).map(|[number]| number)
    }

    /// A key's value, if it is three finite numbers.
    pub fn vector(&self, key: &str) -> Option<Vec3> {
        self.numbers(key).map(Vec3::from)
    }

    /// A key's value, if it is exactly `N` finite numbers with spaces between.
    pub fn numbers<const N: usize>(&self, key: &str) -> Option<[f32; N]> {
        let numbers = self.get(key)?.split_whitespace().map(|word| word.parse().ok().filter(|n: &f32| n.is_finite()));
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Its class, in lower case. Empty if it has none.
    pub fn classname(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }

    /// Its `origin` in units, or zero.
    pub fn origin(&self) -> Vec3 {
        self.vector("origin").unwrap_or_default()
    }

    /// Its (pitch, yaw, roll) in degrees: `angles`, or else `angle` as the yaw.
    pub fn angles(&self) -> Vec3 {
        self.vector("angles").unwrap_or_else(|| Vec3::Y * self.number("angle").unwrap_or_default())
    }

    /// Its `spawnflags`, or none.
    pub fn spawnflags(&self) -> u32 {
        self.get("spawnflags").and_then(|flags| flags.trim().parse::<i64>().ok()).unwrap_or_default() as u32
    }

    /// The index into [`Level::models`](crate::Level::models) that a `model` key such as `*3` gives.
    /// In a loaded level it is always in range. The model lies at [`origin`](Self::origin).
    pub fn brush_model(&self) -> Option<usize> {
        self.get("model")?.strip_prefix('*')?.parse().ok()
    }

    /// What is wrong with each key that should hold numbers and does not. Such a key counts as absent.
    pub(crate) fn misspelt_numbers(&self) -> impl Iterator<Item = String> {
        let vectors = ["origin", "angles", "_color", "_sun_color"].into_iter().filter(|key| self.vector(key).is_none());
        let aims = ["_sun_angle", "_sun_mangle", "mangle"].into_iter();
        let aims = aims.filter(|key| self.vector(key).is_none() && self.numbers::<2>(key).is_none());
        let numbers = ["angle", "light", "style", "scale", "_cone", "_radius", "_phong", "_phong_angle", "_sun_light"];
        let unread = (vectors.map(|key| (key, "three numbers with spaces between")))
            .chain(aims.map(|key| (key, "a yaw and a pitch")))
            .chain(numbers.into_iter().filter(|key| self.number(key).is_none()).map(|key| (key, "a number")));
        unread.filter_map(|(key, wanted)| {
            let value = self.get(key).filter(|value| !value.is_empty())?;
            Some(format!(
                "a {:.64} has \"{key}\" \"{value:.64}\", which is ignored: it should be {wanted}",
                self.classname()
            ))
        })
    }

    /// Whether it has a key for a sky or a sun.
    pub(crate) fn describes_sky(&self) -> bool {
        ["sky", "_time_of_day", "_sun_light", "_sunlight"].iter().any(|key| self.get(key).is_some())
    }

    /// Whether it only groups brushes that belong to the world.
    pub(crate) fn is_world_group(&self) -> bool {
        self.classname() == "func_group" || self.classname().starts_with("func_detail")
    }
}
