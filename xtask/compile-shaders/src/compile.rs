//! GLSL to SPIR-V.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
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

/// A ray generation shader is compiled a second time, with this macro, as the compute shader of the same name.
const QUERIES_MACRO: &str = "RAY_QUERIES";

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

/// Keeps what it has compiled, and compiles a shader again only if a file that went into it has changed.
pub struct Compiler {
    shaderc: shaderc::Compiler,
    /// Each with the files that it was made from.
    compiled: BTreeMap<String, (Vec<Stage>, Sources)>,
}

/// One shader being compiled.
struct Job<'a> {
    shaderc: &'a shaderc::Compiler,
    sources: &'a Sources,
    read: RefCell<Sources>,
}

impl Compiler {
    pub fn new() -> Result<Self> {
        Ok(Self { shaderc: shaderc::Compiler::new()?, compiled: BTreeMap::new() })
    }

    /// Brings the stages up to date, and says how many that took. An error's lines begin with `file:line`.
    pub fn update(&mut self, sources: &Sources) -> Result<usize> {
        self.compiled.retain(|_, (_, read)| read.iter().all(|(name, text)| sources.get(name) == Some(text)));
        let kept = self.compiled.len();
        for (name, text) in sources {
            let extension = name.rsplit('.').next();
            if let Some(&(_, kind, flag)) = STAGES.iter().find(|stage| Some(stage.0) == extension)
                && !self.compiled.contains_key(name)
            {
                let read = RefCell::new(Sources::from([(name.clone(), text.clone())]));
                let job = Job { shaderc: &self.shaderc, sources, read };
                let mut stages = vec![job.stage(name, name.clone(), kind, flag)?];
                if let Some(stem) = name.strip_suffix(".rgen") {
                    let twin = format!("{stem}.comp");
                    ensure!(!sources.contains_key(&twin), "{SHADERS}/{name}: {twin} has its name");
                    stages.push(job.stage(name, twin, ShaderKind::Compute, "COMPUTE")?);
                }
                self.compiled.insert(name.clone(), (stages, job.read.into_inner()));
            }
        }
        Ok(self.compiled.len() - kept)
    }

    pub fn file_count(&self) -> usize {
        self.compiled.len()
    }

    /// In the order of their files' names.
    pub fn stages(&self) -> Vec<&Stage> {
        self.compiled.values().flat_map(|(stages, _)| stages).collect()
    }
}

impl Job<'_> {
    fn stage(&self, file: &str, name: String, kind: ShaderKind, flag: &'static str) -> Result<Stage> {
        let annotated = self.spirv(file, kind, OptimizationLevel::Zero)?;
        Ok(Stage { name, flag, optimized: self.spirv(file, kind, OptimizationLevel::Performance)?, annotated })
    }

    fn spirv(&self, name: &str, kind: ShaderKind, level: OptimizationLevel) -> Result<Vec<u8>> {
        let mut options = CompileOptions::new()?;
        // 1.3 would allow nothing that the shaders use, and would need another feature for workgroup sizes.
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
        options.set_optimization_level(level);
        options.set_warnings_as_errors();
        if kind == ShaderKind::Compute && name.ends_with(".rgen") {
            options.add_macro_definition(QUERIES_MACRO, None);
        }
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
        let name = resolved_name.strip_prefix(&format!("{SHADERS}/"));
        let found = name.and_then(|name| self.sources.get_key_value(name));
        let (name, content) = found.ok_or_else(|| format!("there is no {resolved_name}"))?;
        self.read.borrow_mut().insert(name.clone(), content.clone());
        Ok(ResolvedInclude { resolved_name, content: content.clone() })
    }
}
