//! A client's first message: its protocol's version as four bytes, and then the proof of a password if it has one.
//!
//! The version always comes first, and a server reads no further unless it is its own. So any two versions can tell
//! each other that they differ. The server answers with an empty message, or closes the connection and says why.

use super::{Error, Proof};

/// With room for what later versions may say.
pub const MAX_BYTES: usize = 1024;

pub fn encode(protocol: u32, proof: Option<Proof>) -> Vec<u8> {
    protocol.to_le_bytes().into_iter().chain(proof.into_iter().flatten()).collect()
}

pub fn decode(bytes: &[u8], protocol: u32) -> Result<Option<Proof>, Error> {
    let garbled = || Error::fault("the greeting is garbled");
    let (theirs, proof) = bytes.split_first_chunk().ok_or_else(garbled)?;
    let theirs = u32::from_le_bytes(*theirs);
    if theirs != protocol {
        let older = if theirs < protocol { "client" } else { "server" };
        let versions = format!("the server speaks protocol {protocol} and the client {theirs}");
        return Err(Error::Refused(format!("{versions}, so the {older} needs a newer Sconce")));
    }
    (!proof.is_empty()).then(|| proof.try_into().map_err(|_| garbled())).transpose()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn only_what_was_encoded_is_decoded(proof: Option<Proof>, tail: Vec<u8>, length in 0..48usize) {
            prop_assert_eq!(decode(&encode(7, proof), 7).unwrap(), proof);
            let mut bytes = [encode(7, proof), tail].concat();
            bytes.truncate(length);
            if let Ok(decoded) = decode(&bytes, 7) {
                prop_assert_eq!(encode(7, decoded), bytes);
            }
        }
    }
}
