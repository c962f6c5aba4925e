//! Every console variable.

use sconce_shared::{Preferences, Rules, message::MAX_NAME_CHARACTERS};

use crate::{
    cli::PlayArgs,
    online::Options,
    photo::{self, FocusKind, Photo},
    variables::{List, Number, OneOf, OrAuto, Secret, Size, Slug, Switch, Text, Variable, Whole, Words},
    video::{QUALITY, SCALE, VIEW, Video},
};

const SKILL: Words<u8> = Words(&[("0", 0), ("1", 1), ("2", 2), ("3", 3)]);
const REWIND: Whole = Whole(0, Rules::MAX_REWIND_MS);
/// From what a lone player needs to a full datagram every tick.
const RATE: Whole = Whole(4000, 46_000);
const PLAYERS: Whole = Whole(1, 256);
const PERCENT: Number = Number(0.0, 100.0);
const SHARE: Number = Number(0.0, 1.0);
pub const MAX_BOTS: u32 = 32;

/// How a gamepad's sticks feel.
#[derive(Clone, Copy)]
pub struct Sticks {
    /// How fast a full tilt turns the view.
    pub degrees_per_second: f32,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: f32,
}

/// The game that the menu hosts.
#[derive(Clone)]
pub struct Hosting {
    mode: &'static str,
    bots: u32,
    /// Others may join it.
    pub is_open: bool,
}

/// What the variables hold.
#[derive(Clone)]
pub struct Choices {
    pub video: Video,
    pub photo: Photo,
    pub is_developer: bool,
    pub fullscreen: bool,
    /// Part of a device's name. With none, the best is taken.
    pub gpu: Option<String>,
    pub sticks: Sticks,
    pub hosting: Hosting,
    pub preferences: Preferences,
    pub online: Options,
    pub mode: &'static str,
    time_limit_minutes: f32,
    /// But for those two.
    rules: Rules,
}

