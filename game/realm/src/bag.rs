//! So many of each of some items.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use crate::words::{self, Answer, refuse_unless};

/// Of one item.
pub(crate) const MAX_COUNT: u32 = 1_000_000_000;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<String, u32>")]
pub(crate) struct Bag(BTreeMap<String, u32>);

impl Bag {
    pub fn of(item: &str, count: u32) -> Self {
        Self::from_iter([(item.into(), count)])
    }

    pub fn count(&self, item: &str) -> u32 {
        self.0.get(item).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(item, &count)| (item.as_str(), count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn with(&self, item: &str, count: u32) -> Self {
        self.0.clone().into_iter().chain([(item.into(), count)]).collect()
    }

    /// What it would hold after giving one lot and getting another. This is the only way that a bag changes.
    pub fn exchanged(&self, given: &Self, got: &Self) -> Answer<Self> {
        let mut counts = self.0.clone();
        for (item, count) in given.iter() {
            let held = self.count(item);
            counts.insert(
                item.into(),
                held.checked_sub(count).ok_or(format!("That takes {count} {item}, and you have {held}."))?,
            );
        }
        for (item, count) in got.iter() {
            let held = counts.entry(item.into()).or_default();
            *held = held.saturating_add(count);
            refuse_unless!(*held <= MAX_COUNT, "Nobody can carry so much {item}.");
        }
        Ok(counts.into())
    }
}

impl From<BTreeMap<String, u32>> for Bag {
    fn from(mut counts: BTreeMap<String, u32>) -> Self {
        counts.retain(|_, count| *count > 0);
        Self(counts)
    }
}

/// Of an item that comes twice, the last count holds.
impl FromIterator<(String, u32)> for Bag {
    fn from_iter<I: IntoIterator<Item = (String, u32)>>(counts: I) -> Self {
        let mut last = BTreeMap::new();
        last.extend(counts);
        last.into()
    }
}

impl fmt::Display for Bag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let listed = words::list(self.iter().map(|(item, count)| format!("{count} {item}")));
        formatter.write_str(if self.is_empty() { "nothing" } else { &listed })
    }
}
