//! What a foot sounds like on what it lands on.

use glam::DVec3;
use sconce_formats::{Contents, Floors, Substance};
use sconce_shared::collision::Aabb;
use sconce_shared::{Pose, Shape, Sound, VoiceKind};

use super::ear::Ear;
use super::noises::{Footstep, Noise};
use crate::visit::Visit;

/// How many sounds there are for each substance.
const VARIANTS: u8 = 3;
/// A running player's step is this loud, and carries this far. A heavier one is louder, and carries farther.
const VOLUME: f32 = 0.5;
const ATTENUATION: f32 = 2.5;
const MAX_WEIGHT: f32 = 4.0;
/// The ground is looked for by a sole as wide as a pawn, from a little above a foot to a stair below it.
const SOLE: Aabb = Aabb { min: DVec3::new(-14.0, -14.0, 0.0), max: DVec3::new(14.0, 14.0, 0.0) };
const SEARCH_UNITS: [f64; 2] = [4.0, -20.0];
/// A puddle is heard if it is this deep.
const PUDDLE_UNITS: f64 = 1.0;

pub(super) struct Footsteps {
    floors: Floors,
    variant: u8,
    random: fastrand::Rng,
}

impl Footsteps {
    pub fn new(visit: &Visit) -> Self {
        Self { floors: visit.level.floors(&*visit.files), variant: 0, random: fastrand::Rng::with_seed(0) }
    }

    /// `None` if it is out of earshot.
    pub fn noise(&mut self, Footstep { origin, weight }: Footstep, ear: &Ear, visit: &Visit) -> Option<Noise> {
        let weight = weight.clamp(0.0, MAX_WEIGHT);
        let noise = |name: &str| {
            Noise::new(Sound::new(name, VOLUME * weight, ATTENUATION / weight.max(1.0)), Some(origin)).varied()
        };
        (ear.gain(&noise(""), VoiceKind::Once) > 0.0).then(|| {
            // Never the same one twice running.
            self.variant = (self.variant + self.random.u8(1..VARIANTS)) % VARIANTS;
            noise(&format!("footsteps/{}{}", self.ground(origin.as_dvec3(), visit), self.variant + 1))
        })
    }

    fn ground(&self, foot: DVec3, visit: &Visit) -> &'static str {
        let (solids, ticks) = (&visit.solids, visit.body_ticks());
        if solids.overlaps(Aabb::cube(0.0), foot + DVec3::Z * PUDDLE_UNITS, Contents::LIQUID) {
            return "water";
        }
        let [from, to] = SEARCH_UNITS.map(|height| foot + DVec3::Z * height);
        let (sweep, bodies) = (solids.sweep(SOLE, from, to, Contents::BLOCKS_PLAYERS), solids.bodies());
        let substance = match sweep.body.and_then(|id| bodies.get(id, ticks)).map(|body| (body, &body.shape)) {
            Some((body, &Shape::Brushes { model })) => {
                self.floors.under(model, Pose::default().carry(&bodies.pose(body, ticks), foot).as_vec3())
            }
            Some((_, Shape::Model { file, .. })) => Substance::guess(file),
            _ => self.floors.under(0, foot.as_vec3()),
        };
        substance.name()
    }
}
