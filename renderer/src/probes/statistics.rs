//! Compares the directions that a sampler drew with the density that it claims.

use std::f64::consts::{PI, TAU};

use glam::{UVec2, Vec4};

/// Of the probes' images, and so of the grid of directions: see shaders/tests/probe.glsl.
pub const SIZE: UVec2 = UVec2::new(768, 384);
const BINS: UVec2 = UVec2::new(24, 12);
/// Bins that expect fewer samples are pooled, as the test's approximation needs.
const LEAST_EXPECTED: f64 = 10.0;
/// In standard deviations. A right sampler passes all but once in 30,000 tries.
const TOLERATED: f64 = 4.0;
/// Of an integral over the grid, from the cells that an edge cuts.
const GRID_ERROR: f64 = 0.003;

/// What a probe wrote.
pub struct Probed {
    pub drawn: Vec<Vec4>,
    pub weights: Vec<Vec4>,
    pub grid: Vec<Vec4>,
}

impl From<[Vec<Vec4>; 3]> for Probed {
    fn from([drawn, weights, grid]: [Vec<Vec4>; 3]) -> Self {
        Self { drawn, weights, grid }
    }
}

impl Probed {
    /// Each texel of the grid, with its position and its solid angle.
    fn cells(&self) -> impl Iterator<Item = (UVec2, Vec4, f64)> {
        (0..).zip(&self.grid).map(|(index, &texel)| {
            let at = UVec2::new(index % SIZE.x, index / SIZE.x);
            let height = |row: u32| (PI * f64::from(row) / f64::from(SIZE.y)).cos();
            (at, texel, TAU / f64::from(SIZE.x) * (height(at.y) - height(at.y + 1)))
        })
    }

    /// The integral of the green channel as the samples that have a density estimate it, and its standard error.
    fn estimate(&self) -> (f64, f64) {
        let sampled = self.drawn.iter().zip(&self.weights).filter(|(drawn, _)| drawn.w > 0.0);
        let count = self.drawn.len() as f64;
        let moment = |power| sampled.clone().map(|(_, weight)| f64::from(weight.y).powi(power)).sum::<f64>() / count;
        (moment(1), ((moment(2) - moment(1).powi(2)).max(0.0) / count).sqrt())
    }

    /// Pearson's chi-squared, as standard deviations above what chance gives (Wilson and Hilferty).
    pub fn misfit(&self) -> f64 {
        let mut bins = vec![(0.0, 0.0); BINS.element_product() as usize];
        let index = |bin: UVec2| (bin.y.min(BINS.y - 1) * BINS.x + bin.x % BINS.x) as usize;
        for (at, texel, solid_angle) in self.cells() {
            bins[index(at * BINS / SIZE)].1 += f64::from(texel.w) * solid_angle * self.drawn.len() as f64;
        }
        for sample in self.drawn.iter().filter(|sample| sample.w > 0.0).map(|sample| sample.as_dvec4()) {
            let turns = (sample.y.atan2(sample.x) / TAU).rem_euclid(1.0);
            let uv = glam::dvec2(turns, sample.z.clamp(-1.0, 1.0).acos() / PI);
            bins[index((uv * BINS.as_dvec2()).as_uvec2())].0 += 1.0;
        }

        let (mut kept, few): (Vec<_>, Vec<_>) = bins.into_iter().partition(|&(_, expected)| expected >= LEAST_EXPECTED);
        kept.push(few.into_iter().fold((LEAST_EXPECTED, LEAST_EXPECTED), |sum, bin| (sum.0 + bin.0, sum.1 + bin.1)));
        assert!(kept.len() > 10, "too few bins have samples for the test to mean anything");
        let chi_squared: f64 = kept.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected).sum();
        let variance = 2.0 / (9.0 * kept.len() as f64);
        ((chi_squared / kept.len() as f64).cbrt() - (1.0 - variance)) / variance.sqrt()
    }

    pub fn fits(&self) -> bool {
        self.misfit() < TOLERATED
    }

    /// The samples follow the claimed density, and their weights add up to the function that they sample.
    pub fn assert_sound(&self, what: &str) {
        assert!(self.weights.iter().chain(&self.grid).all(|texel| texel.is_finite()), "{what}: not finite");
        assert!(self.fits(), "{what}: the samples are {:.1} deviations from their density", self.misfit());
        let integral: f64 = self.cells().map(|(_, texel, solid_angle)| f64::from(texel.y) * solid_angle).sum();
        let (estimate, error) = self.estimate();
        let allowed = TOLERATED * error + GRID_ERROR * integral;
        assert!((estimate - integral).abs() < allowed, "{what}: samples sum to {estimate}, and the grid to {integral}");
        assert!(allowed < 0.05 * integral, "{what}: too noisy to judge");
    }
}
