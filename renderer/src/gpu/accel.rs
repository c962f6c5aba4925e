//! Acceleration structures: building, refitting and compacting them.

use std::sync::Arc;

use ash::vk::{
    self, AccelerationStructureTypeKHR as Level, BuildAccelerationStructureFlagsKHR as Flags,
    BuildAccelerationStructureModeKHR as Mode,
};
use glam::Vec4;
use gpu_allocator::MemoryLocation;

use super::queries::Queries;
use super::{Address, Buffer, Commands, Device};
use crate::Result;
use crate::shaders::Vertex;

/// Builds go to the GPU in batches that need about this much scratch memory at most.
const BATCH_SCRATCH_BYTES: u64 = 64 << 20;

/// A BLAS or a TLAS.
pub struct Accel {
    pub(super) raw: vk::AccelerationStructureKHR,
    address: Address,
    buffer: Buffer,
    device: Arc<Device>,
}

/// Indexed triangles over an array of [`Vertex`].
#[derive(Clone, Copy)]
pub struct Geometry {
    pub vertices: Address,
    pub vertex_count: u32,
    pub triangles: Address,
    pub triangle_count: u32,
    /// Rays stop here without asking an any-hit shader.
    pub opaque: bool,
}

/// What a BLAS is built for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To be traced fast, and compacted.
    Static,
    /// To be refitted.
    Deforming,
}

/// A BLAS build or refit that has yet to be recorded.
pub struct BlasBuild(Build);

struct Build {
    level: Level,
    flags: Flags,
    mode: Mode,
    target: vk::AccelerationStructureKHR,
    geometries: Vec<vk::AccelerationStructureGeometryKHR<'static>>,
    counts: Vec<u32>,
    sizes: vk::AccelerationStructureBuildSizesInfoKHR<'static>,
}

/// `VkAccelerationStructureInstanceKHR`.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct AccelInstance {
    rows: [Vec4; 3],
    custom_index_and_mask: u32,
    table_offset_and_flags: u32,
    blas: Address,
}

impl AccelInstance {
    /// The most that every device takes in one TLAS.
    pub const MAX_COUNT: usize = (1 << 24) - 1;

    /// `rows` must be finite and invertible. A ray meets it only if their masks share a bit.
    pub fn new(rows: [Vec4; 3], mask: u8, blas: &Accel) -> Self {
        Self { rows, custom_index_and_mask: u32::from(mask) << 24, table_offset_and_flags: 0, blas: blas.address }
    }
}

impl Build {
    fn new(
        device: &Device,
        level: Level,
        flags: Flags,
        parts: impl Iterator<Item = (vk::AccelerationStructureGeometryKHR<'static>, u32)>,
    ) -> Self {
        let (geometries, counts) = parts.unzip();
        let (target, mut sizes) = Default::default();
        let mut build = Self { level, flags, mode: Mode::BUILD, target, geometries, counts, sizes };
        let kind = vk::AccelerationStructureBuildTypeKHR::DEVICE;
        // SAFETY: there is one count for each geometry.
        unsafe { device.accel.get_acceleration_structure_build_sizes(kind, &build.info(), &build.counts, &mut sizes) };
        build.sizes = sizes;
        build
    }

    fn of_triangles(device: &Device, purpose: Purpose, geometries: impl Iterator<Item = Geometry>) -> Self {
        let describe = |geometry: Geometry| {
            let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
                .vertex_format(vk::Format::R32G32B32_SFLOAT)
                .vertex_data(vk::DeviceOrHostAddressConstKHR { device_address: geometry.vertices.0 })
                .vertex_stride(size_of::<Vertex>() as u64)
                .max_vertex(geometry.vertex_count - 1)
                .index_type(vk::IndexType::UINT32)
                .index_data(vk::DeviceOrHostAddressConstKHR { device_address: geometry.triangles.0 });
            let flags = if geometry.opaque { vk::GeometryFlagsKHR::OPAQUE } else { Default::default() };
            let described =
                vk::AccelerationStructureGeometryKHR::default().geometry_type(vk::GeometryTypeKHR::TRIANGLES);
            (
                described.geometry(vk::AccelerationStructureGeometryDataKHR { triangles }).flags(flags),
                geometry.triangle_count,
            )
        };
        let flags = match purpose {
            Purpose::Static => Flags::PREFER_FAST_TRACE | Flags::ALLOW_COMPACTION,
            Purpose::Deforming => Flags::PREFER_FAST_BUILD | Flags::ALLOW_UPDATE,
        };
        Self::new(device, Level::BOTTOM_LEVEL, flags, geometries.map(describe))
    }

    fn info(&self) -> vk::AccelerationStructureBuildGeometryInfoKHR<'_> {
        vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(self.level)
            .flags(self.flags)
            .mode(self.mode)
            .src_acceleration_structure(if self.mode == Mode::UPDATE { self.target } else { Default::default() })
            .dst_acceleration_structure(self.target)
            .geometries(&self.geometries)
    }

