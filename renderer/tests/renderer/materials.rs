//! Reference mode against closed forms, for each feature of a material.

use std::f32::consts::PI;

use glam::{Affine2, UVec2, Vec2, Vec3, Vec4, vec3};
use sconce_scene::{Alpha, Filter, Light, Material, Sky, Stage, Texels, Texture, Volume};

use crate::studio::{Studio, assert_near, bytes, facing_away, facing_camera, pixel};

#[test]
fn a_texture_is_decoded_from_srgb_with_its_first_texel_top_left_and_follows_its_transform() {
    let mut studio = Studio::new();
    let texels = [[188, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]].concat();
    let texture = Texture::new("corners", UVec2::splat(2), Texels::Srgb8(texels)).unwrap().with_filter(Filter::Nearest);
    let mut material = Material::diffuse(Vec3::ONE);
    material.base_color_texture = Some(studio.renderer.add_texture(texture));
    let mesh = studio.square(material.clone());
    let id = mesh.parts[0].material;
    studio.place_mesh(mesh, facing_camera(1.0, 0.0));
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    let picture = studio.reference(1, 1);
    assert_near!(pixel(&picture, 4, 4), Vec3::X * 0.503, 0.005);
    assert_near!(pixel(&picture, 28, 4), Vec3::Y, 1e-3);

    material.uv_transform = Affine2::from_translation(Vec2::new(0.0, 0.5));
    studio.renderer.update_material(id, material);
    assert_near!(pixel(&studio.reference(1, 1), 4, 4), Vec3::Z, 1e-3);
}

#[test]
fn vertex_colours_tint() {
    let mut studio = Studio::close_up();
    let mut mesh = studio.square(Material::diffuse(Vec3::splat(0.5)));
    mesh.colors = vec![Vec4::new(1.0, 0.5, 0.1, 1.0); 4];
    studio.place_mesh(mesh, facing_camera(1.0, 0.0));
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    assert_near!(studio.measure(), vec3(0.5, 0.25, 0.05), 0.003);
}

#[test]
fn a_normal_map_has_red_to_the_right_and_green_up_with_or_without_tangents() {
    let tilt = vec3(0.36, 0.48, 0.8);
    for tangents in [Vec::new(), vec![Vec4::new(1.0, 0.0, 0.0, 1.0); 4]] {
        let mut studio = Studio::close_up();
        let mut material = Material::diffuse(Vec3::ONE);
        let texel = (tilt * 127.5 + 128.0).extend(255.0).to_array().map(|channel| channel as u8);
        material.normal_texture = Some(studio.renderer.add_texture(bytes(1, &[texel])));
        let mut mesh = studio.square(material);
        mesh.tangents = tangents;
        studio.place_mesh(mesh, facing_camera(1.0, 0.0));
        let (right, up) = (vec3(0.8, 0.0, 0.6), vec3(0.0, 0.8, 0.6));
        studio.frame.lights = vec![Light::sun(-right, Vec3::X * PI), Light::sun(-up, Vec3::Y * PI)];
        assert_near!(studio.measure(), vec3(tilt.dot(right), tilt.dot(up), 0.0), 0.015);
    }
}

/// What a white floor receives through `screen`, from a sun and then from a panel, as shares of what it would without.
fn light_through(make_screen: impl Fn(&mut Studio) -> Material) -> [Vec3; 2] {
    let mut studio = Studio::close_up();
    studio.place(Material::diffuse(Vec3::ONE), facing_camera(0.01, 0.0));
    studio.frame.lights.push(Light::sun(Vec3::NEG_Z, Vec3::splat(PI)));
    let screen = make_screen(&mut studio);
    studio.place(screen, facing_camera(5.0, 1.5));
    let from_sun = studio.measure();

    studio.frame.lights.clear();
    studio.place(Material::lamp(Vec3::ONE), facing_away(1.0, 2.0));
    let screened = studio.measure();
    studio.frame.instances.remove(1);
    [from_sun, screened / studio.measure()]
}

