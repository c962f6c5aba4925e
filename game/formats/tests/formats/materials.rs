//! Quake II RTX's .mat files and its names for images.

use glam::{UVec2, Vec3, Vec4};
use sconce_formats::{Look, MemoryFiles};
use sconce_scene::{Alpha, Material};

use crate::fixtures::*;

fn flat(color: [u8; 4]) -> Vec<u8> {
    png(4, |_, _| color)
}

fn look(files: MemoryFiles, face: &str) -> Look {
    level_with(files, &world(&cube(face))).1
}

fn with_mat(mat: impl Into<Vec<u8>>) -> MemoryFiles {
    MemoryFiles::new().with("textures/wall.png", flat([128, 128, 128, 255])).with("materials/a.mat", mat)
}

fn with_keys(keys: &str, face: &str) -> Material<usize> {
    look(with_mat(format!("textures/wall:\n{keys}")), face).materials.pop().unwrap()
}

#[test]
fn images_named_as_a_texture_pack_names_them_need_no_block() {
    let files = wal_files(wal(&[1], [0; 3])).with("overrides/wall.tga", flat([255, 255, 255, 51]));
    let files = files.with("overrides/wall_n.png", flat([128, 51, 255, 102]));
    let look = look(files.with("textures/wall_light.png", flat([255, 0, 0, 255])), WALL);
    let material = only_material(&look);
    let texel = |texture: Option<usize>| (look.textures[texture.unwrap()].texel(UVec2::ZERO) * 255.0).round();
    assert_eq!(texel(material.normal_texture), Vec4::new(128.0, 204.0, 255.0, 255.0), "green is turned up the image");
    assert_eq!(texel(material.metallic_roughness_texture), Vec4::new(0.0, 51.0, 102.0, 255.0));
    assert_eq!((material.roughness, material.metallic, material.specular), (1.0, 1.0, 1.0));
    assert_eq!(
        (material.alpha, texel(material.emission_texture).y, material.emission),
        (Alpha::Opaque, 0.0, Vec3::ONE)
    );
}

#[test]
fn a_normal_map_with_no_alpha_makes_no_metal() {
    let files = with_mat("").with("textures/wall_n.png", flat([128, 128, 255, 255]));
    assert_eq!(only_material(&look(files, WALL)).metallic, 0.0);
}

#[test]
fn stars_in_a_path_stand_for_the_base_name_and_the_whole_name() {
    let mat = "textures/yard/a,\ntextures/yard/b*:\n texture_base art/*_color.tga\n texture_mask **_cut.png";
    let files = with_mat(mat).with("art/brick_color.png", flat([255; 4]));
    let files = files.with("textures/yard/brick_cut.png", png(2, |x, _| [255 * x as u8; 4]));
    let look = look(files, "yard/brick 0 0 0 1 1");
    let alphas = [0, 3].map(|x| look.textures[0].texel(UVec2::new(x, 0)).w);
    assert_eq!((only_material(&look).alpha, alphas), (Alpha::Mask(0.5), [0.0, 1.0]));
}

#[test]
fn a_later_file_wins_and_the_levels_own_wins_over_all() {
    let factor = |files| only_material(&look(files, WALL)).base_color.x;
    let block = |factor: f32| format!("textures/wall:\nbase_factor {factor}");
    let shared = with_mat(block(0.25)).with("materials/B.MAT", block(0.5));
    assert_eq!([factor(shared.clone()), factor(shared.with("maps/yard.mat", block(2.0)))], [0.5, 2.0]);
}

#[test]
fn a_lights_strength_follows_its_face_or_else_its_block() {
    let flagged = format!("{WALL} 0 1 1000");
    let plain = with_keys("", &flagged).emission;
    assert_near(with_keys("emissive_factor 0.5", &flagged).emission, plain / 2.0);
    assert_near(with_keys("is_light 1\ndefault_radiance 0.5", WALL).emission, Vec3::splat(5.0));
    assert_near(with_keys("is_light 1\nbsp_radiance 0", &flagged).emission, Vec3::splat(10.0));
    assert_eq!(with_keys("emissive_factor 3", WALL).emission, Vec3::ZERO);
}

