//! The options that several commands take.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use anyhow::Result;
use clap::{Args, value_parser};
use glam::{UVec2, Vec3};
use sconce_renderer::{Quality, Settings};
use sconce_scene::Focus;

use super::values;
use crate::{
    modules::Module,
    photo::{self, FocusKind, Optics},
    variables::Size,
    video,
};

#[derive(Args, Default)]
pub struct DataArgs {
    /// Add a game folder to the search path; may be repeated, and the later wins
    #[arg(long = "data", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// Run a mod: load the module in DIR, which is native code, and add DIR to the search path
    #[arg(long, value_name = "DIR")]
    pub game: Option<PathBuf>,
}

/// What `render` and `bench` look at.
#[derive(Args)]
pub struct SceneArgs {
    /// A level or a model, by path or by name on the search path; or a .demo file
    pub scene: String,
    #[command(flatten)]
    pub data: DataArgs,
    /// The moment to show
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, allow_hyphen_values = true, value_parser = values::seconds)]
    pub time: f64,
    /// Replace the sky with nothing, or with an equirectangular image
    #[arg(long, value_name = "none|FILE")]
    pub sky: Option<PathBuf>,
    /// Look from a level's Nth deathmatch start, counting from 0
    #[arg(long, value_name = "N", conflicts_with = "eye")]
    pub spawn: Option<usize>,
    /// Look from here: Quake units in a level, metres in a glTF file
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    pub eye: Option<Vec3>,
    /// Turn left by this much from +X in a level, from -Z in a glTF file
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = values::finite)]
    pub yaw: Option<f32>,
    /// Look down by this much; negative looks up
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = values::pitch)]
    pub pitch: Option<f32>,
    /// The horizontal field of view [default: the camera's own, or 90]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = values::fov)]
    pub fov: Option<f32>,
}

#[derive(Args)]
#[command(next_help_heading = "Lens")]
pub struct LensArgs {
    /// Reference mode: the width of the lens's opening. The wider, the more it blurs
    #[arg(long, value_name = "MM", default_value_t = 0.0, value_parser = values::of_kind(photo::APERTURE_MM))]
    pub aperture: f32,
    /// What stays sharp: the middle of the picture, a distance, or a point of the picture from 0,0 to 1,1
    #[arg(long, value_name = "auto|METRES|X,Y", default_value = "auto", value_parser = values::of_kind(FocusKind))]
    focus: Focus,
    /// Brighten a .png by this much
    #[arg(long, value_name = "STOPS", default_value_t = 0.0, allow_hyphen_values = true)]
    #[arg(value_parser = values::of_kind(photo::EXPOSURE_STOPS))]
    exposure: f32,
    /// Move the sun to the left by this much
    #[arg(long, value_name = "DEG", default_value_t = 0.0, allow_hyphen_values = true)]
    #[arg(value_parser = values::of_kind(photo::SUN_TURN_DEGREES))]
    sun_turn: f32,
    /// Move the sun up by this much
    #[arg(long, value_name = "DEG", default_value_t = 0.0, allow_hyphen_values = true)]
    #[arg(value_parser = values::of_kind(photo::SUN_RAISE_DEGREES))]
    sun_raise: f32,
}

#[derive(Args)]
pub struct DeviceArgs {
    /// The device to draw with: its number in `sconce doctor`, or part of its name
    #[arg(long, value_name = "N|NAME", env = "SCONCE_DEVICE")]
    pub device: Option<String>,
    /// Run out of GPU memory past this much, as a smaller GPU would
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes)]
    pub gpu_memory: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Graphics")]
pub struct GraphicsArgs {
    /// The size of the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::of_kind(Size))]
    pub size: UVec2,
    /// The real-time preset [default: medium]
    #[arg(long, value_name = "low|medium|high", value_parser = values::of_kind(video::QUALITY))]
    pub quality: Option<Quality>,
    /// The share of the width and height that real-time mode traces, from 0.1 to 1 [default: 1, but a window holds a
    /// frame rate]
    #[arg(long, value_name = "FRACTION", allow_hyphen_values = true, value_parser = values::of_kind(video::SCALE))]
    pub scale: Option<f32>,
    #[command(flatten)]
    pub device: DeviceArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Profiling")]
pub struct ProfileArgs {
    /// Serve puffin_viewer on 127.0.0.1
    #[arg(long)]
    profile: bool,
    /// The port that --profile listens on
    #[arg(long, value_name = "PORT", requires = "profile", default_value_t = puffin_http::DEFAULT_PORT)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    profile_port: u16,
    /// On exit, write the latest and the slowest frames to a .puffin file
    #[arg(long, value_name = "FILE")]
    pub profile_out: Option<PathBuf>,
}

impl DataArgs {
    /// The mod's, under those of `--data`.
    pub fn all_folders(&self) -> Vec<PathBuf> {
        self.game.iter().filter(|game| game.is_dir()).chain(&self.folders).cloned().collect()
    }

    pub fn module(&self) -> Result<Module> {
        Module::open(self.game.as_deref())
    }
}

impl LensArgs {
    pub fn optics(&self) -> Optics {
        Optics {
            aperture_mm: self.aperture,
            focus: self.focus,
            exposure_stops: self.exposure,
            sun_turn_degrees: self.sun_turn,
            sun_raise_degrees: self.sun_raise,
        }
    }
}

impl GraphicsArgs {
    /// The real-time settings asked for, at scale 1 unless another was.
    pub fn settings(&self) -> Settings {
        let settings = Settings::default().with_scale(self.scale.unwrap_or(1.0));
        self.quality.map_or(settings, |quality| settings.with_quality(quality))
    }
}

impl ProfileArgs {
    /// Where to serve the viewer, if that was asked for. A profile is nobody else's business, so it is on loopback.
    pub fn address(&self) -> Option<SocketAddr> {
        self.profile.then(|| (Ipv4Addr::LOCALHOST, self.profile_port).into())
    }
}
