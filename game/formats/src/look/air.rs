//! The time of day and the fog that `worldspawn` asks for.

use std::f32::consts::LN_2;
use std::ops::RangeInclusive;

use glam::Vec3;
use sconce_scene::{Atmosphere, Fog};

use super::keys::Keys;
use crate::limits::MAX_COORDINATE;
use crate::space::{self, UNITS_PER_METRE};

const DEFAULT_LATITUDE_DEGREES: f32 = 40.0;
/// Up the screen, in an editor's view from above.
const DEFAULT_NORTH_DEGREES: f32 = 90.0;
/// Fog with no top would hide the sky.
const DEFAULT_FOG_HEIGHT_UNITS: f32 = 256.0;
const LENGTHS: RangeInclusive<f32> = 1.0..=1e6;

impl Keys<'_> {
    pub fn atmosphere(&mut self) -> Option<Atmosphere> {
        self.warn_if_without("_time_of_day", &["time_of_day", "_latitude", "_north", "_haze"]);
        let hour = self.read("_time_of_day", "a time such as 17:30 or 17.5", |world, key| hour(world.get(key)?))?;
        let latitude = self.number("_latitude", -90.0..=90.0).unwrap_or(DEFAULT_LATITUDE_DEGREES);
        let yaw = self.number("_north", -360.0..=360.0).unwrap_or(DEFAULT_NORTH_DEGREES);
        let north = space::direction_to_renderer(space::rotation(Vec3::Y * yaw) * Vec3::X);
        let clear = Atmosphere::at_hour(hour, latitude.to_radians(), north);
        Some(clear.with_haze(self.number("_haze", 0.0..=100.0).unwrap_or(clear.haze)))
    }

    /// Keys give the lengths over which things halve, which are easier to judge in an editor than e-folds.
    pub fn fog(&mut self) -> Option<Fog> {
        let guesses = ["fog", "_fog", "fog_distance", "fog_density", "_fog_density"];
        let details = ["_fog_base", "_fog_height", "_fog_color", "_fog_anisotropy"];
        self.warn_if_without("_fog_distance", &[&guesses[..], &details].concat());
        let white = Fog::new(LN_2 * UNITS_PER_METRE / self.number("_fog_distance", LENGTHS)?);
        let base = self.number("_fog_base", -MAX_COORDINATE..=MAX_COORDINATE).unwrap_or_default();
        let height = self.number("_fog_height", LENGTHS).unwrap_or(DEFAULT_FOG_HEIGHT_UNITS);
        let color = self.read("_fog_color", "three numbers from 0 to 1, or to 255", |world, key| {
            let color = world.vector(key).filter(|color| color.min_element() >= 0.0 && color.max_element() <= 255.0)?;
            Some(if color.max_element() > 1.0 { color / 255.0 } else { color })
        });
        let anisotropy = self.number("_fog_anisotropy", -0.95..=0.95).unwrap_or(white.anisotropy);
        let fog = white.with_color(color.unwrap_or(white.color)).with_anisotropy(anisotropy);
        Some(fog.thinning_above(base / UNITS_PER_METRE, height / UNITS_PER_METRE / LN_2))
    }
}

/// From "17:30" or "17.5".
fn hour(text: &str) -> Option<f32> {
    let (hours, minutes) = text.split_once(':').unwrap_or((text, "0"));
    let part = |text: &str, end: f32| text.trim().parse().ok().filter(|number| (0.0..=end).contains(number));
    Some(part(hours, 24.0)? + part(minutes, 59.0)? / 60.0)
}
