//! The renderer as a stage and a machine: changes, bad input, sizes, memory and caches.

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec4};
use sconce_renderer::{Error, Options, Reference, Renderer, Settings};
use sconce_scene::{
    Alpha, Fov, Frame, Influence, Light, Material, MorphTarget, OverlayMesh, OverlayVertex, Pose, Sky, Stage, Volume,
};

use crate::studio::{SIZE, Studio, assert_near, bytes, facing_camera, mean};

#[test]
fn updates_and_removals_show_in_the_next_frame() {
    let mut studio = Studio::close_up();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    let texture = studio.renderer.add_texture(bytes(1, &[[255, 0, 0, 255]]));
    let mut paint = Material::diffuse(Vec3::splat(0.5));
    paint.base_color_texture = Some(texture);
    let mesh = studio.square(paint.clone());
    let material = mesh.parts[0].material;
    let mesh = studio.place_mesh(mesh, Affine3A::IDENTITY).mesh;
    assert_near!(studio.measure(), Vec3::X * 0.5, 1e-3);

    studio.renderer.update_texture(texture, bytes(2, &[[0, 255, 0, 0]; 4]));
    assert_near!(studio.measure(), Vec3::Y * 0.5, 1e-3);
    paint.alpha = Alpha::Mask(0.5);
    studio.renderer.update_material(material, paint);
    assert_near!(studio.measure(), 1.0, 1e-3);
    studio.renderer.remove_texture(texture);
    assert_near!(studio.measure(), 0.5, 1e-3);
    studio.renderer.remove_material(material);
    assert_near!(studio.measure(), 0.7, 0.02);
    studio.renderer.remove_mesh(mesh);
    assert_near!(studio.measure(), 1.0, 1e-3);
}

#[test]
fn a_broken_mesh_is_left_out_and_the_rest_is_drawn() {
    let mut studio = Studio::close_up();
    let mut broken = studio.square(Material::lamp(Vec3::X));
    broken.parts[0].triangles.push([0, 1, 4_000_000_000]);
    studio.place_mesh(broken, facing_camera(1.0, 0.5));
    studio.place(Material::lamp(Vec3::Y), Affine3A::IDENTITY);
    assert_near!(studio.measure(), Vec3::Y, 1e-5);
}

