//! What a caller can read back and save.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use sconce_renderer::{Error, Settings};
use sconce_scene::Material;

use crate::studio::{SIZE, Studio, assert_near, facing_camera};

const PAINT: Vec3 = vec3(0.8, 0.4, 0.2);

#[test]
fn both_modes_give_depth_normals_albedo_and_motion_at_the_outputs_size() {
    let draws: [fn(&mut Studio); 2] = [|it| drop(it.play(1, |_, _| {})), |it| drop(it.reference(1, 0))];
    for draw in draws {
        let mut studio = Studio::new();
        studio.place(Material::metal(PAINT, 0.0), facing_camera(1.0, -1.0));
        draw(&mut studio);
        assert!(matches!(studio.renderer.read_surfaces(), Err(Error::NoSurfaces)));

        studio.renderer.set_settings(Settings::default().with_scale(0.5).with_surfaces(true));
        // Two metres ahead, a pixel is an eighth of a metre wide.
        studio.frame.instances[0].world_from_object.translation.x = 0.25;
        studio.frame.camera.position.y = 0.125;
        draw(&mut studio);
        let (surfaces, off_centre) = (studio.renderer.read_surfaces().unwrap(), (12 * SIZE.x + 22) as usize);
        assert_eq!((surfaces.size, surfaces.motion.len()), (SIZE, SIZE.element_product() as usize));
        assert!((surfaces.depth[off_centre] - 2.0).abs() < 1e-4);
        assert_near!(surfaces.normals[off_centre], Vec3::Z, 1e-3);
        assert_near!(surfaces.albedo[off_centre], PAINT, 1e-3);
        assert!(surfaces.motion[off_centre].abs_diff_eq(vec2(2.0, 1.0), 0.01), "{}", surfaces.motion[off_centre]);

        assert_eq!(
            (surfaces.depth[0], surfaces.normals[0], surfaces.albedo[0]),
            (f32::INFINITY, Vec3::ZERO, Vec3::ZERO)
        );
        assert!(surfaces.motion[0].abs_diff_eq(Vec2::ZERO, 0.01), "the sky is too far to move");
    }
}

#[test]
fn pictures_are_saved_exactly_or_refused_by_name() {
    let (mut studio, folder) = (Studio::new(), tempfile::tempdir().unwrap());
    studio.place(Material::lamp(PAINT * 7.0), Affine3A::from_scale(Vec3::splat(0.5)));
    let (radiance, mut display) = (studio.reference(2, 0), studio.renderer.read_display().unwrap());
    let [exr, png, nowhere] = ["a.exr", "a.png", "missing/a.png"].map(|name| folder.path().join(name));
    radiance.save_exr(&exr).unwrap();
    display.save_png(&png).unwrap();
    assert_eq!(image::open(exr).unwrap().into_rgb32f().into_raw(), radiance.rgb);
    assert_eq!(image::open(&png).unwrap().into_rgb8().into_raw(), display.rgb);

    assert!(display.save_png(nowhere).unwrap_err().to_string().contains("a.png"));
    display.rgb.pop();
    assert!(display.save_png(&png).is_err() && image::open(png).is_ok());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn the_readme_begins_with_the_shortest_example() {
    let (_, program) = include_str!("../../examples/gltf_to_png.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../README.md").contains(program) && program.lines().count() < 28);
}
