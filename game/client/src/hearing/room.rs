//! How the space around the player rings, judged by a ray each tick.

use glam::{DVec2, DVec3};
use sconce_formats::SurfaceFlags;
use sconce_shared::Echo;
use sconce_shared::collision::{Aabb, Solids};

use super::ear::Ear;
use super::walls::STOPS_SOUND;

/// A full set takes 0.6 s, which is about how long it takes to walk through a door.
const RAYS: usize = 24;
const GOLDEN_ANGLE: f64 = 2.399_963;
/// A ray that goes this far is in the open.
const RAY_UNITS: f64 = 1536.0;
/// Sabine's time grows with the mean distance between walls. This gives a corridor 0.8 s and a great hall 2.5.
const SECONDS_PER_UNIT: f32 = 0.008;
const SECONDS: [f32; 2] = [0.4, 3.0];

#[derive(Default)]
pub(super) struct Room {
    /// How far each ray went, unless it left for the open.
    walls: [Option<f32>; RAYS],
    next: usize,
}

impl Room {
    /// Casts the next of the rays, which are spread evenly over a sphere.
    pub fn probe(&mut self, ear: &Ear, solids: &Solids) {
        let height = 1.0 - (2 * self.next + 1) as f64 / RAYS as f64;
        let around = DVec2::from_angle(self.next as f64 * GOLDEN_ANGLE) * (1.0 - height * height).sqrt();
        let (from, way): (DVec3, _) = (ear.place.as_dvec3(), around.extend(height));
        let sweep = solids.sweep(Aabb::cube(0.0), from, from + way * RAY_UNITS, STOPS_SOUND);
        let is_wall = sweep.normal.is_some() && !sweep.surface.contains(SurfaceFlags::SKY);
        self.walls[self.next] = is_wall.then_some((sweep.fraction * RAY_UNITS) as f32);
        self.next = (self.next + 1) % RAYS;
    }

    pub fn echo(&self, ear: &Ear) -> Echo {
        let walls = || self.walls.iter().flatten();
        let (count, mut echo) = (walls().count() as f32, Echo::default());
        echo.seconds = (walls().sum::<f32>() / count.max(1.0) * SECONDS_PER_UNIT).clamp(SECONDS[0], SECONDS[1]);
        // Half of the rays meet the ground even in a field, which does not ring.
        let enclosure = (2.0 * count / RAYS as f32 - 1.0).max(0.0);
        echo.gain = if ear.is_submerged { 1.0 } else { enclosure * enclosure };
        echo
    }
}
