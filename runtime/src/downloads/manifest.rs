//! The list of a level's files.

use std::{collections::BTreeMap, fmt, path::Path};

use anyhow::{Context, Result, ensure};
use ring::digest::{SHA256, digest};
use sconce_formats::{Level, ModelFile, normalize_name};
use serde::{Deserialize, Serialize};

use crate::content::has_extension;

/// Of a whole manifest, which is room for a hundred thousand files.
pub const MAX_BYTES: usize = 16 << 20;
/// As on the search path.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_NAME_BYTES: usize = 1024;

/// What a level or a model may bring with it. Scripts and configurations are not among them, whatever names one.
const COMPANIONS: &[&str] =
    &["ent", "bin", "mat", "wal_json", "png", "tga", "jpg", "jpeg", "wal", "pcx", "hdr", "exr", "wav", "ogg"];

/// The SHA-256 of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hash(#[serde(with = "serde_bytes")] [u8; 32]);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// By their names on the search path.
    pub files: BTreeMap<String, Entry>,
    /// The server will send them.
    pub is_on_offer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub hash: Hash,
    pub bytes: u64,
    /// The level cannot be played without it. The others only change how it looks or sounds.
    pub is_vital: bool,
}

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(digest(&SHA256, bytes).as_ref().try_into().expect("SHA-256 gives 32 bytes"))
    }

    /// Enough of it to tell one version of a file from another.
    pub fn short(&self) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[0])
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

/// Whether a file of this name may pass between machines. Both ends ask.
pub fn may_travel(name: &str) -> bool {
    let is_of = |kinds| has_extension(Path::new(name), kinds);
    // Elsewhere a text is someone's notes, and not a grid.
    let is_level = is_of(Level::EXTENSIONS) && (name.starts_with("maps/") || !is_of(&["txt"]));
    let is_plain = name.len() <= MAX_NAME_BYTES && normalize_name(name).is_some_and(|normal| normal == name);
    is_plain && (is_level || is_of(ModelFile::EXTENSIONS) || is_of(COMPANIONS))
}

impl Manifest {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(self, &mut bytes).expect("plain data always has a CBOR form");
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let manifest: Self = ciborium::from_reader(bytes).ok().context("the list of the level's files is garbled")?;
        manifest.check().map(|()| manifest)
    }

    /// Refuses what no honest server lists.
    pub fn check(&self) -> Result<()> {
        let mut sizes = BTreeMap::new();
        for (name, entry) in &self.files {
            ensure!(may_travel(name), "{:?} is listed among the level's files, and is not a level's data", cut(name));
            ensure!(entry.bytes <= MAX_FILE_BYTES, "{name} is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            ensure!(*sizes.entry(entry.hash).or_insert(entry.bytes) == entry.bytes, "{name} is listed with two sizes");
        }
        Ok(())
    }
}

fn cut(name: &str) -> &str {
    &name[..name.floor_char_boundary(80)]
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    #[test]
    fn one_file_cannot_be_budgeted_as_small_and_fetched_as_large() {
        let entry = |bytes| Entry { hash: Hash::of(&[]), bytes, is_vital: false };
        let check = |sizes: [u64; 2]| {
            Manifest {
                files: ["a.png".into(), "z.png".into()].into_iter().zip(sizes.map(entry)).collect(),
                is_on_offer: true,
            }
            .check()
        };
        assert!(check([9, 9]).is_ok() && check([1 << 20, 1]).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn whatever_is_taken_names_only_data_on_the_search_path(
            name in r"(maps/|/|\.\./|a\\)?[aB./]{0,4}\.(png|txt|lua|cfg|so)",
            damage: Vec<(Index, u8)>,
        ) {
            let entry = Entry { hash: Hash::of(&[]), bytes: 1, is_vital: true };
            let whole = Manifest { files: [(name, entry)].into(), is_on_offer: true }.encode();
            let mut damaged = whole.clone();
            damage.iter().take(2).for_each(|(place, byte)| *place.get_mut(&mut damaged) = *byte);
            for name in [whole, damaged].iter().flat_map(|it| Manifest::decode(it)).flat_map(|it| it.files.into_keys()) {
                prop_assert!(!name.split('/').any(|part| ["", ".."].contains(&part)) && !name.contains('\\'));
                prop_assert!(![".lua", ".cfg", ".so"].iter().any(|ending| name.ends_with(ending)));
            }
        }
    }
}
