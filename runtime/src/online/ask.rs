//! What a client asks of a server's host, beside the game. It is CBOR.

use sconce_net::quic::Proof;
use sconce_shared::LevelId;
use serde::{Deserialize, Serialize};

use crate::downloads::Hash;

/// The refusal for a level that has ended. The client's invitation to the next is on its way.
pub const STALE: &str = "that level is over";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    /// The [`Manifest`](crate::downloads::Manifest) of a level.
    Manifest(LevelId),
    /// A file in it. There is no way to ask by name.
    File(LevelId, Hash),
    /// That a console command be run. The answer is what it printed.
    Command(Vec<String>, #[serde(with = "serde_bytes")] Proof),
}

impl Ask {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(self, &mut bytes).expect("plain data always has a CBOR form");
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        ciborium::from_reader(bytes).ok().filter(|ask| !matches!(ask, Self::Command(words, _) if words.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_question_comes_back_and_no_damage_panics(words: Vec<String>, proof: Proof, damage: [(Index, u8); 3]) {
            let (is_empty, file) = (words.is_empty(), Ask::File(LevelId(1), Hash::of(&proof)));
            for (ask, is_refused) in [(Ask::Command(words, proof), is_empty), (file, false)] {
                let mut bytes = ask.encode();
                prop_assert_eq!(Ask::decode(&bytes), Some(ask).filter(|_| !is_refused));
                prop_assert_eq!(Ask::decode(&bytes[..damage[0].0.index(bytes.len())]), None);
                damage.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
                Ask::decode(&bytes);
            }
        }
    }
}
