//! A server's weather, in place of the level's own sky: the sun's path, cloud, fog, and rain that roofs keep off.

use glam::{DVec3, IVec2, Vec3, vec3};
use sconce_formats::{Contents, space};
use sconce_scene::{Atmosphere, Effect, Fog, Frame, Sky};
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::{Tick, Weather};

use crate::effects::Dice;

const LATITUDE_DEGREES: f32 = 40.0;
/// Under full cloud: the share of the sun that is left, the haze, and the grey sky's radiance at noon and at night.
const OVERCAST_SUN: f32 = 0.06;
const OVERCAST_HAZE: f32 = 12.0;
const OVERCAST_SKY: [Vec3; 2] = [vec3(0.3, 0.33, 0.38), vec3(0.002, 0.0025, 0.004)];
/// The eye is kept from adapting all the way, or midnight and a storm would look like noon.
const DARKER_STOPS: [f32; 2] = [1.6, 0.6];
/// Of the thickest fog and the heaviest rain, by the metre; and how high it lies.
const DENSITIES: [f32; 2] = [0.07, 0.012];
const FOG_METRES: f32 = 14.0;

/// Rain falls in columns that stand still in the world, on a grid this fine and so many to each side of the eye.
const COLUMN_UNITS: f64 = 22.0;
const COLUMNS: i32 = 14;
/// Each has a drop that falls through this height around the eye, this fast, and is drawn this long.
const FALL_UNITS: f64 = 280.0;
const FALL_SPEED: f64 = 420.0;
const STREAK_UNITS: f64 = 13.0;
const STREAK_RADIUS_METRES: f32 = 0.007;
/// No roof is looked for above this.
const ROOF_UNITS: f64 = 768.0;

/// What the sky was when it began to turn, what it is turning to, and when that was.
#[derive(Clone, Copy)]
pub(crate) struct Turning {
    from: Weather,
    pub to: Weather,
    since: Tick,
}

impl Turning {
    pub fn new(last: Option<Self>, to: Weather, since: Tick) -> Self {
        Self { from: last.map_or(to, |last| last.at(since.seconds())), to, since }
    }

    fn at(&self, seconds: f64) -> Weather {
        self.from.towards(self.to, ((seconds - self.since.seconds()) as f32 / Weather::GLIDE_SECONDS).clamp(0.0, 1.0))
    }

    pub fn dress(&self, frame: &mut Frame, solids: &Solids) {
        let Weather { hour, cloud, rain, fog, .. } = self.at(frame.time_seconds);
        let air = Atmosphere::at_hour(hour, LATITUDE_DEGREES.to_radians(), space::direction_to_renderer(Vec3::Y));
        let (day, lit) = ((air.to_sun.y * 6.0 + 0.7).clamp(0.0, 1.0), (air.to_sun.y + 0.1).clamp(0.0, 1.0));
        let grey = OVERCAST_SKY[1].lerp(OVERCAST_SKY[0], lit);
        let air = air.with_strength(air.strength * OVERCAST_SUN.powf(cloud)).with_haze(OVERCAST_HAZE.powf(cloud));
        frame.sky = Sky::physical(air);
        frame.sky.color = grey * cloud;
        frame.camera.exposure =
            frame.camera.exposure.brighter(-DARKER_STOPS[0] * (1.0 - day) - DARKER_STOPS[1] * cloud);

        let density = DENSITIES[0] * fog + DENSITIES[1] * rain;
        frame.fog = (density > 0.0).then(|| Fog::new(density).thinning_above(0.0, FOG_METRES)).or(frame.fog);
        if rain > 0.0 {
            add_rain(frame, solids, rain, grey);
        }
    }
}

fn add_rain(frame: &mut Frame, solids: &Solids, rain: f32, sky: Vec3) {
    puffin::profile_function!();
    let (eye, seconds) = (space::point_to_game(frame.camera.position).as_dvec3(), frame.time_seconds);
    let middle = (eye.truncate() / COLUMN_UNITS).round().as_ivec2();
    let cells = (-COLUMNS..=COLUMNS).flat_map(|x| (-COLUMNS..=COLUMNS).map(move |y| middle + IVec2::new(x, y)));
    frame.effects.extend(cells.filter_map(|cell| {
        let dice = Dice(u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned()));
        let [chance, phase, _] = dice.roll(0);
        let fallen = (seconds * FALL_SPEED + eye.z) / FALL_UNITS + f64::from(phase);
        let [x, y, _] = dice.roll(fallen as i64 as u16 | 1).map(f64::from);
        let place = (cell.as_dvec2() + glam::DVec2::new(x, y)) * COLUMN_UNITS;
        let drop = place.extend(eye.z + FALL_UNITS * (0.6 - fallen.rem_euclid(1.0)));
        let is_open =
            || solids.sweep(Aabb::cube(0.0), drop + DVec3::Z * ROOF_UNITS, drop, Contents::SOLID).normal.is_none();
        (chance < rain && is_open()).then(|| {
            let [from, to] = [drop, drop + DVec3::Z * STREAK_UNITS].map(|end| space::point_to_renderer(end.as_vec3()));
            Effect::beam(from, to, STREAK_RADIUS_METRES, sky * 0.6).with_opacity(0.3)
        })
    }));
}
