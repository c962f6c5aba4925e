//! A script's bytes as lines of text, whichever of LF, CRLF and CR ends them.

use std::{
    io::{BufReader, Read},
    iter, mem,
};

use anyhow::{Result, anyhow};
use encoding_rs_io::DecodeReaderBytes;

const MAX_LINE_BYTES: usize = 64 << 10;

/// Gives each line as soon as it is whole, without waiting to see what follows. An error is the last item.
pub fn read(text: impl Read) -> impl Iterator<Item = Result<String>> {
    let mut bytes = Some(BufReader::new(DecodeReaderBytes::new(text)).bytes());
    let mut previous = 0;
    iter::from_fn(move || {
        let (mut rest, mut line) = (bytes.take()?, Vec::new());
        while let Some(byte) = rest.next() {
            match byte.map(|byte| (mem::replace(&mut previous, byte), byte)) {
                Ok((b'\r', b'\n')) => {}
                Ok((_, b'\r' | b'\n')) => {
                    bytes = Some(rest);
                    break;
                }
                Ok((_, byte)) if line.len() < MAX_LINE_BYTES => line.push(byte),
                Ok(_) => return Some(Err(anyhow!("a line may be {} KiB at most", MAX_LINE_BYTES >> 10))),
                Err(error) => return Some(Err(error.into())),
            }
        }
        Some(Ok(String::from_utf8_lossy(&line).into_owned()))
    })
}
