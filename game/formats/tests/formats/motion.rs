//! Faces and lights that change with time, and liquids.

use glam::{Vec2, Vec3};
use sconce_formats::{Contents, LightStyle, Look, MemoryFiles};

use crate::bsp_writer::BspWriter;
use crate::fixtures::*;

fn images(names: &[&str]) -> MemoryFiles {
    names
        .iter()
        .fold(MemoryFiles::new(), |files, name| files.with(&format!("textures/{name}.png"), png(4, |_, _| [9; 4])))
}

/// The pace of the only flipbook, and the texture of each of its frames.
fn reel(look: &Look) -> (f32, Vec<&str>) {
    let [flipbook] = &look.flipbooks[..] else { panic!("{} flipbooks", look.flipbooks.len()) };
    let texture = |material: usize| look.textures[look.materials[material].base_color_texture.unwrap()].name();
    let names = flipbook.meshes.iter().map(|mesh| texture(mesh.parts[0].material));
    (flipbook.frames_per_second, names.map(|name| &name["textures/".len()..name.len() - 4]).collect())
}

#[test]
fn a_texture_that_names_its_next_frame_plays_on_the_world_and_on_walls_that_ask() {
    let next = |name: &str| format!(r#"{{"animation": "{name}"}}"#);
    let files = images(&["a", "b"]).with("textures/a.wal_json", next("B")).with("textures/b.wal_json", next("a"));
    let look = |map: String| level_with(files.clone(), &map).1;
    let on = |class, flags| look(world("") + &entity(class, &[("spawnflags", flags)], &cube("b 0 0 0 1 1")));
    assert_eq!(reel(&look(world(&cube("a 0 0 0 1 1")))), (2.0, vec!["a", "b"]));
    assert_eq!(reel(&on("func_wall", "8")), (2.0, vec!["b", "a"]));
    assert!(on("func_wall", "0").flipbooks.is_empty() && on("func_button", "8").flipbooks.is_empty());
}

#[test]
fn numbered_textures_play_in_their_order() {
    let (_, look) = level_with(images(&["+0fan", "+1fan", "+2fan", "+4fan"]), &world(&cube("+1fan 0 0 0 1 1")));
    assert_eq!((reel(&look), look.meshes[0].triangle_count()), ((5.0, vec!["+1fan", "+2fan", "+0fan"]), 0));
}

#[test]
fn a_bsp_lists_its_own_frames() {
    let cube = |writer: BspWriter, name| writer.with_box(Vec3::ZERO, Vec3::splat(64.0), Contents::SOLID, name, [0; 2]);
    let mut writer = cube(cube(BspWriter::new(false, &world("")), "a"), "b");
    writer.lumps[5][72..76].copy_from_slice(&1u32.to_le_bytes());
    let files = images(&["a", "b"]).with("maps/a.bsp", writer.finish());
    assert_eq!(reel(&sconce_formats::Level::load(&files, "a").unwrap().look(&files)), (2.0, vec!["a", "b"]));
}

#[test]
fn flags_make_a_texture_flow_and_sway() {
    let moves = |flags: u32| {
        let look = level(&world(&cube(&format!("{WALL} 0 {flags} 0")))).1;
        (only_material(&look).uv_flow, only_material(&look).uv_sway > 0.0)
    };
    assert_eq!([0, 8].map(moves), [(Vec2::ZERO, false), (Vec2::ZERO, true)]);
    assert_eq!([64, 72].map(moves), [(Vec2::X * -1.6, false), (Vec2::X * -0.5, true)]);
}

#[test]
fn lava_glows_and_slime_is_green_even_with_no_image() {
    let materials = |name: &str| level(&world(&cube(&format!("*{name} 0 0 0 1 1")))).1.materials;
    assert!(materials("lava").iter().all(|it| it.emission.x > 2.0 * it.emission.y && it.transmission == 0.0));
    assert_eq!(materials("slime").iter().find_map(|it| it.volume).unwrap().absorption.min_position(), 1);
}

#[test]
fn a_light_takes_its_style_by_number_or_by_letters() {
    let lights = [[("style", "0")], [("style", "4")], [("style", "32")], [("pattern", "AZ")]];
    let look = level(&(world("") + &lights.map(|keys| entity("light", &keys, "")).concat())).1;
    let [strobe, own] = &look.flickers[..] else { panic!() };
    assert_eq!((strobe.light, [0.05, 0.15, 1.25].map(|seconds| strobe.style.at(seconds))), (1, [1.0, 0.0, 1.0]));
    assert_eq!((own.light, own.style.at(0.1)), (3, 25.0 / 12.0));
}

#[test]
fn a_style_glides_between_near_letters() {
    assert_eq!(LightStyle::new("mo").unwrap().at(0.05), 13.0 / 12.0);
    assert!(["", "a1", "é"].iter().all(|letters| LightStyle::new(letters).is_none()));
}
