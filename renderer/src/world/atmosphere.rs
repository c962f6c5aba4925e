//! The physical sky: what its air is made of, the sun or moon as seen through it, and the tables of shaders/sky/.
//!
//! Lengths are in kilometres. The air's layers are those of Hillaire 2020.

use glam::{UVec2, Vec3, Vec4};
use sconce_scene::Light;

use super::packing::{self, BRIGHTEST, within};
use crate::Result;
use crate::gpu::{Buffer, Graph};
use crate::shaders::{self, AIR_TABLE_SIDE, SKY_TABLE_COLUMNS, SKY_TABLE_ROWS};

const GROUND_RADIUS: f32 = 6360.0;
const THICKNESS: f32 = 100.0;
/// Molecules and dust are e times thinner this much higher.
const MOLECULE_SCALE_HEIGHT: f32 = 8.0;
const DUST_SCALE_HEIGHT: f32 = 1.2;
/// Ozone is densest at this height, and thins evenly to none this far above and below.
const OZONE_HEIGHT: f32 = 25.0;
const OZONE_HALF_WIDTH: f32 = 15.0;
/// Per kilometre, where each is densest. They stand for the whole bands of Rec. 709's primaries: the paper's, at a
/// red beyond ozone's reach, turn twilight magenta.
const MOLECULE_SCATTERING: Vec3 = Vec3::new(6.6e-3, 12.6e-3, 30.0e-3);
const OZONE_ABSORPTION: Vec3 = Vec3::new(2.1e-3, 1.6e-3, 0.05e-3);
/// Three times the paper's, whose air is a mountain top's and leaves no glow round a low sun.
const DUST_EXTINCTION: f32 = 13e-3;
const MOST_HAZE: f32 = 100.0;
/// Steps along a ray to the top of the air.
const STEPS: u32 = 48;

/// The radius of the sun and moon in radians: twice the real one, at which the sun's radiance fits a half float.
const DISC_RADIUS: f32 = 0.01;
/// The moon's light, as a share of the sun's. It is blue because night looks so.
const MOONLIGHT: Vec3 = Vec3::new(2.0e-3, 3.0e-3, 5.0e-3);
/// Nature's twilight spans a millionfold. Ours is lifted by up to this many stops, as the sine of the sun's height
/// falls from the first of these to the second.
const TWILIGHT_STOPS: f32 = 6.5;
const TWILIGHT_HEIGHTS: [f32; 2] = [0.14, -0.17];

#[derive(Default)]
pub struct Atmosphere {
    tables: Option<Tables>,
}

struct Tables {
    columns: Buffer,
    ambient: Buffer,
    sky: Buffer,
    /// The haze and ground that `ambient` was made for.
    ambient_inputs: Option<(f32, Vec3)>,
    /// The same for `sky`, with the sun's height.
    sky_inputs: Option<(f32, Vec3, f32)>,
}

/// A caller's atmosphere, with safe numbers.
struct Day {
    to_sun: Vec3,
    strength: f32,
    dust_extinction: f32,
    ground: Vec3,
}

/// The light of the sun, or of the moon once the sun has set.
pub fn light(atmosphere: &sconce_scene::Atmosphere) -> Light {
    let (direction, irradiance) = Day::of(atmosphere).disc();
    // The two cross the horizon together, and each fades as it sinks so that neither comes with a jump.
    Light::sun(-direction, irradiance * (direction.y / DISC_RADIUS).min(1.0)).with_radius(DISC_RADIUS)
}

impl Atmosphere {
    /// Makes again each table whose inputs have changed.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        atmosphere: Option<&sconce_scene::Atmosphere>,
    ) -> Result<shaders::Atmosphere> {
        let Some(day) = atmosphere.map(Day::of) else { return Ok(shaders::Atmosphere::default()) };
        let tables = match &mut self.tables {
            Some(tables) => tables,
            empty => empty.insert(Tables::new(graph)?),
        };
        let air = shaders::Air {
            columns: tables.columns.address(),
            molecule_scattering: MOLECULE_SCATTERING,
            dust_extinction: day.dust_extinction,
            ozone_absorption: OZONE_ABSORPTION,
            ground_radius: GROUND_RADIUS,
            ground_albedo: day.ground,
            thickness: THICKNESS,
            profile: [MOLECULE_SCALE_HEIGHT, DUST_SCALE_HEIGHT].into(),
            ozone_layer: [OZONE_HEIGHT, OZONE_HALF_WIDTH].into(),
        };
        let (ambient, table, sun_height) = (tables.ambient.address(), tables.sky.address(), day.to_sun.y);
        let inputs = (day.dust_extinction, day.ground);
        if tables.ambient_inputs.replace(inputs) != Some(inputs) {
            graph.run(shaders::SkyAmbient { air, ambient }, UVec2::splat(AIR_TABLE_SIDE))?;
        }
        let inputs = (day.dust_extinction, day.ground, sun_height);
        if tables.sky_inputs.replace(inputs) != Some(inputs) {
            let pass = shaders::SkyView { air, ambient, table, moonlight: MOONLIGHT, sun_height, gain: day.gain() };
            graph.run(pass, UVec2::new(SKY_TABLE_COLUMNS, SKY_TABLE_ROWS))?;
        }
        let (disc_irradiance, strength) = (day.disc().1, day.strength);
        Ok(shaders::Atmosphere { table, to_sun: day.to_sun, strength, disc_irradiance, disc_radius: DISC_RADIUS })
    }
}

