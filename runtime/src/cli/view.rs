//! The options of `sconce view`.

use std::path::PathBuf;

use clap::Args;

use super::{DataArgs, GraphicsArgs, ProfileArgs, values};
use crate::{picture::PictureFile, variables::Number, view};

#[derive(Args)]
pub struct ViewArgs {
    /// An MD2, IQM, SP2 or glTF file: its path, or its name on the search path
    pub model: PathBuf,
    #[command(flatten)]
    pub data: DataArgs,
    /// How to draw it
    #[arg(long, value_enum, ignore_case = true, default_value_t = view::Mode::PathTraced)]
    pub mode: view::Mode,
    /// Draw its skeleton
    #[arg(long)]
    pub skeleton: bool,
    /// The skin to wear [default: its first]
    #[arg(long, value_name = "NAME")]
    pub skin: Option<String>,
    /// The animation to play, by name or by number from 0 [default: its first]
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// A second animation to blend in
    #[arg(long, value_name = "NAME")]
    pub blend: Option<String>,
    /// How much the second animation counts, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = values::of_kind(Number(0.0, 1.0)))]
    pub mix: f32,
    /// Start paused at this moment
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = values::seconds)]
    pub time: Option<f64>,
    /// Look from this far round from its front [default: 30]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = values::finite)]
    pub yaw: Option<f32>,
    /// Look down on it by this much [default: 15]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = values::pitch)]
    pub pitch: Option<f32>,
    /// Open no window, and write what it would show to this .png
    #[arg(long, value_name = "FILE", value_parser = values::picture_file)]
    pub out: Option<PictureFile>,
    #[command(flatten)]
    pub graphics: GraphicsArgs,
    #[command(flatten)]
    pub profile: ProfileArgs,
}
