//! Textures, and the materials that faces make of them.

use glam::{UVec2, Vec2, Vec3};
use sconce_formats::{Look, MemoryFiles};
use sconce_scene::{Alpha, Texels};

use crate::fixtures::*;

fn look(files: MemoryFiles, face: &str) -> Look {
    level_with(files, &world(&cube(face))).1
}

#[test]
fn a_wal_takes_its_colours_from_the_palette() {
    let look = look(wal_files(wal(&[40, 255, 20], [0; 3])), WALL);
    let Texels::Srgb8(bytes) = look.textures[0].texels() else { panic!() };
    assert_eq!(bytes[..12], [40, 20, 0, 255, 40, 20, 0, 0, 20, 10, 0, 255]);
    assert_eq!((look.textures[0].size(), only_material(&look).alpha), (UVec2::new(16, 8), Alpha::Opaque));
}

#[test]
fn dark_wals_are_lifted_and_bright_ones_and_other_images_are_not() {
    let factor = |files| only_material(&look(files, WALL)).base_color.x;
    assert_eq!(factor(wal_files(wal(&[40], [0; 3]))), 8.0);
    assert_eq!(factor(wal_files(wal(&[250], [0; 3]))), 1.0);
    assert_eq!(factor(MemoryFiles::new().with("textures/wall.png", png(4, |_, _| [40, 40, 40, 255]))), 1.0);
}

#[test]
fn an_image_that_replaces_a_wal_is_laid_out_at_the_wals_size() {
    let tga = encode(image::ImageFormat::Tga, 64, |_, _| [255; 4]);
    let look = look(wal_files(wal(&[1], [0; 3])).with("Textures/Wall.TGA", tga), WALL);
    assert_eq!(look.textures[0].size(), UVec2::splat(64));
    assert_eq!(uv_at(&look, 0, Vec3::Z, Vec3::new(4.0, 4.0, 64.0)), Vec2::new(0.25, 0.5));
}

#[test]
fn missing_textures_are_plain_and_listed_once_each_with_a_place() {
    let faces = [WALL, "WALL 0 0 0 1 1 0 1 50", "../../roof 0 0 0 1 1"];
    let brushes: String = (0..).zip(faces).map(|(at, face)| block([100 * at; 3], [100 * at + 64; 3], face)).collect();
    let (_, look) = level_with(MemoryFiles::new(), &world(&brushes));
    let [roof, wall] = &look.missing_textures[..] else { panic!("{:?}", look.missing_textures) };
    assert_eq!((roof.name.as_str(), wall.name.as_str(), look.warnings.len()), ("../../roof", "wall", 0));
    assert_says(&roof.remark, &["maps/yard.map:20: ", "roof is missing"]);
    assert_eq!((triangles(&look, 0).len(), look.textures.len()), (36, 0));
    assert!(look.materials.iter().all(|material| material.base_color.min_element() > 0.1));
}

#[test]
fn a_corrupt_texture_or_a_missing_palette_is_one_warning_that_names_it() {
    let cut = wal_files(wal(&[1], [0; 3])[..150].to_vec());
    assert_one_warning(&look(cut, WALL).warnings, &["textures/wall.wal", "cut short"]);
    let not_png = MemoryFiles::new().with("textures/wall.png", "text");
    assert_one_warning(&look(not_png, WALL).warnings, &["textures/wall.png"]);
    let wals = MemoryFiles::new().with("textures/a.wal", wal(&[1], [0; 3])).with("textures/b.wal", wal(&[1], [0; 3]));
    let (_, look) = level_with(wals, &world(&(cube("a 0 0 0 1 1") + &cube("b 0 0 0 1 1"))));
    assert_one_warning(&look.warnings, &["pics/colormap.pcx"]);
}

#[test]
fn translucent_faces_are_glass_veils_or_fences() {
    let flagged = |indices, flags| look(wal_files(wal(indices, [flags, 0, 0])), WALL);
    let glass = only_material(&flagged(&[30], 16)).clone();
    assert_eq!((glass.transmission, glass.roughness, glass.volume), (1.0, 0.0, None));
    assert!(glass.base_color.x == 1.0 && (0.6..0.7).contains(&glass.base_color.z), "however dark its texture");

    let veil = only_material(&flagged(&[30], 32)).clone();
    assert_eq!((veil.alpha, veil.base_color.w), (Alpha::Blend, 2.0 / 3.0));
    assert_eq!(only_material(&flagged(&[30, 255], 32)).alpha, Alpha::Mask(0.5));
    assert!(flagged(&[255], 32).meshes[0].parts.is_empty());
}

#[test]
fn both_translucent_flags_make_stained_glass_of_the_textures_whole_hue() {
    let files = MemoryFiles::new().with("textures/wall.png", png(4, |_, _| [128, 0, 0, 255]));
    let glass = only_material(&look(files, &format!("{WALL} 2 48 0"))).clone();
    assert_eq!((glass.transmission, glass.base_color.truncate()), (1.0, Vec3::X));
}

#[test]
fn a_texture_named_mirror_is_one_and_needs_no_image() {
    let look = look(MemoryFiles::new(), "bath/Mirror 0 0 0 1 1");
    let mirror = only_material(&look);
    assert_eq!((mirror.metallic, mirror.roughness), (1.0, 0.0));
    assert!(mirror.base_color.min_element() > 0.8 && look.warnings.is_empty(), "{:?}", look.warnings);
}

#[test]
fn bright_wals_that_cover_much_of_a_level_lower_the_lift_of_all_and_raise_its_light() {
    let with_snow = |side: i32| {
        let files = wal_files(wal(&[40], [0; 3])).with("textures/snow.wal", wal(&[141], [0; 3]));
        let snow = block([-side; 3], [0; 3], "snow 0 0 0 1 1");
        let look = level_with(files, &(world(&(cube(WALL) + &snow)) + &entity("light", &[], ""))).1;
        (look.materials[0].base_color.x, look.materials[1].base_color.x, look.lights[0].intensity.x)
    };
    let [(wall, patch, light), (lowered, snow, raised)] = [4, 64].map(with_snow);
    assert!(wall == 8.0 && patch == snow && lowered == snow && (2.9..3.1).contains(&snow), "{snow}");
    assert!((lowered * raised / (wall * light) - 1.0).abs() < 1e-5);
}

#[test]
fn a_liquids_image_may_have_a_hash_for_its_star() {
    let files = MemoryFiles::new().with("textures/#lava.png", png(4, |_, _| [255; 4]));
    assert_eq!(look(files, "*lava 0 0 0 1 1").textures.len(), 1);
}
