//! Submission: two frames in flight, on one timeline semaphore.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use ash::vk;

use super::{Commands, Device};
use crate::timings::Timings;
use crate::{Error, FrameTimings, Result};

/// One frame is recorded while the GPU draws the other. More would only add latency.
pub(super) const FRAMES_IN_FLIGHT: u64 = 2;

pub struct Queue {
    pub(super) raw: vk::Queue,
    /// Reaches each submission's serial as the GPU finishes it.
    timeline: vk::Semaphore,
    /// Submission `serial` uses slot `serial % FRAMES_IN_FLIGHT`.
    slots: Vec<Slot>,
    /// The last serial that is known to have finished.
    completed: u64,
    began: Instant,
    pub timings: Timings,
    device: Arc<Device>,
}

struct Slot {
    commands: Commands,
    recording_time: Duration,
    submitted_ns: puffin::NanoSecond,
    scale: Option<f32>,
}

/// What a submission that draws to a swapchain image waits for, and then signals.
pub struct PresentSync {
    pub(super) acquired: vk::Semaphore,
    pub(super) drawn: vk::Semaphore,
}

impl Queue {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let slot = |_| {
            Ok(Slot { commands: Commands::new(device)?, recording_time: Duration::ZERO, submitted_ns: 0, scale: None })
        };
        let slots = (0..FRAMES_IN_FLIGHT).map(slot).collect::<Result<_>>()?;
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
        // SAFETY: the device was made with one queue of this family, and with timeline semaphores.
        let (raw, timeline) = unsafe {
            (device.raw.get_device_queue(device.adapter.queue_family, 0), device.raw.create_semaphore(&info, None)?)
        };
        Ok(Self {
            raw,
            timeline,
            slots,
            completed: 0,
            began: Instant::now(),
            timings: Timings::default(),
            device: device.clone(),
        })
    }

    fn slot(&mut self, serial: u64) -> &mut Slot {
        &mut self.slots[(serial % FRAMES_IN_FLIGHT) as usize]
    }

    /// Waits until another frame may be recorded.
    pub fn wait_for_room(&mut self) -> Result<()> {
        self.wait_for(self.device.next_serial().saturating_sub(FRAMES_IN_FLIGHT))
    }

    /// Waits for every frame in flight.
    pub fn finish(&mut self) -> Result<()> {
        self.wait_for(self.device.next_serial() - 1)
    }

    /// Waits until all that has been dropped is destroyed. That takes a submission, though an empty one.
    pub fn flush(&mut self) -> Result<()> {
        self.begin()?;
        self.submit(None)?;
        self.finish()
    }

    /// Waits for a submission. Then reads the times of all that have finished, and frees what they held on to.
    fn wait_for(&mut self, serial: u64) -> Result<()> {
        puffin::profile_function!();
        let (semaphores, values) = ([self.timeline], [serial]);
        // SAFETY: the semaphore is a live timeline, and callers wait only for what has been submitted.
        let reached = unsafe {
            self.device
                .raw
                .wait_semaphores(&vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values), u64::MAX)?;
            self.device.raw.get_semaphore_counter_value(self.timeline)?
        };
        // Some drivers mark a lost device by leaping to the largest value.
        if reached >= self.device.next_serial() {
            return Err(Error::DeviceLost);
        }
        while self.completed < reached {
            self.completed += 1;
            let slot = self.slot(self.completed);
            let (cpu, submitted_ns, passes) = (slot.recording_time, slot.submitted_ns, slot.commands.timer.read());
            let frame = FrameTimings { cpu, passes, scale: slot.scale.take() };
            if frame.scale.is_some() || !frame.passes.is_empty() {
                self.timings.record(frame, submitted_ns);
            }
        }
        self.device.collect(self.completed);
        self.device.instance.check()
    }

    /// Starts recording, after waiting for room.
    pub fn begin(&mut self) -> Result<&mut Commands> {
        self.wait_for_room()?;
        self.began = Instant::now();
        let completed = self.completed;
        self.recording().begin(completed)?;
        Ok(self.recording())
    }

    /// What [`begin`](Self::begin) returned. Call only between that and [`submit`](Self::submit).
    pub fn recording(&mut self) -> &mut Commands {
        &mut self.slot(self.device.next_serial()).commands
    }

    /// Says that what is being recorded is a real-time frame at this scale.
    pub fn mark_scale(&mut self, scale: f32) {
        self.slot(self.device.next_serial()).scale = Some(scale);
    }

    /// Leaves time spent waiting out of this frame's recording time.
    pub fn discount(&mut self, time: Duration) {
        self.began += time;
    }

    /// Submits what was recorded since [`begin`](Self::begin).
    pub fn submit(&mut self, present: Option<&PresentSync>) -> Result<()> {
        puffin::profile_function!();
        let (serial, recording_time) = (self.device.next_serial(), self.began.elapsed());
        let slot = self.slot(serial);
        (slot.recording_time, slot.submitted_ns) = (recording_time, puffin::now_ns());
        let commands = slot.commands.end()?;

        let at = |semaphore| {
            vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
        };
        let waits = present.map(|sync| [at(sync.acquired)]);
        let signals = [self.timeline, present.map_or(vk::Semaphore::null(), |sync| sync.drawn)]
            .map(|semaphore| at(semaphore).value(serial));
        let buffers = commands.map(|buffer| [vk::CommandBufferSubmitInfo::default().command_buffer(buffer)]);
        let [work, presenting] =
            buffers.each_ref().map(|buffer| vk::SubmitInfo2::default().command_buffer_infos(buffer));
        let batches: &[_] = match &waits {
            Some(waits) => &[work, presenting.wait_semaphore_infos(waits).signal_semaphore_infos(&signals)],
            None => &[work.signal_semaphore_infos(&signals[..1])],
        };
        // SAFETY: the command buffers are complete, and nothing that they name is destroyed before `serial` is reached.
        unsafe { self.device.raw.queue_submit2(self.raw, batches, vk::Fence::null()) }?;
        self.device.submitted.store(serial, Ordering::Relaxed);
        self.device.instance.check()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        let timeline = self.timeline;
        // SAFETY: retired.
        self.device.retire(move |device| unsafe { device.raw.destroy_semaphore(timeline, None) });
    }
}
