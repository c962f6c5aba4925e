//! The time of day and the fog that `worldspawn` asks for.

use std::f32::consts::LN_2;
use std::ops::RangeInclusive;

use glam::Vec3;
use sconce_scene::{Atmosphere, Fog};

use crate::Entity;
use crate::error::{Problem, Warnings};
use crate::limits::MAX_COORDINATE;
use crate::space::{self, UNITS_PER_METRE};

const DEFAULT_LATITUDE_DEGREES: f32 = 40.0;
/// Up the screen, in an editor's view from above.
const DEFAULT_NORTH_DEGREES: f32 = 90.0;
/// Fog with no top would hide the sky.
const DEFAULT_FOG_HEIGHT_UNITS: f32 = 256.0;
const LENGTHS: RangeInclusive<f32> = 1.0..=1e6;

/// Reads `worldspawn`'s keys, and warns of each whose value is no use.
pub struct Keys<'a> {
    pub world: &'a Entity,
    pub level: &'a str,
    pub warnings: &'a mut Warnings,
}

impl<'a> Keys<'a> {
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

    /// `keys` depend on `needed`, or are what authors guess for it.
    fn warn_if_without(&mut self, needed: &str, keys: &[&str]) {
        let given = keys.iter().find(|key| self.value(key).is_some());
        if let (Some(key), None) = (given, self.value(needed)) {
            let text = format!("a worldspawn has \"{key}\", which does nothing: it needs \"{needed}\"");
            self.warnings.add(self.level, Problem::new(text));
        }
    }

    /// An editor leaves a key that was cleared with a blank value.
    fn value(&self, key: &str) -> Option<&'a str> {
        self.world.get(key).filter(|value| !value.trim().is_empty())
    }

    fn number(&mut self, key: &str, range: RangeInclusive<f32>) -> Option<f32> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.read(key, &wanted, |world, key| world.number(key).filter(|number| range.contains(number)))
    }

    fn read<T>(&mut self, key: &str, wanted: &str, parse: impl FnOnce(&Entity, &str) -> Option<T>) -> Option<T> {
        let value = self.value(key)?;
        let parsed = parse(self.world, key);
        if parsed.is_none() {
            let text = format!("a worldspawn has \"{key}\" \"{value:.64}\", which is ignored: it should be {wanted}");
            self.warnings.add(self.level, Problem::new(text));
        }
        parsed
    }
}

/// From "17:30" or "17.5".
fn hour(text: &str) -> Option<f32> {
    let (hours, minutes) = text.split_once(':').unwrap_or((text, "0"));
    let part = |text: &str, end: f32| text.trim().parse().ok().filter(|number| (0.0..=end).contains(number));
    Some(part(hours, 24.0)? + part(minutes, 59.0)? / 60.0)
}
