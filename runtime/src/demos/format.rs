//! A demo as bytes: a signature, the format's version, and then chunks, each behind its length and CRC-32.
//!
//! A chunk is CBOR. They are written as play goes on, and the last says that it is the last.

use anyhow::{Context, Result, bail, ensure};
use sconce_shared::LevelId;
use serde::{Deserialize, Serialize};

use crate::{downloads::Manifest, saves::Whereabouts};

const SIGNATURE: &[u8] = b"SCONCEDM";
/// Of this container. The client's parts have a version of their own.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chunk {
    Level(LevelId, Provenance),
    Part(#[serde(with = "serde_bytes")] Vec<u8>),
    End,
}

/// Where a level's files were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Provenance {
    Local(Whereabouts),
    Remote(Manifest),
}

pub fn heading() -> Vec<u8> {
    [SIGNATURE, &VERSION.to_le_bytes()].concat()
}

impl Chunk {
    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        ciborium::into_writer(self, &mut body)?;
        Ok([[body.len().try_into()?, crc32fast::hash(&body)].map(u32::to_le_bytes).as_flattened(), &body].concat())
    }
}

/// All but the end. Of one that `is_unfinished`, as many as are whole.
pub fn decode(bytes: &[u8], is_unfinished: bool) -> Result<Vec<Chunk>> {
    ensure!(!SIGNATURE.starts_with(bytes), "it is cut short");
    let mut rest = bytes.strip_prefix(SIGNATURE).context("it is not a Sconce demo")?;
    match number(&mut rest)? {
        VERSION => {}
        newer @ VERSION.. => bail!("it is from a newer Sconce: its format is {newer}, and this one reads {VERSION}"),
        older => bail!("it is damaged: there is no format {older}"),
    }
    let mut chunks = Vec::new();
    loop {
        let (checksum, body) = match framed(&mut rest) {
            Err(_) if is_unfinished => return Ok(chunks),
            chunk => chunk?,
        };
        ensure!(crc32fast::hash(body) == checksum, "it is damaged: a checksum is wrong");
        match ciborium::from_reader(body).ok().context("it is damaged: its contents are garbled")? {
            Chunk::End if rest.is_empty() => return Ok(chunks),
            Chunk::End => bail!("it is damaged: it goes on after its end"),
            chunk => chunks.push(chunk),
        }
    }
}

fn framed<'a>(rest: &mut &'a [u8]) -> Result<(u32, &'a [u8])> {
    let (length, checksum) = (number(rest)?, number(rest)?);
    Ok((checksum, rest.split_off(..length as usize).context("it is cut short")?))
}

fn number(rest: &mut &[u8]) -> Result<u32> {
    let (number, after) = rest.split_first_chunk().context("it is cut short")?;
    *rest = after;
    Ok(u32::from_le_bytes(*number))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_demo_comes_back_whole_or_not_at_all(parts: [Vec<u8>; 2], place: Index, flipped in 1..=u8::MAX) {
            let level = Chunk::Level(LevelId(1), Provenance::Local(Whereabouts::default()));
            let chunks: Vec<_> = parts.map(Chunk::Part).into_iter().chain([level]).collect();
            let mut bytes = heading();
            chunks.iter().chain([&Chunk::End]).for_each(|chunk| bytes.extend(chunk.encode().unwrap()));
            prop_assert_eq!(&decode(&bytes, false).unwrap(), &chunks);
            prop_assert_eq!(decode(&bytes[..bytes.len() - 1], true).unwrap(), chunks);
            prop_assert!(decode(&bytes[..place.index(bytes.len())], false).is_err());
            *place.get_mut(&mut bytes) ^= flipped;
            prop_assert!(decode(&bytes, false).is_err());
        }

        #[test]
        fn no_chunk_with_a_right_checksum_panics(body: Vec<u8>) {
            let header = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
            prop_assert!(decode(&[&heading(), header.as_flattened(), &body].concat(), false).is_err());
        }
    }
}