impl Tables {
    fn new(graph: &mut Graph) -> Result<Self> {
        puffin::profile_function!();
        // The inverse of `sunlight` in shaders/sky/air.glsl.
        let column = |index: u32| {
            let cell = UVec2::new(index % AIR_TABLE_SIDE, index / AIR_TABLE_SIDE);
            let [rise, height] = (cell.as_vec2() / (AIR_TABLE_SIDE - 1) as f32).to_array().map(|root| root * root);
            let horizon = -(1.0 - (GROUND_RADIUS / (GROUND_RADIUS + height * THICKNESS)).powi(2)).sqrt();
            columns(height * THICKNESS, horizon + rise * (1.0 - horizon)).extend(0.0)
        };
        let columns: Vec<Vec4> = (0..AIR_TABLE_SIDE * AIR_TABLE_SIDE).map(column).collect();
        let columns = graph.commands.buffer_of("air columns", &columns)?;
        graph.commands.end_pass("upload");
        let table =
            |name, cells| Buffer::new(&graph.commands.device, name, u64::from(cells) * size_of::<Vec4>() as u64);
        Ok(Self {
            columns,
            ambient: table("air ambient", AIR_TABLE_SIDE * AIR_TABLE_SIDE)?,
            sky: table("sky view", SKY_TABLE_COLUMNS * SKY_TABLE_ROWS)?,
            ambient_inputs: None,
            sky_inputs: None,
        })
    }
}

impl Day {
    fn of(atmosphere: &sconce_scene::Atmosphere) -> Self {
        Self {
            to_sun: atmosphere.to_sun.normalize_or(Vec3::Y),
            strength: within(atmosphere.strength, 0.0, BRIGHTEST),
            dust_extinction: DUST_EXTINCTION * within(atmosphere.haze, 0.0, MOST_HAZE),
            ground: packing::color(atmosphere.ground, 1.0),
        }
    }

    /// How many times brighter than nature the sun is made.
    fn gain(&self) -> f32 {
        let [start, end] = TWILIGHT_HEIGHTS;
        let dusk = ((self.to_sun.y - start) / (end - start)).clamp(0.0, 1.0);
        (TWILIGHT_STOPS * dusk * dusk * (3.0 - 2.0 * dusk)).exp2()
    }

    /// The way to whichever of the sun and moon is up, and its irradiance at the ground.
    fn disc(&self) -> (Vec3, Vec3) {
        let (direction, share) =
            if self.to_sun.y >= 0.0 { (self.to_sun, Vec3::splat(self.gain())) } else { (-self.to_sun, MOONLIGHT) };
        let [molecules, dust, ozone] = columns(0.0, direction.y).to_array();
        let depth = MOLECULE_SCATTERING * molecules + self.dust_extinction * dust + OZONE_ABSORPTION * ozone;
        (direction, self.strength * share * (-depth).exp())
    }
}

/// How much of molecules, dust and ozone a ray meets on its way out, each as a length at its greatest density.
/// `rise` is the sine of its angle above level.
fn columns(height: f32, rise: f32) -> Vec3 {
    let radius = GROUND_RADIUS + height;
    let room = (THICKNESS - height) * (radius + GROUND_RADIUS + THICKNESS);
    let length = ((radius * rise).powi(2) + room).sqrt() - radius * rise;
    // Steps grow along the ray, since most of the air is near its start.
    let step = |index: u32| {
        let share = (index as f32 + 0.5) / STEPS as f32;
        let along = length * share * share;
        let height = (radius * radius + along * (along + 2.0 * radius * rise)).sqrt() - GROUND_RADIUS;
        let [molecules, dust] = [MOLECULE_SCALE_HEIGHT, DUST_SCALE_HEIGHT].map(|scale| (-height / scale).exp());
        let ozone = (1.0 - (height - OZONE_HEIGHT).abs() / OZONE_HALF_WIDTH).max(0.0);
        Vec3::new(molecules, dust, ozone) * (2.0 * length * share / STEPS as f32)
    };
    (0..STEPS).map(step).sum()
}
