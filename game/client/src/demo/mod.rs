//! Demos: what a player saw, in parts of some seconds each.
//!
//! A part begins with the whole state of the level, so that play can begin at any. It is a version and a count of
//! ticks, as four bytes each, and then zlib around CBOR. CBOR names its fields, so a demo does not depend on the
//! protocol, and a later version can add a field with a default and still play these.

mod playback;
mod recorder;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use sconce_shared::message::Arrival;
use serde::{Deserialize, Serialize};

pub(crate) use self::playback::{Playback, Want};
pub(crate) use self::recorder::Recorder;
use crate::Error;
use crate::visit::Record;

const VERSION: u32 = 1;
/// Once it is unpacked.
const MAX_PART_BYTES: usize = 32 << 20;
/// Quick, as a part is packed between two frames.
const COMPRESSION_LEVEL: u8 = 1;

#[derive(Serialize, Deserialize)]
struct Part {
    start: Arrival,
    /// It goes on from the part before.
    is_sequel: bool,
    records: Vec<Record>,
}

impl Part {
    fn ticks(&self) -> u32 {
        self.records.iter().filter(|record| matches!(record, Record::Step(_))).count() as u32
    }

    fn to_bytes(&self) -> Vec<u8> {
        puffin::profile_function!();
        let mut plain = Vec::new();
        ciborium::into_writer(self, &mut plain).expect("plain data always has a CBOR form");
        [[VERSION, self.ticks()].map(u32::to_le_bytes).as_flattened(), &compress_to_vec_zlib(&plain, COMPRESSION_LEVEL)]
            .concat()
    }

    /// How many ticks it claims, and the rest of it.
    fn heading(bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
        let (heading, rest) = bytes.split_first_chunk::<8>().ok_or_else(damaged)?;
        match [0, 1].map(|word| u32::from_le_bytes(heading.as_chunks().0[word])) {
            [VERSION, ticks] => Ok((ticks, rest)),
            [0, _] => Err(damaged()),
            [newer, _] => {
                Err(Error::Demo(format!("has format {newer}, and this version of Sconce plays up to {VERSION}")))
            }
        }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        puffin::profile_function!();
        let (ticks, packed) = Self::heading(bytes)?;
        let plain = decompress_to_vec_zlib_with_limit(packed, MAX_PART_BYTES).map_err(|_| damaged())?;
        let is_sound =
            |it: &Self| it.ticks() == ticks && it.start.is_finite() && it.records.iter().all(Record::is_finite);
        ciborium::from_reader(&plain[..]).ok().filter(is_sound).ok_or_else(damaged)
    }
}

fn damaged() -> Error {
    Error::Demo("is damaged".into())
}
