//! A saved game as bytes: a signature, the format's version, the length and CRC-32 of the rest, and then the rest.
//!
//! The rest is CBOR, which names its fields: one can be added, with a default, and older saves still load.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Whereabouts;

const SIGNATURE: &[u8] = b"SCONCESV";
/// Of this container. The server's bytes have a version of their own.
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// The level's short name, for lists.
    pub level: String,
    pub whereabouts: Whereabouts,
    /// There is none in a save made before the player had arrived.
    #[serde(with = "serde_bytes")]
    pub client: Option<Vec<u8>>,
    #[serde(with = "serde_bytes")]
    pub server: Vec<u8>,
}

impl Save {
    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        ciborium::into_writer(self, &mut body)?;
        let header = [VERSION, body.len().try_into()?, crc32fast::hash(&body)].map(u32::to_le_bytes);
        Ok([SIGNATURE, header.as_flattened(), &body].concat())
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(!SIGNATURE.starts_with(bytes), "it is cut short");
        let mut rest = bytes.strip_prefix(SIGNATURE).context("it is not a Sconce save")?;
        let mut number = || -> Result<u32> {
            let (number, after) = rest.split_first_chunk().context("it is cut short")?;
            rest = after;
            Ok(u32::from_le_bytes(*number))
        };
        match number()? {
            VERSION => {}
            newer @ VERSION.. => {
                bail!("it is from a newer Sconce: its format is {newer}, and this one reads {VERSION}")
            }
            older => bail!("it is damaged: there is no format {older}"),
        }
        let (length, checksum) = (number()? as usize, number()?);
        ensure!(rest.len() >= length, "it is cut short, by {} bytes", length - rest.len());
        ensure!(rest.len() == length && crc32fast::hash(rest) == checksum, "it is damaged: its checksum is wrong");
        ciborium::from_reader(rest).ok().context("it is damaged: its contents are garbled")
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_save_comes_back_whole_or_not_at_all(
            (level, client, server) in any::<(String, Option<Vec<u8>>, Vec<u8>)>(),
            place: Index,
            flipped in 1..=u8::MAX,
        ) {
            let save = Save { level, whereabouts: Whereabouts::default(), client, server };
            let mut bytes = save.encode().unwrap();
            prop_assert_eq!(Save::decode(&bytes).unwrap(), save);
            prop_assert!(Save::decode(&bytes[..place.index(bytes.len())]).is_err());
            *place.get_mut(&mut bytes) ^= flipped;
            prop_assert!(Save::decode(&bytes).is_err());
        }
    }
}
