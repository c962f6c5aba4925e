//! The white furnace and chi-squared tests of shaders/lib/bsdf.glsl. Every finish here is white.

use glam::{UVec2, Vec3, Vec4};

use super::Bench;
use super::statistics::{Probed, SIZE};
use crate::shaders::TestsBsdf;

const LOBE_REFRACT: f32 = 2.0;
const VIEW_COSINES: [f32; 3] = [0.95, 0.6, 0.25];

#[derive(Clone, Copy, Debug)]
struct Finish {
    coverage: f32,
    metallic: f32,
    roughness: f32,
    specular: f32,
    transmission: f32,
    eta: f32,
    solid: bool,
}

const PLASTIC: Finish =
    Finish { coverage: 1.0, metallic: 0.0, roughness: 0.5, specular: 1.0, transmission: 0.0, eta: 1.5, solid: false };
const LAMBERT: Finish = Finish { specular: 0.0, ..PLASTIC };
const METAL: Finish = Finish { metallic: 1.0, ..PLASTIC };
const PANE: Finish = Finish { transmission: 1.0, ..PLASTIC };
const GLASS: Finish = Finish { solid: true, ..PANE };
const GLASS_FROM_INSIDE: Finish = Finish { eta: 1.0 / 1.5, ..GLASS };
const EVERYTHING: Finish = Finish { coverage: 0.8, metallic: 0.3, specular: 0.7, transmission: 0.5, ..GLASS };

fn probe(bench: &mut Bench, finish: Finish, cosine: f32, size: UVec2) -> Probed {
    let Finish { coverage, metallic, roughness, specular, transmission, eta, solid } = finish;
    let (wo, solid) = ((glam::vec2(0.6, 0.8) * (1.0 - cosine * cosine).sqrt()).extend(cosine), solid.into());
    let images = bench.run(size, |graph, _, [drawn, weights, grid]| {
        graph.run(
            TestsBsdf { drawn, weights, grid, wo, coverage, metallic, roughness, specular, transmission, eta, solid },
            size,
        )
    });
    images.unwrap().into()
}

/// The share of energy that is scattered. Refraction changes radiance by eta squared, and energy not at all.
fn albedo(bench: &mut Bench, finish: Finish, cosine: f32) -> f32 {
    let weights = probe(bench, finish, cosine, UVec2::splat(256)).weights;
    let energy = |weight: &Vec4| weight.y * if weight.w == LOBE_REFRACT { finish.eta.powi(2) } else { 1.0 };
    (weights.iter().map(|weight| f64::from(energy(weight))).sum::<f64>() / weights.len() as f64) as f32
}

#[test]
fn samples_follow_their_density_and_sum_to_the_bsdf() {
    let mut bench = Bench::new();
    let rough = |finish| Finish { roughness: 0.8, ..finish };
    for finish in
        [LAMBERT, PLASTIC, METAL, rough(METAL), PANE, rough(GLASS), rough(GLASS_FROM_INSIDE), rough(EVERYTHING)]
    {
        for cosine in VIEW_COSINES {
            probe(&mut bench, finish, cosine, SIZE).assert_sound(&format!("{finish:?} at {cosine}"));
        }
    }
}

#[test]
fn the_chi_squared_test_tells_two_close_roughnesses_apart() {
    let mut bench = Bench::new();
    let grid = probe(&mut bench, Finish { roughness: 0.52, ..METAL }, 0.6, SIZE).grid;
    assert!(!Probed { grid, ..probe(&mut bench, METAL, 0.6, SIZE) }.fits());
}

#[test]
fn lambert_and_every_smooth_finish_vanish_in_a_white_furnace() {
    let mut bench = Bench::new();
    for finish in [LAMBERT, PLASTIC, METAL, PANE, GLASS, GLASS_FROM_INSIDE, EVERYTHING] {
        for cosine in VIEW_COSINES {
            let albedo = albedo(&mut bench, Finish { roughness: 0.0, ..finish }, cosine);
            assert!((albedo - 1.0).abs() < 0.003, "{finish:?} at {cosine}: {albedo}");
        }
    }
}

#[test]
fn a_rough_coat_keeps_a_white_base_within_three_percent_of_white() {
    let mut bench = Bench::new();
    for (finish, roughness) in [PLASTIC, PANE].into_iter().flat_map(|finish| [0.1, 0.3, 0.6, 1.0].map(|r| (finish, r)))
    {
        for cosine in VIEW_COSINES {
            let albedo = albedo(&mut bench, Finish { roughness, ..finish }, cosine);
            assert!((albedo - 1.0).abs() < 0.03, "{finish:?} of roughness {roughness} at {cosine}: {albedo}");
        }
    }
}

#[test]
fn rough_metal_and_glass_lose_only_what_single_scattering_must() {
    let mut bench = Bench::new();
    for finish in [METAL, GLASS, GLASS_FROM_INSIDE] {
        for cosine in VIEW_COSINES {
            let albedo = albedo(&mut bench, Finish { roughness: 0.25, ..finish }, cosine);
            assert!((0.9..1.01).contains(&albedo), "{finish:?} at {cosine}: {albedo}");
        }
    }
    // Seen head on, the roughest GGX has a closed form.
    let albedo = albedo(&mut bench, Finish { roughness: 1.0, ..METAL }, 1.0);
    assert!((albedo - (1.0 - 2f32.ln())).abs() < 0.005, "{albedo}");
}

#[test]
fn smooth_glass_obeys_snell_and_fresnel() {
    let probed = probe(&mut Bench::new(), Finish { roughness: 0.0, ..GLASS }, 0.5, UVec2::splat(256));
    let (reflected, refracted): (Vec<Vec3>, Vec<Vec3>) =
        probed.drawn.iter().map(|d| d.truncate()).partition(|d| d.z > 0.0);
    let sine = 60f32.to_radians().sin();
    assert!((refracted[0].truncate().length() - sine / 1.5).abs() < 1e-5);
    assert!((reflected.len() as f32 / probed.drawn.len() as f32 - 0.0892).abs() < 0.005);
}
