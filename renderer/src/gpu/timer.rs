//! Times each pass of a frame on the GPU.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::Device;
use super::queries::Queries;
use crate::Result;

/// Passes past this many in one submission go untimed.
const MAX_STAMPS: u32 = 256;

pub(super) struct Timer {
    stamps: Queries,
    /// What ended at each timestamp. The first is the start of the frame.
    names: Vec<&'static str>,
    device: Arc<Device>,
}

impl Timer {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let stamps = Queries::new(device, vk::QueryType::TIMESTAMP, MAX_STAMPS)?;
        Ok(Self { stamps, names: Vec::new(), device: device.clone() })
    }

    pub fn start(&mut self, commands: vk::CommandBuffer) {
        self.stamps.reset(commands);
        self.names.clear();
        self.stamp(commands, "start");
    }

    pub fn stamp(&mut self, commands: vk::CommandBuffer, name: &'static str) {
        let index = self.names.len() as u32;
        if index < MAX_STAMPS && self.device.adapter.timestamp_bits > 0 {
            let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
            // SAFETY: `commands` is recording on a queue with timestamps, and this query was reset and is unused.
            unsafe { self.device.raw.cmd_write_timestamp2(commands, stage, self.stamps.pool, index) };
            self.names.push(name);
        }
    }

    pub fn stop(&self, commands: vk::CommandBuffer) {
        self.stamps.send(commands, self.names.len() as u32);
    }

    /// Call only when the GPU has finished the frame.
    pub fn read(&mut self) -> Vec<(&'static str, Duration)> {
        let adapter = &self.device.adapter;
        let mask = u64::MAX.unbounded_shr(64 - adapter.timestamp_bits);
        let tick_ns = f64::from(adapter.properties.limits.timestamp_period);
        let span =
            |pair: &[u64]| Duration::from_nanos(((pair[1].wrapping_sub(pair[0]) & mask) as f64 * tick_ns) as u64);
        self.names.iter().copied().skip(1).zip(self.stamps.results().windows(2).map(span)).collect()
    }
}