    fn scratch_bytes(&self, device: &Device) -> u64 {
        let bytes =
            if self.mode == Mode::UPDATE { self.sizes.update_scratch_size } else { self.sizes.build_scratch_size };
        bytes.max(1).next_multiple_of(device.limits.scratch_alignment)
    }
}

impl Accel {
    fn new(device: &Arc<Device>, name: &str, level: Level, size: u64) -> Result<Self> {
        let usage = vk::BufferUsageFlags::ACCELERATION_STRUCTURE_STORAGE_KHR;
        let buffer = Buffer::with(device, name, size, usage, MemoryLocation::GpuOnly)?;
        let info = vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(buffer.raw).size(size);
        // SAFETY: the buffer has this size and usage, and lives as long as the structure.
        let (raw, address) = unsafe {
            let raw = device.accel.create_acceleration_structure(&info, None)?;
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(raw);
            (raw, Address(device.accel.get_acceleration_structure_device_address(&info)))
        };
        device.name(raw, name);
        Ok(Self { raw, address, buffer, device: device.clone() })
    }

    /// An empty BLAS, and the build that fills it.
    pub fn blas(
        device: &Arc<Device>,
        name: &str,
        purpose: Purpose,
        geometries: impl Iterator<Item = Geometry>,
    ) -> Result<(Self, BlasBuild)> {
        let build = Build::of_triangles(device, purpose, geometries);
        let blas = Self::new(device, name, Level::BOTTOM_LEVEL, build.sizes.acceleration_structure_size)?;
        let target = blas.raw;
        Ok((blas, BlasBuild(Build { target, ..build })))
    }

    /// Fits a deforming BLAS to its moved vertices, or builds it afresh. Nothing else of `geometries` may have changed.
    pub fn follow(&self, geometries: impl Iterator<Item = Geometry>, afresh: bool) -> BlasBuild {
        let build = Build::of_triangles(&self.device, Purpose::Deforming, geometries);
        assert!(build.sizes.acceleration_structure_size <= self.buffer.size());
        BlasBuild(Build { target: self.raw, mode: if afresh { Mode::BUILD } else { Mode::UPDATE }, ..build })
    }
}

impl Drop for Accel {
    fn drop(&mut self) {
        let raw = self.raw;
        // SAFETY: retired, and before its buffer is.
        self.device.retire(move |device| unsafe { device.accel.destroy_acceleration_structure(raw, None) });
    }
}

