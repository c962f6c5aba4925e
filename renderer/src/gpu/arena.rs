//! Memory that the host fills for one frame: staging for uploads, and what the GPU reads only once.

use std::sync::Arc;

use ash::vk;

use super::{Address, Buffer, Device};
use crate::Result;

const CHUNK_BYTES: u64 = 2 << 20;
/// A steady frame fits in this many chunks. The rest were for loading, and are given back.
const KEPT_CHUNKS: usize = 4;
/// The largest that any device asks of a uniform buffer or a copy.
const ALIGNMENT: u64 = 256;

/// Bytes that the GPU can read until the end of the frame being recorded.
pub struct Staged {
    pub(super) buffer: vk::Buffer,
    pub(super) offset: u64,
    pub(super) size: u64,
    pub address: Address,
}

#[derive(Default)]
pub(super) struct Arena {
    chunks: Vec<Buffer>,
    current: usize,
    used: u64,
}

impl Arena {
    pub fn push(&mut self, device: &Arc<Device>, bytes: &[u8]) -> Result<Staged> {
        let size = bytes.len() as u64;
        while self.chunks.get(self.current).is_some_and(|chunk| self.used + size > chunk.size()) {
            (self.current, self.used) = (self.current + 1, 0);
        }
        if self.current == self.chunks.len() {
            let is_steady = size <= CHUNK_BYTES && self.current < KEPT_CHUNKS;
            let make = if is_steady { Buffer::upload } else { Buffer::bulk_upload };
            self.chunks.push(make(device, "frame arena", size.max(CHUNK_BYTES))?);
        }
        let (chunk, offset) = (&mut self.chunks[self.current], self.used);
        chunk.mapped()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        self.used = (offset + size).next_multiple_of(ALIGNMENT);
        Ok(Staged { buffer: chunk.raw, offset, size, address: chunk.address().element::<u8>(offset as usize) })
    }

    /// Call only when the GPU has finished the frame that used this.
    pub fn reset(&mut self) {
        self.chunks.truncate(KEPT_CHUNKS);
        self.chunks.retain(|chunk| chunk.size() == CHUNK_BYTES);
        (self.current, self.used) = (0, 0);
    }
}