#[test]
fn synthetic_emission_is_the_bright_part_of_the_base() {
    let files = with_mat("textures/wall:\nsynth_emissive 1\nemissive_threshold 200");
    let look = look(files.with("textures/wall.png", png(2, |x, _| [199 + 56 * x as u8, 0, 0, 255])), WALL);
    let glow = &look.textures[only_material(&look).emission_texture.unwrap()];
    assert_eq!([0, 1].map(|x| glow.texel(UVec2::new(x, 0)).x), [0.0, 1.0]);
}

#[test]
fn a_kind_makes_a_face_what_its_flags_do_not() {
    let kind = |name: &str| look(with_mat(format!("textures/wall:\nkind {name}")), WALL).materials;
    assert_eq!((kind("glass")[0].transmission, kind("CHROME")[0].metallic), (1.0, 1.0));
    assert!(kind("SKY")[0].sky_window && kind("INVISIBLE").is_empty() && kind("LAVA")[0].emission.x > 0.0);
    assert!(["WATER", "SLIME"].iter().all(|name| kind(name).iter().any(|it| it.volume.is_some_and(|it| it.liquid))));
}

#[test]
fn each_mistake_is_a_warning_with_its_line_and_the_rest_counts() {
    let mat =
        "stray 1\ntextures/wall:\n kind GLAS\n wobble 3\n bump_scale lots\n texture_base ../../x\n base_factor 0.5";
    let look = look(with_mat(mat), WALL);
    assert_eq!((look.warnings.len(), only_material(&look).base_color.x), (5, 0.5));
    for (warning, (line, word)) in look.warnings.iter().zip([(1, "colon"), (3, "GLAS"), (4, "wobble"), (5, "number")]) {
        assert_says(warning, &[&format!("materials/a.mat:{line}: "), word]);
    }
}

#[test]
fn a_mat_reads_the_same_however_it_was_saved() {
    let mat = "textures/#wet,\ntextures/wall:\n  texture_base textures/wall.png\n  kind CHROME\n  base_factor 0.5\n";
    let load = |bytes: Vec<u8>| Some(look(with_mat(bytes), WALL)).map(|look| (look.materials, look.warnings));
    let clean = load(mat.into());
    assert_eq!(clean.as_ref().unwrap().0[0].metallic, 1.0);
    for saved in [
        mat.replace('\n', "\r\n").into(),
        format!("\u{feff}{}", mat.trim_end()).into(),
        mat.replace(' ', "\t").into(),
        mat.replace('/', "\\").to_uppercase().into(),
        mat.replace(",\n", ", ").replace(':', ".tga :").into(),
        mat.replace('\n', " // a: note,\n\n# another:\n").into(),
        [b"# caf\xe9\n", mat.as_bytes()].concat(),
    ] {
        assert_eq!(load(saved), clean);
    }
}

#[test]
fn an_image_that_a_block_names_and_no_file_has_is_a_warning() {
    let look = look(with_mat("wall*:\ntexture_normals art/gone.png\nis_light true"), WALL);
    assert_one_warning(&look.warnings, &["art/gone.png", "missing", "textures/wall"]);
    assert!(only_material(&look).emission.x > 0.0);
}

#[test]
fn textures_that_share_their_images_share_the_memory() {
    let files = with_mat("textures/*:\ntexture_base a.png\ntexture_normals a.png\ntexture_mask a.png");
    let files = files.with("a.png", png(512, |_, _| [200; 4]));
    let map = world(&String::from_iter((0..100).map(|at| cube(&format!("{at} 0 0 0 1 1")))));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let allocated =
        pool.install(|| allocation_counter::measure(|| assert_eq!(level_with(files, &map).1.textures.len(), 3)));
    assert!(allocated.bytes_max < 16 << 20, "{}", allocated.bytes_max);
}

#[test]
fn materials_past_the_limit_are_left_out() {
    let files =
        (0..9).fold(with_mat(""), |files, at| files.with(&format!("materials/{at}.mat"), "a:\n".repeat(50_000)));
    assert_one_warning(&look(files, WALL).warnings, &[".mat", "32 MiB"]);
}
