//! The command line.

mod plus;
mod values;

use std::{
    env,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, error::ErrorKind, value_parser};
use glam::{UVec2, Vec3};
use sconce_renderer::{Quality, Settings, View};

use self::plus::Piece;
use crate::{
    online::{Address, Bind},
    picture::PictureFile,
    script::Source,
    settings,
    variables::{Number, Switch},
    video, view,
};

/// A path-traced game. With no command, it plays LEVEL.
#[derive(Parser)]
#[command(
    name = "sconce",
    version,
    override_usage = "sconce [LEVEL] [OPTIONS] [+COMMAND ARG...]\n       sconce <COMMAND>",
    after_help = "Console commands may follow the options, as in: sconce --headless +forward +wait 40 +state\nTo list them: sconce --headless +help"
)]
pub struct Cli {
    #[command(subcommand)]
    pub tool: Option<Tool>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum Tool {
    /// Run a server for others to join, with no window or GPU and a console on standard input
    #[command(override_usage = "sconce serve LEVEL [OPTIONS] [+COMMAND ARG...]")]
    Serve(ServeArgs),
    /// Join a server with clients that play by themselves, and measure their traffic
    Bots(BotsArgs),
    /// Render a level, a model or a demo to a picture
    Render(RenderArgs),
    /// Measure how long a frame takes, pass by pass
    Bench(BenchArgs),
    /// Look at a model: its mesh, skeleton, animations and skins
    View(ViewArgs),
    /// Load files without a GPU, and list what each holds and what is wrong with it
    Check(CheckArgs),
    /// List the devices, say what is missing, and try a render
    Doctor(DoctorArgs),
    /// Make a game folder to build levels in, with a configuration for TrenchBroom
    EditorSetup(EditorSetupArgs),
}

#[derive(Args)]
pub struct PlayArgs {
    /// A level's file, or its name on the search path [default: the main menu, or the first level for a script]
    pub level: Option<String>,
    #[command(flatten)]
    pub data: DataArgs,
    /// Run the console commands in FILE, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    exec: Vec<PathBuf>,
    /// Open no window, tick as fast as possible, and exit when the script ends
    #[arg(long)]
    pub headless: bool,
    /// Fill the screen
    #[arg(long, conflicts_with = "headless")]
    pub fullscreen: bool,
    /// Wait for the display's refresh [default: on]
    #[arg(long, value_name = "on|off", value_parser = values::of_kind(Switch))]
    pub vsync: Option<bool>,
    /// Hold up the drawing of every frame, to try the game as it is on a slow GPU
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=10_000))]
    pub draw_delay: u64,
    #[command(flatten)]
    pub graphics: GraphicsArgs,
    #[command(flatten)]
    pub profile: ProfileArgs,
    /// The `+COMMAND`s and `--exec` files, in the order they were given.
    #[arg(skip)]
    pub script: Vec<Source>,
}

#[derive(Args)]
pub struct ServeArgs {
    /// A level's file, or its name on the search path
    pub level: String,
    /// Where to listen: HOST, HOST:PORT or PORT [default: every IPv4 and IPv6 address, on UDP port 27480]
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<Bind>,
    /// How it is played: single, coop, deathmatch or teams
    #[arg(long, value_name = "NAME", default_value = "deathmatch", value_parser = values::of_kind(settings::MODE))]
    pub mode: &'static str,
    #[command(flatten)]
    pub data: DataArgs,
    /// Run the console commands in FILE, one a line
    #[arg(long, value_name = "FILE")]
    exec: Vec<PathBuf>,
    #[command(flatten)]
    pub profile: ProfileArgs,
    /// The `+COMMAND`s and `--exec` files, in the order they were given.
    #[arg(skip)]
    pub script: Vec<Source>,
}

