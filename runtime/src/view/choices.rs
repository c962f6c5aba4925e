//! What the user has chosen to see.

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use sconce_scene::{Model, Playback};

use crate::cli::ViewArgs;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mode {
    /// A dot for each vertex
    Points,
    /// The edges of the triangles, hidden or not
    Wireframe,
    /// Its colours, with no light
    Textured,
    /// As the game would draw it
    #[value(alias = "traced")]
    PathTraced,
}

pub struct Choices {
    pub mode: Mode,
    pub skeleton: bool,
    /// As it was asked for.
    pub skin: Option<String>,
    /// With none, the model is at rest.
    pub clip: Option<usize>,
    /// A second clip, which keeps in step with the first.
    pub blended: Option<usize>,
    /// How much the second counts, from 0 to 1.
    pub mix: f32,
    /// Within the first clip.
    pub seconds: f32,
    pub playing: bool,
    pub speed: f32,
}

impl Mode {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Points, "Points"),
        (Self::Wireframe, "Wireframe"),
        (Self::Textured, "Textured"),
        (Self::PathTraced, "Path traced"),
    ];

    pub fn shows_surfaces(self) -> bool {
        matches!(self, Self::Textured | Self::PathTraced)
    }
}

impl Choices {
    pub fn of(args: &ViewArgs, model: &Model) -> Result<Self> {
        let find = |name: &String| {
            let by_number = || name.parse().ok().filter(|&number| number < model.clips.len());
            model.clip_named(name).or_else(by_number).ok_or_else(|| {
                let names = Vec::from_iter((0..model.clips.len()).map(|clip| clip_label(model, Some(clip))));
                let known = if names.is_empty() { "none".into() } else { names.join(", ") };
                anyhow!("{} has no animation {name}; it has: {known}", args.model.display())
            })
        };
        let first = (!model.clips.is_empty()).then_some(0);
        let mut choices = Self {
            mode: args.mode,
            skeleton: args.skeleton,
            skin: args.skin.clone(),
            clip: args.animation.as_ref().map(find).transpose()?.or(first),
            blended: args.blend.as_ref().map(find).transpose()?,
            mix: args.mix,
            seconds: 0.0,
            playing: args.time.is_none() && args.out.is_none(),
            speed: 1.0,
        };
        choices.seconds = (args.time.unwrap_or_default() as f32).clamp(0.0, choices.duration_seconds(model));
        Ok(choices)
    }

    pub fn duration_seconds(&self, model: &Model) -> f32 {
        duration_seconds(model, self.clip)
    }

    /// Moves the time on or back, and round.
    pub fn scrub(&mut self, seconds: f32, model: &Model) {
        let duration = self.duration_seconds(model);
        self.seconds = if duration > 0.0 { (self.seconds + seconds).rem_euclid(duration) } else { 0.0 };
    }

    /// The moment of each clip, and how much the second counts.
    pub fn playbacks(&self, model: &Model) -> (Playback, Playback, f32) {
        let share = self.seconds / self.duration_seconds(model).max(f32::MIN_POSITIVE);
        let [first, second] = [self.clip, self.blended].map(|clip| {
            clip.map_or(Playback::REST, |index| Playback::held(index, (share * duration_seconds(model, clip)).into()))
        });
        (first, second, if self.blended.is_some() { self.mix } else { 0.0 })
    }
}

fn duration_seconds(model: &Model, clip: Option<usize>) -> f32 {
    clip.and_then(|clip| model.clips.get(clip)).map_or(0.0, |clip| clip.duration_seconds())
}

/// Its name, or its number if it has none.
pub fn clip_label(model: &Model, clip: Option<usize>) -> String {
    let Some(index) = clip else { return "none".into() };
    let name = model.clips.get(index).map_or("", |clip| clip.name());
    if name.is_empty() { index.to_string() } else { name.into() }
}
