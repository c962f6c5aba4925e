//! Messages on a stream, each behind its length as four bytes.

use std::time::Duration;

use quinn::{RecvStream, SendStream};
use tokio::time::timeout;

use super::Error;

/// A peer that takes nothing for this long has stalled, though its packets may keep the connection alive.
const STALL: Duration = Duration::from_secs(30);

pub async fn write(stream: &mut SendStream, message: &[u8]) -> Result<(), Error> {
    let length = u32::try_from(message.len()).map_err(|_| Error::fault("a message is too long"))?;
    for mut rest in [&length.to_le_bytes(), message] {
        while !rest.is_empty() {
            let written = timeout(STALL, stream.write(rest)).await;
            rest = &rest[written.map_err(|_| Error::fault("one end has stopped reading"))??..];
        }
    }
    Ok(())
}

pub async fn read(stream: &mut RecvStream, max_bytes: usize) -> Result<Vec<u8>, Error> {
    read_counted(stream, max_bytes, |_| {}).await
}

/// The same, and `count` is told how much has come so far.
pub async fn read_counted(stream: &mut RecvStream, max_bytes: usize, count: impl Fn(usize)) -> Result<Vec<u8>, Error> {
    let header = read_exactly(stream, 4, |_| {}).await?;
    match u32::from_le_bytes([header[0], header[1], header[2], header[3]]) as usize {
        length if length <= max_bytes => read_exactly(stream, length, count).await,
        _ => Err(Error::fault("a message is too long")),
    }
}

/// Memory is taken as bytes come, and not on the sender's word.
async fn read_exactly(stream: &mut RecvStream, length: usize, count: impl Fn(usize)) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        bytes.extend_from_slice(&stream.read_chunk(length - bytes.len(), true).await?.ok_or(Error::Closed)?.bytes);
        count(bytes.len());
    }
    Ok(bytes)
}