#[test]
fn instances_that_share_an_id_are_all_drawn() {
    let mut studio = Studio::new();
    let mut mesh = studio.square(Material::lamp(Vec3::ONE));
    mesh.influences = vec![Influence { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; 4];
    let first = studio.place_mesh(mesh, Affine3A::IDENTITY).clone();
    let at = |x: f32| Pose::new(vec![Affine3A::from_translation(Vec3::X * x) * facing_camera(0.25, 0.0)], Vec::new());
    studio.frame.instances = [-0.5, 0.0, 0.5].map(|x| first.clone().with_pose(at(x))).into();
    assert_near!(studio.measure(), 3.0 / 16.0, 0.002);
}

#[test]
fn wild_numbers_anywhere_leave_a_finite_picture_and_a_working_renderer() {
    let mut studio = Studio::new();
    for wild in [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0, 1e-40] {
        let vector = Vec3::splat(wild);
        studio.frame.instances.clear();
        studio.place(Material::diffuse(Vec3::splat(0.5)), facing_camera(1.0, -0.5));

        let mut material = Material::glass(vector, Some(Volume::tinted(vector, wild)));
        (material.emission, material.ior, material.roughness, material.specular_color) = (vector, wild, wild, vector);
        studio.place(material, facing_camera(0.5, 0.0));
        studio.place(Material::lamp(Vec3::ONE), Affine3A::from_scale(vector));
        studio.place(Material::lamp(Vec3::ONE), Affine3A::from_translation(vector));
        let mut mesh = studio.square(Material::lamp(Vec3::ONE));
        (mesh.normals, mesh.tangents, mesh.colors) =
            (vec![vector; 4], vec![Vec4::splat(wild); 4], vec![Vec4::splat(wild); 4]);
        mesh.influences = vec![Influence { joints: [0, 1, 9, u16::MAX], weights: [0.25; 4] }; 4];
        mesh.morph_targets.push(MorphTarget::new(vec![Vec3::X; 4], vec![vector; 4]));
        studio.place_mesh(mesh, facing_camera(0.2, 0.1)).pose =
            Pose::new(vec![Affine3A::from_scale(vector)], vec![wild; 3]);

        let lights = [
            Light::point(vector, vector),
            Light::spot(Vec3::Z, vector, Vec3::ONE, wild, wild),
            Light::sun(vector, vector),
        ];
        studio.frame.lights = lights
            .into_iter()
            .flat_map(|light| [light, light.with_radius(wild).with_range(wild).with_core(wild)])
            .collect();
        studio.frame.sky = Sky::uniform(vector);
        studio.renderer.set_settings(Settings::default().with_scale(wild));
        let sane_camera = studio.frame.camera;
        let wild_camera = sconce_scene::Camera::new(vector, Quat::from_array([wild; 4])).with_fov(Fov::Vertical(wild));
        for camera in [wild_camera, sane_camera] {
            studio.frame.camera = camera;
            for picture in [studio.reference(2, 4), studio.play(2, |frame, _| frame.time_seconds = wild.into())] {
                assert!(picture.rgb.iter().all(|value| value.is_finite()), "with {wild}");
            }
        }
    }
    studio.frame.instances.clear();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    assert_near!(mean(&studio.play(1, |_, _| {})), 1.0, 1e-3);
}

#[test]
fn a_minimised_renderer_draws_nothing_and_carries_on_at_any_size() {
    let mut studio = Studio::new();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    studio.renderer.resize(UVec2::new(0, 10));
    studio.renderer.render(&studio.frame).unwrap();
    assert!(matches!(studio.renderer.read_display(), Err(Error::NoPicture)));
    studio.renderer.resize(UVec2::new(Renderer::MAX_SIDE + 1, 1));
    assert!(matches!(studio.renderer.render(&studio.frame), Err(Error::Size { .. })));
    for size in [UVec2::ONE, UVec2::new(37, 5), SIZE] {
        studio.renderer.resize(size);
        let picture = studio.play(2, |_, _| {});
        assert_eq!(picture.size, size);
        assert_near!(mean(&picture), 1.0, 1e-3);
    }
}

#[test]
fn memory_stays_flat_while_content_comes_and_goes() {
    let mut studio = Studio::new();
    let mut cycle = || {
        let texture = studio.renderer.add_texture(bytes(1024, &vec![[9; 4]; 1 << 20]));
        let mesh = studio.place(Material::default(), Affine3A::IDENTITY).mesh;
        studio.play(3, |_, _| {});
        studio.renderer.remove_texture(texture);
        studio.renderer.remove_mesh(mesh);
        studio.renderer.gpu_memory_bytes()
    };
    let used: Vec<_> = (0..24).map(|_| cycle()).collect();
    assert_eq!(used[3], used[23]);
}

#[test]
fn running_out_of_memory_is_an_error_that_lasts() {
    let mut studio = Studio::with(Options::default().with_memory_limit_bytes(200 << 20));
    studio.play(2, |_, _| {});
    studio.renderer.resize(UVec2::splat(2048));
    assert!(matches!(studio.renderer.render(&studio.frame), Err(Error::OutOfMemory)));
    studio.renderer.resize(SIZE);
    assert!(matches!(studio.renderer.render(&studio.frame), Err(Error::OutOfMemory)));
    assert!(matches!(studio.renderer.read_display(), Err(Error::OutOfMemory)));
}

#[test]
fn the_overlay_is_blended_textured_and_clipped() {
    let mut studio = Studio::new();
    let triangle = |color, texture| {
        let corner = |x, y| OverlayVertex { position: Vec2::new(x, y), uv: Vec2::ZERO, color };
        OverlayMesh::new(
            vec![corner(0.0, 0.0), corner(99.0, 0.0), corner(0.0, 99.0)],
            vec![[0, 1, 2], [0, 1, 7]],
            texture,
        )
    };
    let mut veil = triangle([128; 4], Some(studio.renderer.add_texture(bytes(1, &[[0, 255, 0, 255]]))));
    veil.clip = [UVec2::new(16, 0), UVec2::new(999, 8)];
    studio.frame.overlay = vec![triangle([200, 0, 0, 255], None), veil];
    studio.play(1, |_, _| {});
    let shown = studio.renderer.read_display().unwrap();
    let at = |x: usize, y: usize| &shown.rgb[3 * (y * 32 + x)..][..3];
    assert_eq!([at(15, 4), at(16, 4), at(16, 8)], [[200, 0, 0], [100, 128, 0], [200, 0, 0]]);
}

#[test]
fn a_long_render_is_split_up_and_reports_its_progress() {
    let mut studio = Studio::new();
    let mut shares = Vec::new();
    studio.renderer.render_reference(&studio.frame, Reference::new(300, 1), |share| shares.push(share)).unwrap();
    assert!(shares.len() > 3 && shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    assert!(studio.renderer.take_timings().len() > 3);
}

#[test]
fn every_frame_times_its_passes() {
    let mut studio = Studio::new();
    (0..3).for_each(|_| studio.renderer.draw(&studio.frame));
    studio.renderer.finish().unwrap();
    let timings = studio.renderer.take_timings();
    assert_eq!(timings.len(), 3);
    for name in ["camera", "lighting/direct", "lighting/bounce", "denoise/filter", "tone_map"] {
        assert!(timings[2].passes.iter().any(|&(pass, time)| pass == name && !time.is_zero()), "{name}");
    }
}

#[test]
fn the_tlas_is_built_only_when_something_has_moved_or_gone() {
    let mut studio = Studio::new();
    studio.place(Material::lamp(Vec3::ONE), facing_camera(1.0, 0.0));
    let mut builds = |change: fn(&mut Frame)| {
        // A new mesh is compacted within a few frames, which moves it.
        studio.play(4, |_, _| {});
        studio.renderer.take_timings();
        studio.play(1, |frame, _| change(frame));
        studio.renderer.take_timings()[0].passes.iter().any(|&(pass, _)| pass == "tlas")
    };
    assert!(!builds(|frame| frame.camera.position.x += 1.0));
    assert!(builds(|frame| frame.instances[0].world_from_object.translation.x += 1.0));
    assert!(builds(|frame| frame.instances.clear()));
}

#[test]
fn the_pipeline_cache_is_written_and_a_damaged_one_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let render = || {
        let options = Options::default().with_validation(true).with_cache_dir(folder.path().join("cache"));
        Renderer::headless(SIZE, &options).unwrap().render(&Default::default()).unwrap();
        let path = std::fs::read_dir(folder.path().join("cache")).unwrap().next().unwrap().unwrap().path();
        (std::fs::read(&path).unwrap(), path)
    };
    let (mut damaged, path) = render();
    damaged[20] ^= 0xff;
    std::fs::write(path, &damaged).unwrap();
    assert_ne!(render().0, damaged);
}
