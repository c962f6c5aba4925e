//! Every console variable.

use sconce_shared::{Preferences, Rules};

use crate::{
    cli::PlayArgs,
    variables::{Number, OrAuto, Switch, Variable, Words},
    video::{QUALITY, SCALE, VIEW, Video},
};

const SKILL: Words<u8> = Words(&[("0", 0), ("1", 1), ("2", 2), ("3", 3)]);
const MODE: Words<&str> = Words(&[
    (Rules::MODES[0], Rules::MODES[0]),
    (Rules::MODES[1], Rules::MODES[1]),
    (Rules::MODES[2], Rules::MODES[2]),
]);

/// What the variables hold.
#[derive(Clone, Copy)]
pub struct Choices {
    pub video: Video,
    pub fullscreen: bool,
    pub sensitivity: f32,
    skill: u8,
    mode: &'static str,
    traces_signals: bool,
}

impl Choices {
    pub fn variables() -> Vec<Variable<Self>> {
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
            V::new(
                "exposure",
                Number(-10.0, 10.0),
                |it| &mut it.video.exposure_stops,
                "stops to brighten the picture by",
            ),
            V::new("bloom", Number(0.0, 1.0), |it| &mut it.video.bloom, "the share of light that spreads into a glow"),
            V::new("sensitivity", Number(0.01, 100.0), |it| &mut it.sensitivity, "the mouse's speed, as in Quake II"),
            V::new("skill", SKILL, |it| &mut it.skill, "0 is easy and 2 hard, from the next new game"),
            V::new("mode", MODE, |it| &mut it.mode, "which entities there are, from the next new game"),
            V::new("trace_signals", Switch, |it| &mut it.traces_signals, "log each signal as it arrives"),
            V::new("view", VIEW, |it| &mut it.video.view, "the picture, or a debug view").fleeting(),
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
        let mut rules = Rules::default();
        (rules.skill, rules.mode, rules.traces_signals) = (self.skill, self.mode.into(), self.traces_signals);
        rules
    }
}

impl Default for Choices {
    fn default() -> Self {
        let (Rules { skill, traces_signals, .. }, sensitivity) = (Rules::default(), Preferences::default().sensitivity);
        Self { video: Video::default(), fullscreen: false, sensitivity, skill, mode: Rules::MODES[0], traces_signals }
    }
}
