//! Sparks and drops, thrown in a cone.

use glam::{Affine3A, Quat, Vec3, vec3};
use sconce_scene::Effect;

use super::{Canvas, CueEffect, GRAVITY, fade};

/// In the order of [`Cue::SPLASHES`](sconce_shared::Cue::SPLASHES).
pub(super) const ALL: [CueEffect; 6] = [
    CueEffect::new(SPARKS.seconds, sparks),
    CueEffect::new(THIN.seconds, |canvas| THIN.drops(canvas, WATER)).with_models(&[WATER]),
    CueEffect::new(THICK.seconds, |canvas| THICK.drops(canvas, MUD)).with_models(&[MUD]),
    CueEffect::new(THICK.seconds, |canvas| THICK.drops(canvas, SLIME)).with_models(&[SLIME]),
    CueEffect::new(THICK.seconds, lava),
    CueEffect::new(SPATTER.seconds, |canvas| SPATTER.drops(canvas, BLOOD)).with_models(&[BLOOD]),
];

/// Each is a ball a metre in radius.
const WATER: &str = "models/drops/water.glb";
const MUD: &str = "models/drops/mud.glb";
const SLIME: &str = "models/drops/slime.glb";
const BLOOD: &str = "models/drops/blood.glb";

const SPARKS: Shower = Shower { count: 48, spread: 0.2, speed: 6.5, seconds: 0.9, radius: 0.004 };
const THIN: Shower = Shower { count: 72, spread: 0.04, speed: 5.5, seconds: 1.1, radius: 0.034 };
const THICK: Shower = Shower { count: 40, spread: 0.06, speed: 4.8, seconds: 1.1, radius: 0.052 };
const SPATTER: Shower = Shower { count: 48, spread: 0.14, speed: 4.2, seconds: 0.8, radius: 0.034 };

/// A spark is drawn as the way that it goes in this many seconds.
const STREAK_SECONDS: f32 = 0.025;
/// A drop at this speed, in metres a second, is drawn out to twice its length.
const STRETCHING_SPEED: f32 = 2.5;
/// A stronger cue throws more, up to this many times as much.
const MOST_SHOWERS: f32 = 3.0;

/// Some things that are thrown from a cue's origin, and fall.
#[derive(Clone, Copy)]
pub(super) struct Shower {
    pub count: u16,
    /// As in [`Canvas::random_way`].
    pub spread: f32,
    /// Of the fastest, in metres a second.
    pub speed: f32,
    /// How long the last one lasts.
    pub seconds: f32,
    /// Of the largest, in metres.
    pub radius: f32,
}

struct Flier {
    place: Vec3,
    velocity: Vec3,
    radius: f32,
    /// From 1 as it is thrown to 0 as it goes.
    left: f32,
}

impl Shower {
    pub fn sparks(self, canvas: &mut Canvas) {
        self.throw(canvas, |canvas, _, Flier { place, velocity, radius, left }| {
            let tip = place + velocity * STREAK_SECONDS;
            canvas.add(Effect::beam(
                place,
                tip,
                radius.max(0.6 * self.radius),
                ember(0.65 + 0.35 * left) * 70.0 * left,
            ));
        });
    }

    fn drops(self, canvas: &mut Canvas, model: &str) {
        self.throw(canvas, |canvas, index, Flier { place, velocity, radius, left }| {
            let (way, speed) = velocity.normalize_and_length();
            let stretch = 1.0 + speed / STRETCHING_SPEED;
            let scale = vec3(1.0, stretch * stretch.sqrt(), 1.0) / stretch.sqrt() * radius * left.powf(0.15);
            let turn = Quat::from_rotation_arc(Vec3::Y, way);
            canvas.add_model(model, index, Affine3A::from_scale_rotation_translation(scale, turn, place));
        });
    }

    /// Calls `draw` for each that is still in the air.
    fn throw(self, canvas: &mut Canvas, mut draw: impl FnMut(&mut Canvas, u16, Flier)) {
        let age = canvas.age_seconds;
        for index in 0..(f32::from(self.count) * canvas.strength.min(MOST_SHOWERS)).ceil() as u16 {
            let [vigour, life, size] = canvas.random(index);
            let Some(left) = fade(age, self.seconds * (0.5 + 0.5 * life)) else { continue };
            let thrown = canvas.random_way(index, self.spread) * self.speed * (0.3 + 0.7 * vigour);
            let (place, velocity) = (canvas.origin + (thrown + 0.5 * GRAVITY * age) * age, thrown + GRAVITY * age);
            draw(canvas, index, Flier { place, velocity, radius: self.radius * (0.35 + 0.65 * size * size), left });
        }
    }
}

/// The glow of something as it cools: 1 is yellow-white, a half orange, and 0 dark.
pub(super) fn ember(heat: f32) -> Vec3 {
    vec3(1.0, 0.04 + 0.7 * heat * heat, 0.12 * heat.powi(4)) * heat.powi(3)
}

fn sparks(canvas: &mut Canvas) {
    SPARKS.sparks(canvas);
    if let Some(strength) = fade(canvas.age_seconds, 0.3) {
        let (place, glow) = (canvas.origin + canvas.direction * 0.1, ember(1.0) * strength);
        canvas.add(Effect::particle(place, 0.12, glow * 12.0).with_light(glow * 2.0));
    }
}

fn lava(canvas: &mut Canvas) {
    /// Only every so many drops give light, each for the others too.
    const DROPS_TO_A_LIGHT: u16 = 8;
    THICK.throw(canvas, |canvas, index, Flier { place, velocity, radius, left }| {
        let (glow, density) = (ember(0.4 + 0.3 * left), left.powf(0.25));
        let drop = Effect::beam(place, place + velocity * 0.012, 1.1 * radius, glow * 18.0 * density);
        canvas.add(drop.with_opacity(density));
        if index % DROPS_TO_A_LIGHT == 0 {
            canvas.add(Effect::particle(place + canvas.direction * 0.1, 0.25, Vec3::ZERO).with_light(glow * density));
        }
    });
}
