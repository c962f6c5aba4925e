//! Chi-squared tests of shaders/lib/lights.glsl, with the light tree and sky table that Rust builds for it.

use glam::{Affine3A, Quat, UVec2, Vec3, vec3};
use sconce_scene::{Filter, Frame, Instance, InstanceId, Light, Material, Mesh, Sky, Stage, Texels, Texture};

use super::statistics::{Probed, SIZE};
use super::{Bench, noise};
use crate::shaders::TestsLights;

fn probe(bench: &mut Bench, frame: &Frame, normal: Vec3) -> Probed {
    bench.draw(frame);
    let images = bench.run(SIZE, |graph, bound, [drawn, weights, grid]| {
        let (scene, tlas) = (&bound.constants, bound.tlas);
        graph.run(TestsLights { scene, tlas, drawn, weights, grid, position: Vec3::ZERO, normal }, SIZE)
    });
    images.unwrap().into()
}

/// Forty triangles all round the origin, of many distances and strengths, facing either way. None hides another.
fn ring_of_emitters(bench: &mut Bench) -> Frame {
    let (mut frame, mut noise) = (Frame::default(), noise(1));
    let corners = vec![vec3(-0.2, -0.17, -1.0), vec3(0.2, -0.15, -1.1), vec3(0.0, 0.2, -0.95)];
    for index in 0..40u16 {
        let mut material = Material::lamp(Vec3::splat(noise().exp()));
        material.double_sided = index % 5 == 0;
        let (material, triangle) = (bench.add_material(material), if index % 7 == 0 { [0, 2, 1] } else { [0, 1, 2] });
        let mesh = bench.add_mesh(Mesh::new("emitter", corners.clone()).with_part(vec![triangle], material));
        let (around, up) = (f32::from(index % 10) * 36.0, f32::from(index / 10) * 26.0 - 39.0);
        let turn = Quat::from_rotation_y(around.to_radians()) * Quat::from_rotation_x(up.to_radians());
        let scale = vec3(if index % 3 == 0 { -1.0 } else { 1.0 }, 1.0, 1.0) * (2.0 + noise());
        let place = Affine3A::from_scale_rotation_translation(scale, turn, Vec3::ZERO);
        frame.instances.push(Instance::new(InstanceId(index.into()), mesh, place));
    }
    frame
}

/// A dim sky with a few bright patches, turned.
fn patchy_sky(bench: &mut Bench) -> Sky {
    let mut noise = noise(2);
    let texels = (0..32 * 16).flat_map(|_| [if noise() > 0.9 { 30.0 + 20.0 * noise() } else { 0.2 }; 4]).collect();
    let texture = Texture::new("sky", UVec2::new(32, 16), Texels::Float(texels)).unwrap().with_filter(Filter::Nearest);
    let mut sky = Sky::image(bench.add_texture(texture));
    sky.rotation = Quat::from_rotation_z(0.4) * Quat::from_rotation_y(1.0);
    sky
}

#[test]
fn emitters_are_sampled_as_the_light_tree_claims_as_they_move_go_and_come() {
    let mut bench = Bench::new();
    let mut frame = ring_of_emitters(&mut bench);
    probe(&mut bench, &frame, Vec3::ZERO).assert_sound("from both sides");
    probe(&mut bench, &frame, vec3(0.6, 0.0, 0.8)).assert_sound("from one side");
    for instance in frame.instances.iter_mut().step_by(4) {
        instance.world_from_object = Affine3A::from_scale(Vec3::splat(1.2)) * instance.world_from_object;
    }
    probe(&mut bench, &frame, Vec3::ZERO).assert_sound("after a refit");

    let gone: Vec<_> = frame.instances.drain(3..15).collect();
    probe(&mut bench, &frame, Vec3::ZERO).assert_sound("after some went");
    frame.instances.splice(0..0, gone.into_iter().rev());
    for instance in frame.instances.iter_mut().step_by(5) {
        instance.world_from_object = Affine3A::from_scale(Vec3::splat(6.0)) * instance.world_from_object;
    }
    probe(&mut bench, &frame, Vec3::ZERO).assert_sound("after they came back, and others strayed");
}

#[test]
fn the_sky_is_sampled_as_its_table_claims() {
    let mut bench = Bench::new();
    let mut frame = Frame::default();
    frame.sky = patchy_sky(&mut bench);
    probe(&mut bench, &frame, Vec3::ZERO).assert_sound("sky");
}

#[test]
fn every_source_together_is_sampled_as_claimed() {
    let mut bench = Bench::new();
    let mut frame = ring_of_emitters(&mut bench);
    frame.sky = patchy_sky(&mut bench);
    frame.lights = vec![Light::point(vec3(0.0, 3.0, 1.0), Vec3::splat(5.0)), Light::sun(Vec3::NEG_Y, Vec3::ONE)];
    probe(&mut bench, &frame, Vec3::Y).assert_sound("emitters, sky, a lamp and a sun");
}