impl Choices {
    /// `modes` are the game's, with the lone player's first.
    pub fn variables(modes: &[&'static str]) -> Vec<Variable<Self>> {
        type V = Variable<Choices>;
        vec![
            V::new("quality", QUALITY, |it| &mut it.video.quality, "the real-time preset"),
            V::new(
                "scale",
                OrAuto(SCALE),
                |it| &mut it.video.scale,
                "the share of the width and height that is traced",
            ),
            V::new("target_fps", OrAuto(Number(1.0, 1000.0)), |it| &mut it.video.target_fps, "what `scale auto` holds"),
            V::new("vsync", Switch, |it| &mut it.video.vsync, "wait for the display's refresh"),
            V::new("fullscreen", Switch, |it| &mut it.fullscreen, "fill the screen"),
            V::new("max_fps", Whole(0, 1000), |it| &mut it.video.max_fps, "the most frames a second, unless 0"),
            V::new("show_fps", Switch, |it| &mut it.preferences.shows_frame_rate, "show the frame rate"),
            V::new("gpu", OrAuto(Text(256)), |it| &mut it.gpu, "part of the name of the device to start with"),
            V::new(
                "exposure",
                Number(-10.0, 10.0),
                |it| &mut it.video.exposure_stops,
                "stops to brighten the picture by",
            ),
            V::new("bloom", SHARE, |it| &mut it.video.bloom, "the share of light that spreads into a glow"),
            V::new("fov", Number(60.0, 140.0), |it| &mut it.preferences.fov_degrees, "degrees across a 16:9 screen"),
            V::new("bob", Switch, |it| &mut it.preferences.bobs, "sway the view with each step"),
            V::new("recoil", Switch, |it| &mut it.preferences.recoils, "jolt the view with each shot"),
            V::new("damage_kick", Switch, |it| &mut it.preferences.kicks, "knock the view with each hurt"),
            V::new("volume", SHARE, |it| &mut it.preferences.volume, "how loud all sound is"),
            V::new("music_volume", SHARE, |it| &mut it.preferences.music_volume, "the share of that for music"),
            V::new(
                "sensitivity",
                Number(0.01, 100.0),
                |it| &mut it.preferences.sensitivity,
                "the mouse's speed, as in Quake II",
            ),
            V::new("invert_look", Switch, |it| &mut it.preferences.inverts_look, "push away to look down"),
            V::new("stick_speed", Number(10.0, 1000.0), |it| &mut it.sticks.degrees_per_second, "degrees a second"),
            V::new("dead_zone", Number(0.0, 0.9), |it| &mut it.sticks.dead_zone, "the tilt that a stick ignores"),
            V::new("skill", SKILL, |it| &mut it.rules.skill, "0 is easy and 2 hard, from the next new game"),
            V::new("mode", OneOf(modes.into()), |it| &mut it.mode, "how it is played, from the next new game"),
            V::new("trace_signals", Switch, |it| &mut it.rules.traces_signals, "log each signal as it arrives"),
            V::new("name", Text(MAX_NAME_CHARACTERS), |it| &mut it.preferences.name, "what others call the player"),
            V::new("model", Slug, |it| &mut it.preferences.guise.model, "a folder of players/ to be seen as"),
            V::new("skin", Slug, |it| &mut it.preferences.guise.skin, "an image there, or else red or blue"),
            V::new("net_graph", Switch, |it| &mut it.preferences.shows_net_graph, "show how the line is doing"),
            V::new("cache_mib", Whole(0, 1 << 20), |it| &mut it.online.cache_mib, "the room that downloads may take"),
            V::new(
                "host_mode",
                OneOf(modes.iter().skip(1).copied().collect()),
                |it| &mut it.hosting.mode,
                "the mode that the menu hosts",
            ),
            V::new("host_bots", Whole(0, MAX_BOTS), |it| &mut it.hosting.bots, "how many bots it has join"),
            V::new("host_open", Switch, |it| &mut it.hosting.is_open, "whether it lets others join"),
            V::new("frag_limit", Whole(0, 10_000), |it| &mut it.rules.frag_limit, "the score that wins, unless 0"),
            V::new("time_limit", Number(0.0, 1440.0), |it| &mut it.time_limit_minutes, "a contest's minutes, unless 0"),
            V::new("rotation", List, |it| &mut it.rules.rotation, "the levels that contests are played on in turn"),
            V::new("rewind_ms", REWIND, |it| &mut it.rules.rewind_ms, "how much lag a shot is forgiven"),
            V::new("rate", RATE, |it| &mut it.rules.bytes_per_second, "the bytes that each guest is sent a second"),
            V::new("max_players", PLAYERS, |it| &mut it.online.max_players, "how many guests a host lets in"),
            V::new("max_per_address", PLAYERS, |it| &mut it.online.max_per_address, "how many from one address"),
            V::new("allow_downloads", Switch, |it| &mut it.online.allows_downloads, "send guests the level's files"),
            V::new(
                "photo_samples",
                Whole(1, photo::MAX_SAMPLES),
                |it| &mut it.photo.samples,
                "for each pixel of a photograph",
            ),
            V::new("photo_size", OrAuto(Size), |it| &mut it.photo.size, "a photograph's size; `auto` is the window's"),
            V::new("photo_format", photo::FORMAT, |it| &mut it.photo.format, "what a photograph is saved as"),
            V::new(
                "photo_aperture",
                photo::APERTURE_MM,
                |it| &mut it.photo.optics.aperture_mm,
                "the lens's opening, in mm",
            )
            .fleeting(),
            V::new("photo_focus", FocusKind, |it| &mut it.photo.optics.focus, "what the lens keeps sharp").fleeting(),
            V::new(
                "photo_fov",
                OrAuto(Number(1.0, 170.0)),
                |it| &mut it.photo.fov_degrees,
                "degrees across a photograph",
            )
            .fleeting(),
            V::new(
                "photo_exposure",
                photo::EXPOSURE_STOPS,
                |it| &mut it.photo.optics.exposure_stops,
                "stops to brighten it by",
            )
            .fleeting(),
            V::new(
                "photo_sun_turn",
                photo::SUN_TURN_DEGREES,
                |it| &mut it.photo.optics.sun_turn_degrees,
                "degrees to move its sun left",
            )
            .fleeting(),
            V::new("photo_sun_raise", photo::SUN_RAISE_DEGREES, |it| &mut it.photo.optics.sun_raise_degrees, "and up")
                .fleeting(),
            V::new("developer", Switch, |it| &mut it.is_developer, "allow `game_restart` and `crash`").fleeting(),
            V::new("view", VIEW, |it| &mut it.video.view, "the picture, or a debug view").fleeting(),
            V::new("cheats", Switch, |it| &mut it.rules.cheats, "let guests use `setpos` and `noclip`").fleeting(),
            V::new("password", Secret, |it| &mut it.online.password, "what a host asks and a guest gives").fleeting(),
            V::new("rcon_password", Secret, |it| &mut it.online.rcon_password, "the same for `rcon`").fleeting(),
            V::new("net_lag", Whole(0, 2000), |it| &mut it.online.lag_ms, "ms to add to the round trip").fleeting(),
            V::new("net_jitter", Whole(0, 1000), |it| &mut it.online.jitter_ms, "the most ms more, each way")
                .fleeting(),
            V::new("net_loss", PERCENT, |it| &mut it.online.loss_percent, "the percentage of packets to lose")
                .fleeting(),
        ]
    }

    /// Lays the command line's options over them.
    pub fn obey(&mut self, args: &PlayArgs) {
        let Video { quality, scale, vsync, .. } = &mut self.video;
        *quality = args.graphics.quality.unwrap_or(*quality);
        *scale = args.graphics.scale.or(*scale);
        *vsync = args.vsync.unwrap_or(*vsync);
        self.fullscreen |= args.fullscreen;
    }

    pub fn rules(&self) -> Rules {
        let mut rules = self.rules.clone();
        (rules.mode, rules.time_limit_seconds) = (self.mode.into(), (self.time_limit_minutes * 60.0).ceil() as u32);
        rules
    }
}

impl Default for Choices {
    fn default() -> Self {
        let (video, fullscreen, gpu, sticks, preferences, online, time_limit_minutes, rules) = Default::default();
        let (mode, hosting) = (Rules::MODES[0], Hosting { mode: Rules::MODES[2], bots: 3, is_open: true });
        Self {
            video,
            photo: Photo::default(),
            is_developer: false,
            fullscreen,
            gpu,
            sticks,
            hosting,
            preferences,
            online,
            mode,
            time_limit_minutes,
            rules,
        }
    }
}

impl Default for Sticks {
    fn default() -> Self {
        Self { degrees_per_second: 220.0, dead_zone: 0.15 }
    }
}
