//! What a server's [`Cue`]s, and its bodies' [`Aura`](sconce_shared::Aura)s, look like.
//!
//! An effect is a function of its age, so it keeps no state and looks the same at any frame rate. Effects are found by
//! name, and a mod adds its own with [`Client::with_effect`](crate::Client::with_effect).

mod burning;
mod canvas;
mod dice;
mod explosion;
pub(crate) mod laser;
mod puff;
mod quake;
mod splash;

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec3, Vec3};
use sconce_formats::space;
use sconce_scene::{Frame, Stage, TextureId};
use sconce_shared::{BodyId, Cue, TICK_SECONDS, Tick};

pub use self::canvas::Canvas;
pub(crate) use self::dice::Dice;
use crate::scenery::{Moment, Scenery};

/// How many cues play at once. The oldest gives way.
const MAX_CUES: usize = 64;
/// And how many auras: the nearest.
const MAX_AURAS: usize = 64;
const MAX_NAME_BYTES: usize = 64;
const MAX_STRENGTH: f32 = 8.0;

/// In metres a second, each second.
pub(crate) const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);

/// How to show the cues of one name.
///
/// ```
/// # use sconce_client::effects::{Canvas, CueEffect};
/// # use sconce_scene::{Effect, glam::Vec3};
/// fn wisp(canvas: &mut Canvas) {
///     let glow = Vec3::Y * canvas.strength * (1.0 - canvas.age_seconds / 2.0);
///     let place = canvas.origin + canvas.direction * canvas.age_seconds;
///     canvas.add(Effect::particle(place, 0.1, glow * 20.0).with_light(glow));
/// }
/// const WISP: CueEffect = CueEffect::new(2.0, wisp);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CueEffect {
    seconds: f32,
    draw: fn(&mut Canvas),
    models: &'static [&'static str],
}

impl CueEffect {
    /// One that lasts this long. `draw` is called for every frame in that time.
    pub const fn new(seconds: f32, draw: fn(&mut Canvas)) -> Self {
        Self { seconds, draw, models: &[] }
    }

    /// Names the files that it shows with [`Canvas::add_model`]. They are loaded with each level.
    pub const fn with_models(self, models: &'static [&'static str]) -> Self {
        Self { models, ..self }
    }
}

/// The cues that a level has given and that may still show, oldest first.
#[derive(Default)]
pub(crate) struct Cues {
    playing: VecDeque<Playing>,
    given: u64,
}

pub(crate) struct Playing {
    cue: Cue,
    start: Tick,
    /// How many came before it.
    number: u64,
}

impl Cues {
    pub fn begin(&mut self, cue: Cue, start: Tick) {
        if cue.name.len() > MAX_NAME_BYTES || cue.strength <= 0.0 {
            return;
        }
        if self.playing.len() == MAX_CUES {
            self.playing.pop_front();
        }
        self.playing.push_back(Playing { cue, start, number: self.given });
        self.given += 1;
    }
}

/// Every effect that a client knows.
pub(crate) struct Effects {
    by_name: BTreeMap<String, CueEffect>,
    /// Put on the stage when the first cue is drawn.
    puff: Option<TextureId>,
}

impl Default for Effects {
    fn default() -> Self {
        let splashes = Cue::SPLASHES.into_iter().zip(splash::ALL);
        let all =
            splashes.chain([(Cue::EXPLOSION, explosion::EFFECT), (Cue::QUAKE, quake::EFFECT)]).chain(burning::ALL);
        Self { by_name: all.map(|(name, effect)| (name.into(), effect)).collect(), puff: None }
    }
}

impl Effects {
    pub fn register(&mut self, name: &str, effect: CueEffect) {
        self.by_name.insert(name.into(), effect);
    }

    pub fn models(&self) -> impl Iterator<Item = &'static str> {
        self.by_name.values().flat_map(|effect| effect.models).copied()
    }

    /// Adds the cues and the auras to a frame as they are at its time, and forgets the cues that are over.
    pub fn append_to(
        &mut self,
        frame: &mut Frame,
        cues: &mut Cues,
        auras: Vec<Playing>,
        moment: &Moment,
        scenery: &Scenery,
        stage: &mut dyn Stage,
    ) {
        let mut tremor = 0.0_f32;
        let seconds = frame.time_seconds;
        let mut draw = |Playing { cue, start, number }: &Playing, seconds: f64| {
            let age_seconds = (seconds - start.seconds()).max(0.0) as f32;
            let Some(effect) = self.by_name.get(&cue.name).filter(|it| age_seconds < it.seconds) else { return false };
            let mut canvas = Canvas {
                age_seconds,
                origin: space::point_to_renderer(cue.origin),
                direction: space::direction_to_renderer(cue.direction).normalize_or(Vec3::Y),
                strength: cue.strength.clamp(f32::EPSILON, MAX_STRENGTH),
                puff: *self.puff.get_or_insert_with(|| stage.add_texture(puff::texture())),
                number: *number,
                frame,
                scenery,
                tremor: &mut tremor,
            };
            (effect.draw)(&mut canvas);
            true
        };
        auras.iter().for_each(|aura| _ = draw(aura, moment.ticks * TICK_SECONDS));
        cues.playing.retain(|cue| draw(cue, seconds));
        quake::shake(frame, tremor);
    }
}

/// Each as a cue that is where its body is. For a player, `bearer` says where their eye is, if that is known.
pub(crate) fn auras(moment: &Moment, eye: Vec3, bearer: impl Fn(BodyId) -> Option<Option<DVec3>>) -> Vec<Playing> {
    let shown = moment.bodies.at(moment.ticks).filter(|(_, body)| body.is_present).filter_map(|(id, body)| {
        let (aura, pose) = (body.aura.as_ref()?, moment.bodies.pose(body, moment.ticks));
        let cue = Cue::new(&aura.name, bearer(id).unwrap_or(Some(pose.origin))?.as_vec3())
            .towards(pose.rotation.as_quat() * Vec3::X);
        let has_begun = aura.since.0 as f64 <= moment.ticks;
        has_begun.then(|| Playing {
            cue: cue.with_strength(aura.strength),
            start: aura.since,
            number: !u64::from(id.0),
        })
    });
    let mut shown: Vec<_> = shown.collect();
    shown.sort_by(|a, b| a.cue.origin.distance_squared(eye).total_cmp(&b.cue.origin.distance_squared(eye)));
    shown.truncate(MAX_AURAS);
    shown
}

/// The strength of something that dies away in `lifetime`, until it has.
pub(crate) fn fade(age: f32, lifetime: f32) -> Option<f32> {
    (age < lifetime).then(|| (1.0 - age / lifetime).powi(2))
}