impl Commands {
    /// Records builds, batched so that the GPU can work on many at once.
    pub fn build_blases(&mut self, builds: Vec<BlasBuild>) -> Result<()> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for BlasBuild(build) in builds {
            if bytes > BATCH_SCRATCH_BYTES {
                self.build(&std::mem::take(&mut batch))?;
                bytes = 0;
            }
            bytes += build.scratch_bytes(&self.device);
            batch.push(build);
        }
        if batch.is_empty() { Ok(()) } else { self.build(&batch) }
    }

    /// Builds a TLAS from `count` [`AccelInstance`]s, into the old one if that is large enough.
    pub fn build_tlas(&mut self, old: Option<Accel>, instances: Address, count: usize) -> Result<Accel> {
        assert!(count <= AccelInstance::MAX_COUNT);
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default()
            .data(vk::DeviceOrHostAddressConstKHR { device_address: instances.0 });
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances });
        let build = Build::new(
            &self.device,
            Level::TOP_LEVEL,
            Flags::PREFER_FAST_TRACE,
            [(geometry, count as u32)].into_iter(),
        );
        let size = build.sizes.acceleration_structure_size;
        let tlas = match old.filter(|old| old.buffer.size() >= size) {
            Some(old) => old,
            None => Accel::new(&self.device, "TLAS", Level::TOP_LEVEL, size.next_power_of_two())?,
        };
        self.build(&[Build { target: tlas.raw, ..build }])?;
        Ok(tlas)
    }

    /// Each call is a pass of its own, as the next reuses the scratch memory.
    fn build(&mut self, builds: &[Build]) -> Result<()> {
        let bytes: u64 = builds.iter().map(|build| build.scratch_bytes(&self.device)).sum();
        let scratch = match self.scratch.take().filter(|scratch| scratch.size() >= bytes) {
            Some(scratch) => scratch,
            None => Buffer::new(&self.device, "build scratch", bytes + bytes / 4)?,
        };
        let mut device_address = scratch.address().0;
        let place = |build| {
            let info = Build::info(build).scratch_data(vk::DeviceOrHostAddressKHR { device_address });
            device_address += build.scratch_bytes(&self.device);
            info
        };
        let infos: Vec<_> = builds.iter().map(place).collect();
        let range = |&count| vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        let ranges: Vec<Vec<_>> = builds.iter().map(|build| build.counts.iter().map(range).collect()).collect();
        let ranges: Vec<_> = ranges.iter().map(Vec::as_slice).collect();
        // SAFETY: recording. Each target was sized for its build and has scratch of its own, and the world gives only
        // geometry whose indices it has checked.
        unsafe { self.device.accel.cmd_build_acceleration_structures(self.raw, &infos, &ranges) };
        self.scratch = Some(scratch);
        self.end_pass(if builds[0].level == Level::TOP_LEVEL { "tlas" } else { "blas" });
        Ok(())
    }

    /// A copy of a static BLAS, in the `size` that [`CompactSizes`] found for it.
    pub fn compact(&mut self, name: &str, blas: &Accel, size: u64) -> Result<Accel> {
        let compact = Accel::new(&self.device, name, Level::BOTTOM_LEVEL, size)?;
        let info = vk::CopyAccelerationStructureInfoKHR::default().src(blas.raw).dst(compact.raw);
        // SAFETY: recording, and the source was built to allow this, in an earlier frame.
        unsafe {
            self.device
                .accel
                .cmd_copy_acceleration_structure(self.raw, &info.mode(vk::CopyAccelerationStructureModeKHR::COMPACT))
        };
        Ok(compact)
    }
}

/// A question to the GPU: how small could these static BLASes be? The answer comes with a later frame.
pub struct CompactSizes {
    queries: Queries,
    serial: u64,
}

impl CompactSizes {
    /// The BLASes, of which there must be some, were built in an earlier pass.
    pub fn ask<'a>(commands: &mut Commands, blases: impl Iterator<Item = &'a Accel>) -> Result<Self> {
        let (device, raws) = (&commands.device, blases.map(|blas| blas.raw).collect::<Vec<_>>());
        let kind = vk::QueryType::ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR;
        let queries = Queries::new(device, kind, raws.len() as u32)?;
        queries.reset(commands.raw);
        // SAFETY: recording, and there is one query, just reset, for each structure.
        unsafe {
            device.accel.cmd_write_acceleration_structures_properties(commands.raw, &raws, kind, queries.pool, 0)
        };
        queries.send(commands.raw, raws.len() as u32);
        Ok(Self { queries, serial: device.next_serial() })
    }

    pub fn is_answered(&self, commands: &Commands) -> bool {
        commands.completed >= self.serial
    }

    /// The sizes in the order asked. Call only once it is answered.
    pub fn answer(&mut self) -> &[u64] {
        self.queries.results()
    }
}
