//! The command line.

mod groups;
mod plus;
#[cfg(feature = "realm")]
mod realm;
mod values;
#[cfg(feature = "desktop")]
mod view;

use std::{env, fmt::Display, path::PathBuf};

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, error::ErrorKind, value_parser};
use sconce_renderer::View;

pub use self::groups::{DataArgs, DeviceArgs, GraphicsArgs, LensArgs, ProfileArgs, SceneArgs};
use self::plus::Piece;
#[cfg(feature = "realm")]
pub use self::realm::{DatabaseArgs, NpcsArgs, RealmArgs, WatchArgs};
#[cfg(feature = "desktop")]
pub use self::view::ViewArgs;
use crate::{
    online::{Address, Bind},
    photo,
    picture::PictureFile,
    script::Source,
    variables::{Number, Switch},
    video,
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
    /// Drive a share of a realm's NPCs, with the token in SCONCE_NPC_TOKEN or else this user's own
    #[cfg(feature = "realm")]
    Npcs(NpcsArgs),
    /// Read a realm's record of conduct, and report fast clocks, floods and macros
    #[cfg(feature = "realm")]
    Watch(WatchArgs),
    /// Render a level, a model or a demo to a picture, or to numbered frames
    Render(RenderArgs),
    /// Measure how long a frame takes, pass by pass
    Bench(BenchArgs),
    /// Look at a model: its mesh, skeleton, animations and skins
    #[cfg(feature = "desktop")]
    View(ViewArgs),
    /// Load files without a GPU, and list what each holds and what is wrong with it
    Check(CheckArgs),
    /// Print what a bug report needs, say what is missing, and try a render
    Doctor(DoctorArgs),
    /// Make a game folder to build levels in, with a configuration for TrenchBroom
    EditorSetup(EditorSetupArgs),
}

impl Tool {
    pub fn draws(&self) -> bool {
        match self {
            #[cfg(feature = "desktop")]
            Self::View(_) => true,
            other => matches!(other, Self::Render(_) | Self::Bench(_) | Self::Doctor(_)),
        }
    }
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
    /// How it is played: single, coop, deathmatch, teams, realm, or a mod's
    #[arg(long, value_name = "NAME", default_value = "deathmatch")]
    pub mode: String,
    /// Where other servers are to send players for this one [default: the first address that it prints]
    #[arg(long, value_name = "ADDR")]
    pub public: Option<Address>,
    #[cfg(feature = "realm")]
    #[command(flatten)]
    pub realm: RealmArgs,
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
    /// Have them only jump, as regularly as a macro would, to try `sconce watch` on
    #[arg(long = "macro")]
    pub is_macro: bool,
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
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=i64::from(photo::MAX_SAMPLES)))]
    pub spp: u32,
    /// Reference mode: the most bounces in a path
    #[arg(long, value_name = "N", default_value_t = photo::BOUNCES, value_parser = value_parser!(u32).range(..=256))]
    pub bounces: u32,
    /// Real-time mode: frames to draw, 1/60 s apart, the last at --time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = values::frames())]
    pub frames: u32,
    /// Real-time mode: show albedo, normals, motion, direct, indirect, variance, history or split
    #[arg(long, value_name = "NAME", value_parser = values::of_kind(video::VIEW))]
    pub view: Option<View>,
    /// Write numbered frames, from --time up to this moment. The number takes the place of #### in --out, or follows its name
    #[arg(long, value_name = "SECONDS|end", allow_hyphen_values = true, value_parser = values::seconds_or_end)]
    pub until: Option<f64>,
    /// How many of those to write for each second
    #[arg(long, value_name = "N", requires = "until", default_value_t = 30.0, value_parser = values::of_kind(Number(0.01, 1000.0)))]
    pub fps: f32,
    #[command(flatten)]
    pub lens: LensArgs,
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
    /// Load a mod's module, to tell TrenchBroom of its classes too, and to play and check levels with it
    #[arg(long, value_name = "DIR")]
    pub game: Option<PathBuf>,
}

#[derive(Args)]
pub struct DoctorArgs {
    /// Instead, compile every shader and print the driver's figures for each, as JSON
    #[arg(long)]
    pub shaders: bool,
    #[command(flatten)]
    pub device: DeviceArgs,
}

impl Cli {
    /// Reads the process's arguments. A wrong call prints why, and exits with status 2.
    pub fn read() -> Self {
        let (options, script) = plus::split(env::args_os());
        let mut cli = Self::parse_from(&options);
        if cli.tool.is_some() && Self::command().find_subcommand(&options[1]).is_none() {
            refuse("a command goes first, as in `sconce render SCENE [OPTIONS]`");
        }
        if let Some(Tool::Render(render)) = &cli.tool {
            match render.mode {
                Mode::Reference if render.view.is_some() => refuse("--view needs --mode realtime"),
                Mode::Realtime if render.lens.aperture > 0.0 => refuse("--aperture needs --mode reference"),
                _ if render.until.is_some_and(|until| until < render.scene.time) => refuse("--until is before --time"),
                _ => {}
            }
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

/// Ends the program, as any wrong call does.
pub fn refuse(problem: impl Display) -> ! {
    Cli::command().error(ErrorKind::ArgumentConflict, problem).exit()
}
