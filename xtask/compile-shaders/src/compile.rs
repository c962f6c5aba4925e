//! GLSL to SPIR-V.

use anyhow::{Result, anyhow};
use shaderc::{CompileOptions, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind, TargetEnv};

use crate::SHADERS;
use crate::sources::Sources;

/// File extension, shaderc's name for the stage, and the renderer's.
const STAGES: [(&str, ShaderKind, &str); 7] = [
    ("comp", ShaderKind::Compute, "COMPUTE"),
    ("rgen", ShaderKind::RayGeneration, "RAYGEN_KHR"),
    ("rmiss", ShaderKind::Miss, "MISS_KHR"),
    ("rchit", ShaderKind::ClosestHit, "CLOSEST_HIT_KHR"),
    ("rahit", ShaderKind::AnyHit, "ANY_HIT_KHR"),
    ("vert", ShaderKind::Vertex, "VERTEX"),
    ("frag", ShaderKind::Fragment, "FRAGMENT"),
];

/// One compiled shader file.
pub struct Stage {
    /// Its path under shaders/.
    pub name: String,
    /// The name of its `vk::ShaderStageFlags`.
    pub flag: &'static str,
    /// What the renderer runs.
    pub optimized: Vec<u8>,
    /// With every name and declaration kept, to reflect.
    pub annotated: Vec<u8>,
}

pub struct Compiler<'a> {
    shaderc: shaderc::Compiler,
    sources: &'a Sources,
}

impl<'a> Compiler<'a> {
    pub fn new(sources: &'a Sources) -> Result<Self> {
        Ok(Self { shaderc: shaderc::Compiler::new()?, sources })
    }

    /// Gives `None` for a file that is only ever included. An error's lines begin with `file:line`.
    pub fn compile(&self, name: &str) -> Result<Option<Stage>> {
        let extension = name.rsplit('.').next();
        let Some(&(_, kind, flag)) = STAGES.iter().find(|stage| Some(stage.0) == extension) else { return Ok(None) };
        let annotated = self.spirv(name, kind, OptimizationLevel::Zero)?;
        let optimized = self.spirv(name, kind, OptimizationLevel::Performance)?;
        Ok(Some(Stage { name: name.to_owned(), flag, optimized, annotated }))
    }

    fn spirv(&self, name: &str, kind: ShaderKind, level: OptimizationLevel) -> Result<Vec<u8>> {
        let mut options = CompileOptions::new()?;
        // 1.3 would allow nothing that the shaders use, and would need another feature for workgroup sizes.
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
        options.set_optimization_level(level);
        options.set_warnings_as_errors();
        options.set_include_callback(|wanted, _, from, _| self.include(wanted, from));
        let path = format!("{SHADERS}/{name}");
        match self.shaderc.compile_into_spirv(&self.sources[name], kind, &path, "main", Some(&options)) {
            Ok(artifact) => Ok(artifact.as_binary_u8().to_vec()),
            Err(shaderc::Error::CompilationError(_, messages)) => Err(anyhow!("{}", messages.trim_end())),
            Err(error) => Err(anyhow!("{path}: {error}")),
        }
    }

    /// Finds `wanted` relative to the file that includes it.
    fn include(&self, wanted: &str, from: &str) -> Result<ResolvedInclude, String> {
        let mut parts: Vec<_> = from.split('/').collect();
        parts.pop();
        for part in wanted.split('/') {
            match part {
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        let resolved_name = parts.join("/");
        let content = resolved_name.strip_prefix(&format!("{SHADERS}/")).and_then(|name| self.sources.get(name));
        let content = content.ok_or_else(|| format!("there is no {resolved_name}"))?.clone();
        Ok(ResolvedInclude { resolved_name, content })
    }
}
