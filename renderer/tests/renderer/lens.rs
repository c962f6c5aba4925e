//! Depth of field, and watching reference mode converge.

use glam::{Affine3A, Vec2, Vec3, vec2};
use sconce_renderer::{Picture, Reference};
use sconce_scene::{Exposure, Focus, Fog, Lens, Material, OverlayMesh, Stage};

use crate::studio::{SIZE, Studio, assert_near, bytes, facing_camera, mean, pixel};

/// A lamp one metre ahead that fills the left half of the picture.
fn half_lit() -> Studio {
    let mut studio = Studio::new();
    studio.place(Material::lamp(Vec3::ONE), Affine3A::from_translation(Vec3::X * -9.0) * facing_camera(9.0, 0.0));
    studio
}

/// The light that has spread past the lamp's edge, in pixels' worth.
fn spill(picture: &Picture<f32>) -> f32 {
    let right_half = (0..SIZE.y).flat_map(|y| (SIZE.x / 2..SIZE.x).map(move |x| (x, y)));
    right_half.map(|(x, y)| pixel(picture, x, y).x).sum::<f32>() / SIZE.y as f32
}

#[test]
fn an_edge_is_blurred_by_as_much_as_a_thin_lens_would() {
    let mut studio = half_lit();
    for (focus, vergence) in [
        (Focus::Distance(1.0), 1.0),
        (Focus::Distance(2.0), 0.5),
        (Focus::Distance(0.5), 2.0),
        (Focus::Distance(f32::INFINITY), 0.0),
        (Focus::Point(vec2(0.1, 0.9)), 1.0),
        (Focus::Point(vec2(0.9, 0.5)), 0.0),
    ] {
        studio.frame.camera.lens = Lens::new(0.5, focus);
        // An edge that is blurred by a disc spills 2 / (3 pi) of its radius.
        let radius_pixels = 0.25 * (1.0_f32 - vergence).abs() * SIZE.x as f32 / 2.0;
        let (found, expected) = (spill(&studio.reference(64, 0)), radius_pixels * 2.0 / (3.0 * std::f32::consts::PI));
        assert!((found - expected).abs() < 0.02, "{focus:?} spills {found}, not {expected}");
    }
}

#[test]
fn a_lens_keeps_the_brightness_of_fog_and_survives_any_numbers() {
    let mut studio = half_lit();
    studio.frame.fog = Some(Fog::new(0.5));
    let through_pinhole = studio.measure();
    studio.frame.camera.lens = Lens::new(0.3, Focus::Distance(3.0));
    assert_near!(studio.measure(), through_pinhole, 0.01);

    for wild in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        for lens in [(wild, Focus::default()), (0.1, Focus::Distance(wild)), (0.1, Focus::Point(Vec2::splat(wild)))] {
            studio.frame.camera.lens = Lens::new(lens.0, lens.1);
            assert!(mean(&studio.reference(1, 1)).is_finite());
        }
    }
}

#[test]
fn refining_comes_to_the_reference_picture_and_starts_afresh_only_when_it_must() {
    let mut studio = half_lit();
    studio.frame.camera.lens = Lens::new(0.5, Focus::Distance(2.0));
    let (whole, reference) = (studio.reference(256, 1), Reference::new(256, 1));
    let refine = |studio: &mut Studio| studio.renderer.refine(&studio.frame, reference).unwrap();
    let finish = |studio: &mut Studio| (0..256).position(|_| refine(studio) == 256).expect("it never finished");
    assert!(finish(&mut studio) > 0);
    assert_eq!(studio.renderer.read_radiance().unwrap(), whole);

    studio.frame.camera.exposure = Exposure::Fixed(3.0);
    let glyphs = studio.renderer.add_texture(bytes(1, &[[255; 4]]));
    studio.frame.overlay.push(OverlayMesh::new(Vec::new(), Vec::new(), Some(glyphs)));
    assert_eq!(refine(&mut studio), 256);

    let changes: [fn(&mut Studio); 3] = [
        |studio| studio.frame.camera.lens.aperture = 0.1,
        |studio| _ = studio.renderer.add_texture(bytes(1, &[[0; 4]])),
        |studio| studio.renderer.remove_mesh(studio.frame.instances[0].mesh),
    ];
    for change in changes {
        change(&mut studio);
        assert!(finish(&mut studio) > 0);
    }
    assert_eq!(mean(&studio.renderer.read_radiance().unwrap()), Vec3::ZERO);
}
