//! Times each pass of a frame on the GPU.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::Device;
use crate::Result;

/// Passes past this many in one submission go untimed.
const MAX_STAMPS: u32 = 256;

pub(super) struct Timer {
    pool: vk::QueryPool,
    /// What ended at each timestamp. The first is the start of the frame.
    names: Vec<&'static str>,
    device: Arc<Device>,
}

impl Timer {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(MAX_STAMPS);
        // SAFETY: `info` is complete.
        let pool = unsafe { device.raw.create_query_pool(&info, None) }?;
        Ok(Self { pool, names: Vec::new(), device: device.clone() })
    }

    pub fn start(&mut self, commands: vk::CommandBuffer) {
        // SAFETY: `commands` is recording, and the last frame that used this pool has finished.
        unsafe { self.device.raw.cmd_reset_query_pool(commands, self.pool, 0, MAX_STAMPS) };
        self.names.clear();
        self.stamp(commands, "start");
    }

    pub fn stamp(&mut self, commands: vk::CommandBuffer, name: &'static str) {
        let index = self.names.len() as u32;
        if index < MAX_STAMPS && self.device.adapter.timestamp_bits > 0 {
            let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
            // SAFETY: `commands` is recording on a queue with timestamps, and this query was reset and is unused.
            unsafe { self.device.raw.cmd_write_timestamp2(commands, stage, self.pool, index) };
            self.names.push(name);
        }
    }

    /// Call only when the GPU has finished the frame.
    pub fn read(&self) -> Result<Vec<(&'static str, Duration)>> {
        let mut ticks = vec![0u64; self.names.len()];
        if ticks.is_empty() {
            return Ok(Vec::new());
        }
        // SAFETY: there is one `u64` for each query, and all were written by a frame that has finished.
        unsafe { self.device.raw.get_query_pool_results(self.pool, 0, &mut ticks, vk::QueryResultFlags::TYPE_64) }?;
        let mask = u64::MAX >> (64 - self.device.adapter.timestamp_bits);
        let tick_ns = f64::from(self.device.adapter.properties.limits.timestamp_period);
        let span =
            |pair: &[u64]| Duration::from_nanos(((pair[1].wrapping_sub(pair[0]) & mask) as f64 * tick_ns) as u64);
        Ok(self.names[1..].iter().copied().zip(ticks.windows(2).map(span)).collect())
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        let pool = self.pool;
        // SAFETY: retired.
        self.device.retire(move |device| unsafe { device.raw.destroy_query_pool(pool, None) });
    }
}
