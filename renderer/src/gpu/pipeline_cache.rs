//! The driver's compiled pipelines, kept on disk between runs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use ash::vk;
use xxhash_rust::xxh3::xxh3_64;

use super::Device;
use crate::Result;

/// The file is this, a hash of the rest, and the driver's data. The last byte is the format's version.
const MAGIC: &[u8; 8] = b"SCONCEP\x01";

pub(super) struct PipelineCache {
    pub raw: vk::PipelineCache,
    path: Option<PathBuf>,
    saved_hash: u64,
    device: Arc<Device>,
}

/// Drivers trust what they are given, and some crash on a damaged cache.
fn intact(file: &[u8]) -> Option<&[u8]> {
    let (hash, data) = file.strip_prefix(MAGIC)?.split_first_chunk()?;
    (u64::from_le_bytes(*hash) == xxh3_64(data)).then_some(data)
}

impl PipelineCache {
    /// A file that is missing, damaged or from another driver only makes the first frame slower.
    pub fn open(device: &Arc<Device>, folder: Option<&Path>) -> Result<Self> {
        let properties = &device.adapter.properties;
        let name = format!("pipelines-{:04x}-{:04x}.bin", properties.vendor_id, properties.device_id);
        let path = folder.map(|folder| folder.join(name));
        let file = path.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        let data = intact(&file).unwrap_or_default();
        // SAFETY: the data is empty or what a driver once gave us, and a driver ignores another's.
        let raw = unsafe {
            device.raw.create_pipeline_cache(&vk::PipelineCacheCreateInfo::default().initial_data(data), None)
        }?;
        Ok(Self { raw, path, saved_hash: xxh3_64(data), device: device.clone() })
    }

    /// Writes the cache if it has changed. Failing to is only a warning.
    pub fn save(&mut self) {
        puffin::profile_function!();
        let Some(path) = &self.path else { return };
        // SAFETY: the cache is alive, and no pipeline is being made.
        let Ok(data) = (unsafe { self.device.raw.get_pipeline_cache_data(self.raw) }) else { return };
        let hash = xxh3_64(&data);
        if std::mem::replace(&mut self.saved_hash, hash) != hash
            && let Err(error) = write(path, &[MAGIC, &hash.to_le_bytes(), data.as_slice()].concat())
        {
            tracing::warn!("{}: could not save the pipeline cache: {error}", path.display());
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

impl Drop for PipelineCache {
    fn drop(&mut self) {
        // SAFETY: the GPU never uses a pipeline cache.
        unsafe { self.device.raw.destroy_pipeline_cache(self.raw, None) };
    }
}
