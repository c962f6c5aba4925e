//! Asks the driver what its compiler made of each pipeline. No memory is taken, and nothing is run.

use std::sync::Arc;

use ash::khr;
use ash::vk::{self, PipelineExecutableStatisticFormatKHR as Format};

use super::adapter::text;
use super::pipeline::Pipeline;
use super::reload::Refusal;
use super::texture_table::TextureLayout;
use super::{Device, Reloader};
use crate::shaders::PROGRAMS;
use crate::{Result, ShaderStatistics};

/// Compiles every pipeline. If the driver keeps no figures, there are none.
pub fn statistics(device: &Arc<Device>) -> Result<Vec<ShaderStatistics>> {
    if !device.adapter.extras.statistics {
        return Ok(Vec::new());
    }
    let api = khr::pipeline_executable_properties::Device::new(&device.instance.raw, &device.raw);
    let code = Reloader::from_environment().and_then(|mut reloader| reloader.poll()?.inspect_err(Refusal::log).ok());
    let (textures, code, mut all) = (TextureLayout::new(device)?, code.unwrap_or_default(), Vec::new());
    for program in PROGRAMS {
        let flags = vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR;
        let pipeline = Pipeline::new(device, program, &code, &textures, vk::PipelineCache::null(), flags)?;
        let info = vk::PipelineInfoKHR::default().pipeline(pipeline.raw);
        // SAFETY: the extension and its feature are enabled.
        for (index, shader) in (0..).zip(unsafe { api.get_pipeline_executable_properties(&info) }?) {
            let info = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline.raw).executable_index(index);
            // SAFETY: the pipeline has this executable, and was made to keep its figures.
            let figures = unsafe { api.get_pipeline_executable_statistics(&info) }?.iter().map(figure).collect();
            all.push(ShaderStatistics { pass: program.name, shader: text(shader.name_as_c_str()), figures });
        }
    }
    Ok(all)
}

fn figure(statistic: &vk::PipelineExecutableStatisticKHR) -> (String, f64) {
    // SAFETY: the format says which member of the union was written.
    let value = unsafe {
        match statistic.format {
            Format::BOOL32 => statistic.value.b32.into(),
            Format::INT64 => statistic.value.i64 as f64,
            Format::UINT64 => statistic.value.u64 as f64,
            _ => statistic.value.f64,
        }
    };
    (text(statistic.name_as_c_str()), value)
}
