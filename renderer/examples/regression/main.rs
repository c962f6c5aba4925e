//! An image regression test, to copy into your own project's `tests/` with `image` as a dev-dependency.
//!
//! `cargo test --example regression` compares a render with the stored picture, and with `BLESS=1` replaces that.
//! It needs no GPU: lavapipe, Mesa's software driver, draws the same picture.

use std::error::Error;
use std::path::Path;

use sconce_renderer::scene::glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_renderer::scene::{Camera, Exposure, Frame, Instance, InstanceId, Light, Material, Mesh, Sky, Stage};
use sconce_renderer::{Options, Picture, Reference, Renderer};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/regression/stored.png");
/// The mean difference, out of 255. Devices differ in their rounding, and so a little in their noise.
const TOLERANCE: f32 = 1.0;
const RED: Vec3 = vec3(0.7, 0.1, 0.1);

/// Your own scene goes here.
fn render(paint: Vec3) -> Result<Picture<u8>, Box<dyn Error>> {
    let mut renderer = Renderer::headless(UVec2::new(96, 54), &Options::default())?;
    // Automatic exposure would hide an error of brightness.
    let mut frame =
        Frame::new(Camera::looking_at(vec3(1.0, 1.5, 2.0), Vec3::Y * 0.4).with_exposure(Exposure::Fixed(1.0)));
    frame.sky = Sky::uniform(vec3(0.1, 0.15, 0.25));
    frame.lights.push(Light::point(vec3(-1.5, 2.0, 1.0), Vec3::splat(12.0)).with_radius(0.2));

    let floor = [vec3(-9.0, 0.0, 5.0), vec3(9.0, 0.0, 5.0), vec3(0.0, 0.0, -9.0)];
    let sail = [vec3(-1.0, 0.0, 0.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 1.4, 0.0)];
    for (id, (corners, color)) in (0..).zip([(floor, Vec3::splat(0.6)), (sail, paint)]) {
        let material = renderer.add_material(Material::diffuse(color));
        let mesh = renderer.add_mesh(Mesh::new("triangle", corners.into()).with_part(vec![[0, 1, 2]], material));
        frame.instances.push(Instance::new(InstanceId(id), mesh, Affine3A::IDENTITY));
    }
    // The same frame draws the same random numbers, so noise alone never fails the test.
    renderer.render_reference(&frame, Reference::new(64, 4), |_| {})?;
    Ok(renderer.read_display()?)
}

/// On a difference, the new picture is left beside the stored one.
fn compare(picture: &Picture<u8>, stored: &Path) -> Result<(), Box<dyn Error>> {
    if std::env::var_os("BLESS").is_some() {
        picture.save_png(stored)?;
    }
    let difference = difference(picture, stored)?;
    if difference > TOLERANCE {
        let new = stored.with_extension("new.png");
        picture.save_png(&new)?;
        Err(format!("{} differs from {} by {difference:.1}", new.display(), stored.display()))?;
    }
    Ok(())
}

fn difference(picture: &Picture<u8>, stored: &Path) -> Result<f32, Box<dyn Error>> {
    let stored = image::open(stored)?.into_rgb8();
    if stored.dimensions() != picture.size.into() {
        return Ok(f32::INFINITY);
    }
    let total: f32 = picture.rgb.iter().zip(stored.as_raw()).map(|(new, &old)| f32::from(new.abs_diff(old))).sum();
    Ok(total / picture.rgb.len() as f32)
}

fn main() -> Result<(), Box<dyn Error>> {
    compare(&render(RED)?, Path::new(STORED))
}

#[test]
fn the_scene_looks_as_it_did() {
    main().unwrap();
}

#[test]
fn a_change_of_paint_would_be_noticed() {
    assert!(difference(&render(vec3(0.7, 0.3, 0.1)).unwrap(), Path::new(STORED)).unwrap() > TOLERANCE);
}
