//! Reference mode against an independent renderer's converged pictures.

use glam::Vec3;
use image::{GenericImageView, Rgb32FImage};

use crate::sandbox::{Sandbox, mean};

/// The mean of each of 16 by 9 tiles, held to 2 so that lamps in view do not drown the rest.
fn tiles(picture: &Rgb32FImage) -> Vec<Vec3> {
    let side = picture.width() / 16;
    let tile = |index: u32| mean(&picture.view(index % 16 * side, index / 16 * side, side, side).to_image());
    (0..16 * 9).map(|index| tile(index).min(Vec3::splat(2.0))).collect()
}

/// Whether the brightness is right, and whether the light is in the right places, each as a relative error.
fn score(ours: &Rgb32FImage, truth: &Rgb32FImage) -> (f32, f32) {
    let (ours, truth) = (tiles(ours), tiles(truth));
    let energy = (ours.iter().sum::<Vec3>() / truth.iter().sum::<Vec3>() - 1.0).abs().max_element();
    let luminance = |color: Vec3| color.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    let errors =
        ours.iter().zip(&truth).map(|(&ours, &truth)| luminance(ours - truth).abs() / (luminance(truth) + 0.01));
    (energy, errors.sum::<f32>() / truth.len() as f32)
}

/// The bounds leave room for the noise of so few samples, but none for a picture that is 5% too bright or too dark.
fn matches_its_truth(scene: &str, samples: u32, most_energy: f32, most_tiles: f32) {
    let sandbox = Sandbox::new().with_truth(scene);
    let options = format!("--size 64x36 --spp {samples} --bounces 16 --time 1 --sky none");
    sandbox.run(&format!("render {scene}.glb --out ours.exr {options}")).succeeds();
    let (ours, truth) = (sandbox.picture("ours.exr"), sandbox.picture(&format!("{scene}.exr")));
    assert!(ours.iter().all(|value| value.is_finite() && *value >= 0.0));
    let (energy, tiles) = score(&ours, &truth);
    println!("{scene}: energy {energy:.4}, tiles {tiles:.4}");
    assert!(energy <= most_energy && tiles <= most_tiles);

    for factor in [0.95, 1.05] {
        let mut wrong = ours.clone();
        wrong.iter_mut().for_each(|value| *value *= factor);
        assert!(score(&wrong, &truth).0 > most_energy, "a picture {factor} times as bright would pass");
    }
}

#[test]
fn diffuse_light_from_a_panel_is_right() {
    matches_its_truth("box", 64, 0.015, 0.04);
}

#[test]
fn a_thousand_lamps_are_right() {
    matches_its_truth("hall", 48, 0.015, 0.04);
}

#[test]
fn light_through_a_doorway_is_right() {
    matches_its_truth("ajar", 256, 0.024, 0.1);
}

#[test]
fn mirror_glass_and_rough_metal_are_right() {
    matches_its_truth("optics", 64, 0.015, 0.04);
}

#[test]
fn sun_textures_and_cut_outs_are_right() {
    matches_its_truth("courtyard", 64, 0.015, 0.025);
}

#[test]
fn skinned_and_moving_things_are_right() {
    matches_its_truth("motion", 64, 0.015, 0.035);
}
