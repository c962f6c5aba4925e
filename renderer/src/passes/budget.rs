//! What each quality spends in real-time mode.

use crate::Quality;
use crate::shaders::Spending;

pub struct Budget {
    /// How many mirrors and glass surfaces a camera ray follows, plus the surface that it stops at.
    pub camera_steps: u32,
    /// How many times smaller each side of the forked layer is.
    pub forked_divisor: u32,
    pub spending: Spending,
    pub pixels_per_cache_path: f32,
    /// See `Gathering` in shaders/lib/shared.glsl for these two.
    pub least_blur: f32,
    pub max_bounces: u32,
    /// How many times smaller each side of fog's image is, and the rays that each texel sends to each kind of light.
    pub fog_divisor: u32,
    pub fog_shadow_rays: u32,
    pub filter_strides: &'static [i32],
}

impl Budget {
    pub fn of(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self {
                camera_steps: 5,
                forked_divisor: 2,
                spending: Spending { shadow_rays: 1, young_shadow_rays: 1, bounces_alternate: 1 },
                pixels_per_cache_path: 48.0,
                least_blur: 0.0,
                max_bounces: 3,
                fog_divisor: 4,
                fog_shadow_rays: 1,
                filter_strides: &[1, 3, 9],
            },
            Quality::Medium => Self {
                camera_steps: 8,
                forked_divisor: 1,
                spending: Spending { shadow_rays: 1, young_shadow_rays: 2, bounces_alternate: 1 },
                pixels_per_cache_path: 24.0,
                least_blur: 0.1,
                max_bounces: 8,
                fog_divisor: 3,
                fog_shadow_rays: 2,
                filter_strides: &[1, 2, 4, 8],
            },
            Quality::High => Self {
                camera_steps: 12,
                forked_divisor: 1,
                spending: Spending { shadow_rays: 4, young_shadow_rays: 4, bounces_alternate: 0 },
                pixels_per_cache_path: 12.0,
                least_blur: 0.5,
                max_bounces: 16,
                fog_divisor: 2,
                fog_shadow_rays: 2,
                filter_strides: &[1, 2, 4, 8, 16],
            },
        }
    }
}
