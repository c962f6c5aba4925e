//! Compilers' laws for how light weakens with distance, fitted with the one law that the renderer has.

use crate::Entity;
use crate::limits::MAX_COORDINATE;

/// The usual law is `1 - x`, where `x` is distance over reach. `GAIN (1 - x^4) / (x^2 + CORE^2)` agrees with it
/// within 2% from `x` = 0.2 on, and within 13% nearer.
const LINEAR_GAIN: f32 = 0.35;
const LINEAR_CORE: f32 = 0.632;
/// `1 / distance` can be matched only around one distance: within 20% from half of it to double. That is chosen to
/// be where the light gives this lightmap value, the middle of what shows.
const INVERSE_FIT_LEVEL: f32 = 50.0;
/// Lightmaps clip at about this value, so their authors never saw the hot spot beside an inverse-square light.
const CLIPPED_LEVEL: f32 = 255.0;
/// The distance at which a light with a `delay` has its nominal strength.
const DELAY_UNITS: f32 = 128.0;

/// At `d` units, the lightmap value `gain (1 - (d / range)^4) / (d^2 + core^2)`.
pub struct Falloff {
    pub gain: f32,
    pub core: f32,
    pub range: f32,
}

impl Falloff {
    pub fn of(light: &Entity, strength: f32) -> Self {
        let wait = ["wait", "_wait", "_fade"]
            .iter()
            .find_map(|key| light.number(key))
            .filter(|&wait| wait > 0.0)
            .unwrap_or(1.0);
        let stretched = |units: f32| (units / wait).clamp(1.0, MAX_COORDINATE);
        match (light.number("_falloff"), light.number("delay")) {
            (Some(1.0), _) => Self::inverse(strength),
            (Some(2.0), _) => Self::inverse_square(strength),
            (_, Some(1.0)) => Self::inverse(strength * stretched(DELAY_UNITS)),
            (_, Some(2.0 | 5.0)) => Self::inverse_square(strength * stretched(DELAY_UNITS).powi(2)),
            _ => Self::linear(strength, stretched(strength)),
        }
    }

    fn linear(strength: f32, reach: f32) -> Self {
        Self { gain: LINEAR_GAIN * strength * reach * reach, core: LINEAR_CORE * reach, range: reach }
    }

    fn inverse(at_one_unit: f32) -> Self {
        let core = at_one_unit / INVERSE_FIT_LEVEL;
        Self { gain: 2.0 * core * at_one_unit, core, range: f32::INFINITY }
    }

    pub fn inverse_square(at_one_unit: f32) -> Self {
        Self { gain: at_one_unit, core: (at_one_unit / CLIPPED_LEVEL).sqrt(), range: f32::INFINITY }
    }
}