#[derive(Args)]
pub struct BotsArgs {
    /// The server: HOST or HOST:PORT
    #[arg(value_name = "ADDR")]
    pub address: Address,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    pub count: u32,
    /// How long they play, once all have joined
    #[arg(long, value_name = "S", default_value_t = 60.0, value_parser = values::of_kind(Number(0.0, 1e6)))]
    pub seconds: f32,
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub json: bool,
    /// The server's password
    #[arg(long, value_name = "TEXT", env = "SCONCE_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    #[command(flatten)]
    pub data: DataArgs,
}

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The picture to write: .exr for linear radiance, .png for what a player sees
    #[arg(long, value_name = "FILE", value_parser = values::picture_file)]
    pub out: PictureFile,
    /// How to render
    #[arg(long, value_enum, ignore_case = true, default_value_t = Mode::Reference)]
    pub mode: Mode,
    /// Reference mode: samples per pixel
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub spp: u32,
    /// Reference mode: the most bounces in a path
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(..=256))]
    pub bounces: u32,
    /// Real-time mode: frames to draw, 1/60 s apart, the last at --time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = values::frames())]
    pub frames: u32,
    /// Real-time mode: show albedo, normals, motion, direct, indirect, variance, history or split
    #[arg(long, value_name = "NAME", value_parser = values::of_kind(video::VIEW))]
    pub view: Option<View>,
    #[command(flatten)]
    pub graphics: GraphicsArgs,
    #[command(flatten)]
    pub profile: ProfileArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mode {
    /// Unbiased, and as clean as --spp makes it
    Reference,
    /// As the game draws it
    Realtime,
}

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Frames to measure, after the warm-up [default: as many as take 5 seconds, from 20 to 1200]
    #[arg(long, value_name = "N", value_parser = values::frames())]
    pub frames: Option<u32>,
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub graphics: GraphicsArgs,
    #[command(flatten)]
    pub profile: ProfileArgs,
}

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

#[derive(Args)]
pub struct CheckArgs {
    /// Levels, models, demos, archives, .mat files or images: their paths, or their names on the search path
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub data: DataArgs,
    /// Print one JSON array, with an object for each file
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub profile: ProfileArgs,
}

#[derive(Args)]
pub struct EditorSetupArgs {
    /// The game folder. Files that you have made or changed there are kept
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Put the configuration in TrenchBroom's own folder, and not in DIR/trenchbroom
    #[arg(long)]
    pub install: bool,
}

#[derive(Args)]
pub struct DataArgs {
    /// Add a game folder to the search path; may be repeated, and the later wins
    #[arg(long = "data", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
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
pub struct DoctorArgs {
    /// Instead, compile every shader and print the driver's figures for each, as JSON
    #[arg(long)]
    pub shaders: bool,
    #[command(flatten)]
    pub device: DeviceArgs,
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
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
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

impl Cli {
    /// Reads the process's arguments. A wrong call prints why, and exits with status 2.
    pub fn read() -> Self {
        let (options, script) = plus::split(env::args_os());
        let mut cli = Self::parse_from(&options);
        let mut command = Self::command();
        if cli.tool.is_some() && command.find_subcommand(&options[1]).is_none() {
            let advice = "a command goes first, as in `sconce render SCENE [OPTIONS]`";
            command.error(ErrorKind::ArgumentConflict, advice).exit();
        }
        if let Some(Tool::Render(RenderArgs { mode: Mode::Reference, view: Some(_), .. })) = cli.tool {
            command.error(ErrorKind::ArgumentConflict, "--view needs --mode realtime").exit();
        }
        let (exec, sources) = match &mut cli.tool {
            Some(Tool::Serve(serve)) => (&serve.exec, &mut serve.script),
            _ => (&cli.play.exec, &mut cli.play.script),
        };
        let mut files = exec.iter().cloned().map(Source::File);
        sources.extend(script.into_iter().filter_map(|piece| match piece {
            Piece::Command(words) => Some(Source::Words(words)),
            Piece::Exec => files.next(),
        }));
        cli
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
