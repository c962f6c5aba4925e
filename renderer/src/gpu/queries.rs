//! Numbers that the GPU measures, copied to the host by the frame that measured them.
//!
//! Asking the driver for them instead would be simpler, but lavapipe answers only once the whole device is idle.

use std::sync::Arc;

use ash::vk;

use super::{Buffer, Device};
use crate::Result;

pub(super) struct Queries {
    pub pool: vk::QueryPool,
    count: u32,
    results: Buffer,
    device: Arc<Device>,
}

impl Queries {
    pub fn new(device: &Arc<Device>, kind: vk::QueryType, count: u32) -> Result<Self> {
        let results = Buffer::download(device, "query results", u64::from(count) * size_of::<u64>() as u64)?;
        let info = vk::QueryPoolCreateInfo::default().query_type(kind).query_count(count);
        // SAFETY: callers ask for at least one query, of a kind that needs no more than this.
        let pool = unsafe { device.raw.create_query_pool(&info, None) }?;
        Ok(Self { pool, count, results, device: device.clone() })
    }

    /// Comes before any is written. No frame in flight may be using them.
    pub fn reset(&self, commands: vk::CommandBuffer) {
        // SAFETY: `commands` is recording.
        unsafe { self.device.raw.cmd_reset_query_pool(commands, self.pool, 0, self.count) };
    }

    /// Sends the first `count` to the host. Each must have been written, or the GPU would wait for it for ever.
    pub fn send(&self, commands: vk::CommandBuffer, count: u32) {
        assert!(count <= self.count);
        let (flags, stride) = (vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT, size_of::<u64>() as u64);
        // SAFETY: `commands` is recording, and the buffer has room for every query.
        unsafe {
            self.device.raw.cmd_copy_query_pool_results(
                commands,
                self.pool,
                0,
                count,
                self.results.raw,
                0,
                stride,
                flags,
            )
        };
    }

    /// Call only when the GPU has finished the frame that sent them.
    pub fn results(&mut self) -> &[u64] {
        bytemuck::cast_slice(self.results.mapped())
    }
}

impl Drop for Queries {
    fn drop(&mut self) {
        let pool = self.pool;
        // SAFETY: retired.
        self.device.retire(move |device| unsafe { device.raw.destroy_query_pool(pool, None) });
    }
}