#[test]
fn a_thin_pane_tints_the_light_that_it_does_not_reflect() {
    for share in light_through(|_| Material::glass(vec3(1.0, 0.5, 0.0), None)) {
        assert_near!(share, vec3(0.96, 0.48, 0.0), 0.01);
    }
}

#[test]
fn alpha_cuts_out_or_thins_a_shadow() {
    for (alpha, value, expected) in
        [(Alpha::Mask(0.5), 100, 1.0), (Alpha::Mask(0.5), 150, 0.0), (Alpha::Blend, 51, 0.8), (Alpha::Opaque, 0, 0.0)]
    {
        let screen = |studio: &mut Studio| {
            let mut material = Material::diffuse(Vec3::ZERO);
            material.base_color_texture = Some(studio.renderer.add_texture(bytes(1, &[[0, 0, 0, value]])));
            material.alpha = alpha;
            material
        };
        for share in light_through(screen) {
            assert_near!(share, expected, 0.01);
        }
    }
}

#[test]
fn a_slab_absorbs_by_beer_and_lambert_and_reflects_at_both_faces() {
    let mut studio = Studio::close_up();
    let through = vec3(1.0, 0.5, 0.1);
    let glass = Material::glass(Vec3::ONE, Some(Volume::tinted(through, 0.5)));
    studio.place(glass.clone(), facing_camera(1.0, 0.0));
    studio.place(glass, facing_away(1.0, -0.5));
    studio.place(Material::lamp(Vec3::ONE), facing_camera(1.0, -1.0));
    assert_near!(studio.measure(), 0.96 * 0.96 * through / (1.0 - 0.04 * 0.04 * through * through), 0.004);
}

#[test]
fn reflection_follows_the_index_of_refraction_the_specular_factor_and_the_metal_texture() {
    let mut studio = Studio::close_up();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    let black = |ior, specular| {
        let mut material = Material::diffuse(Vec3::ZERO);
        (material.roughness, material.ior, material.specular) = (0.0, ior, specular);
        material
    };
    let mut unmetalled = Material::metal(Vec3::ZERO, 1.0);
    unmetalled.metallic_roughness_texture = Some(studio.renderer.add_texture(bytes(1, &[[255, 0, 0, 255]])));
    let cases = [(black(1.5, 1.0), 0.04), (black(3.0, 1.0), 0.25), (black(3.0, 0.5), 0.125), (unmetalled, 0.04)];
    for (material, expected) in cases.into_iter().chain([(Material::metal(Vec3::splat(0.7), 0.0), 0.7)]) {
        studio.frame.instances.clear();
        studio.place(material, facing_camera(1.0, 0.0));
        assert_near!(studio.measure(), expected, 1e-3);
    }
}

#[test]
fn a_texture_flows_and_sways_with_the_frames_time() {
    let ramp = Vec::from_iter((0..=255).map(|level| [level, level, level, 255]));
    let level_at = |flow: f32, sway: f32, seconds: f64| {
        let mut studio = Studio::close_up();
        let mut lamp = Material::lamp(Vec3::ONE);
        lamp.emission_texture = Some(studio.renderer.add_texture(bytes(256, &ramp)));
        (lamp.uv_flow, lamp.uv_sway, studio.frame.time_seconds) = (glam::Vec2::X * flow, sway, seconds);
        studio.place(lamp, facing_camera(1.0, 0.0));
        crate::studio::mean(&studio.reference(1, 0))
    };
    assert_near!(level_at(0.125, 0.0, 2.0), 0.75, 0.01);
    assert_near!(level_at(0.125, 0.0, 513.0), 0.625, 0.01);
    // A quarter of a swing.
    assert_near!(level_at(0.0, 0.2, 1.6), 0.3, 0.01);
    assert_near!(level_at(f32::NAN, f32::NAN, 1.0), 0.5, 0.01);
}
