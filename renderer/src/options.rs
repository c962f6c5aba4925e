//! What a caller can choose.

use std::ffi::OsString;
use std::path::PathBuf;

/// Choices that last as long as a [`Renderer`](crate::Renderer).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// An index into [`devices`](crate::devices), or part of a device's name. Without it, the best kind is taken.
    pub device: Option<String>,
    /// Runs under the Khronos validation layer with synchronisation checks, and turns any message into
    /// [`Error::Validation`](crate::Error::Validation), or a panic if it comes while the renderer is dropped.
    /// On by default only if the environment has `SCONCE_VALIDATE=1`.
    pub validation: bool,
    /// A folder in which to keep compiled pipelines, so that later runs start sooner.
    pub cache_dir: Option<PathBuf>,
    /// Traces by ray queries if the device has them, and else by the ray-tracing pipeline. The picture is the same.
    /// On by default unless the environment has `SCONCE_RAY_QUERIES=0`.
    pub ray_queries: bool,
    /// Needing more memory than this from Vulkan is [`Error::OutOfMemory`](crate::Error::OutOfMemory). It shows what a
    /// smaller GPU would make of a scene.
    pub memory_limit_bytes: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        let validation = std::env::var_os("SCONCE_VALIDATE").is_some_and(|value| value == "1");
        let is_off = |value: OsString| ["0", "off", "no", "false"].iter().any(|off| value.eq_ignore_ascii_case(off));
        let ray_queries = !std::env::var_os("SCONCE_RAY_QUERIES").is_some_and(is_off);
        Self { device: None, validation, cache_dir: None, ray_queries, memory_limit_bytes: None }
    }
}

impl Options {
    /// Sets [`device`](Self::device).
    pub fn with_device(self, device: impl Into<String>) -> Self {
        Self { device: Some(device.into()), ..self }
    }

    /// Sets [`validation`](Self::validation).
    pub fn with_validation(self, validation: bool) -> Self {
        Self { validation, ..self }
    }

    /// Sets [`cache_dir`](Self::cache_dir).
    pub fn with_cache_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache_dir: Some(folder.into()), ..self }
    }

    /// Sets [`ray_queries`](Self::ray_queries).
    pub fn with_ray_queries(self, ray_queries: bool) -> Self {
        Self { ray_queries, ..self }
    }

    /// Sets [`memory_limit_bytes`](Self::memory_limit_bytes).
    pub fn with_memory_limit_bytes(self, bytes: u64) -> Self {
        Self { memory_limit_bytes: Some(bytes), ..self }
    }
}

/// Choices that may change between any two frames. Reference mode heeds only `vsync` and `keeps_surfaces`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// How much work a pixel gets.
    pub quality: Quality,
    /// The share of the output's width and height that is traced, from 0.02 to 1.
    pub scale: f32,
    /// Frames a second for the GPU to keep up, by tracing less than [`scale`](Self::scale) when it must, though no
    /// fewer than 360 rows (108 on a software device). [`Renderer::scale`](crate::Renderer::scale) says how much.
    pub target_fps: Option<f32>,
    /// Whether a window waits for its display.
    pub vsync: bool,
    /// What the picture shows.
    pub view: View,
    /// Each frame also keeps what [`Renderer::read_surfaces`](crate::Renderer::read_surfaces) gives. That costs a ray
    /// and 48 bytes for each pixel of the output.
    pub keeps_surfaces: bool,
}

/// The picture, or one of the things that real-time mode makes it from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The finished picture.
    #[default]
    Picture,
    /// The colour of each surface, unlit.
    Albedo,
    /// Shading normals: X, Y and Z as red, green and blue.
    Normals,
    /// Motion since the last frame: grey is none, red is to the right and green is down.
    Motion,
    /// Denoised light that comes straight from a source, on white paint.
    Direct,
    /// Denoised light that has bounced, on white paint.
    Indirect,
    /// The noise that the denoiser has to blur away, as a share of the light: direct, indirect and specular as red,
    /// green and blue.
    Variance,
    /// How many samples the denoiser remembers, in the same colours. Full brightness is the most.
    History,
    /// Real time on the left. On the right, reference mode, which converges while the camera is still.
    Split,
}

/// How much work a pixel gets in real-time mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// One shadow ray a pixel, a coarser radiance cache, and reflections in glass at half size.
    Low,
    /// One shadow ray a pixel, and a second wherever the picture has just changed.
    #[default]
    Medium,
    /// Four shadow rays a pixel, a finer radiance cache and fog, and longer paths in corners and glossy reflections.
    High,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            quality: Quality::default(),
            scale: 1.0,
            target_fps: None,
            vsync: true,
            view: View::Picture,
            keeps_surfaces: false,
        }
    }
}

impl Settings {
    /// Sets [`quality`](Self::quality).
    pub fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// Sets [`scale`](Self::scale).
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`target_fps`](Self::target_fps).
    pub fn with_target_fps(self, target_fps: f32) -> Self {
        Self { target_fps: Some(target_fps), ..self }
    }

    /// Sets [`vsync`](Self::vsync).
    pub fn with_vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets [`view`](Self::view).
    pub fn with_view(self, view: View) -> Self {
        Self { view, ..self }
    }

    /// Sets [`keeps_surfaces`](Self::keeps_surfaces).
    pub fn with_surfaces(self, keeps_surfaces: bool) -> Self {
        Self { keeps_surfaces, ..self }
    }
}

/// How much work a pixel gets in reference mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// Paths for each pixel; at least one is traced. Powers of two converge best.
    pub samples: u32,
    /// How often light may scatter on its way to the eye: 0 shows only what emits, and 1 adds direct light.
    /// No more than 1,024 are traced.
    pub bounces: u32,
}

impl Reference {
    /// This many samples of this many bounces.
    pub fn new(samples: u32, bounces: u32) -> Self {
        Self { samples, bounces }
    }
}
