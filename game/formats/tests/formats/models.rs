//! MD2, IQM and SP2.

use glam::{Affine3A, UVec2, Vec2, Vec3};
use sconce_formats::{MemoryFiles, ModelFile, space};
use sconce_scene::{Frame, InstanceId, Playback, Recorder};

use crate::fixtures::*;
use crate::model_writer::*;

fn white() -> Vec<u8> {
    png(4, |_, _| [255; 4])
}

fn load(files: MemoryFiles, name: &str, bytes: Vec<u8>) -> ModelFile {
    ModelFile::load(&files.with(name, bytes), name, None).unwrap()
}

fn clip_names(file: &ModelFile) -> Vec<&str> {
    file.model.clips.iter().map(|clip| clip.name()).collect()
}

fn facing(file: &ModelFile) -> Vec3 {
    let points = posed(file, Playback::REST);
    let [a, b, c] = file.model.meshes[0].parts[0].triangles[0].map(|vertex| points[vertex as usize]);
    (b - a).cross(c - a).normalize()
}

#[test]
fn an_md2_shares_its_vertices_except_along_seams() {
    let file = load(MemoryFiles::new(), "a.md2", md2(&[], &["only"]));
    let mesh = &file.model.meshes[0];
    assert_eq!((mesh.positions.len(), mesh.triangle_count(), mesh.deforms()), (5, 2, false));
    assert_eq!((facing(&file), mesh.normals[0]), (Vec3::Z, Vec3::Y));
    assert_eq!((posed(&file, Playback::REST)[1], mesh.uvs[1]), (Vec3::X * 16.0, Vec2::new(3.5, 0.5) / 4.0));
}

#[test]
fn an_md2s_frames_are_blended_ten_to_the_second_and_lead_back_to_the_first() {
    let file = load(MemoryFiles::new(), "a.md2", md2(&[], &["stand1", "run1", "run2", "run3"]));
    for (seconds, height) in [(0.0, 8.0), (0.025, 10.0), (0.2, 24.0), (0.25, 16.0), (0.4, 16.0)] {
        assert_near(posed(&file, Playback::looped(1, seconds))[0], Vec3::Z * height);
    }
}

#[test]
fn an_md2s_animations_are_named_by_its_frames() {
    let frames = "Stand01 stand02 oops stand04 pain101 pain102 pain201 walk09 walk010 walk01 death1 death2";
    let file = load(MemoryFiles::new(), "a.md2", md2(&[], &Vec::from_iter(frames.split(' '))));
    assert_eq!(clip_names(&file), ["stand", "pain1", "pain2", "walk", "walk_2", "death"]);
    let tenths = file.model.clips.iter().map(|clip| (clip.duration_seconds() * 10.0).round() as u32);
    assert_eq!(Vec::from_iter(tenths), [4, 2, 1, 2, 1, 1]);
}

#[test]
fn an_md2_that_names_no_skin_wears_the_images_beside_it() {
    let images = ["blue.png", "blue_i.png", "Guard.TGA", "red.png", "red_n.png"];
    let files = images.iter().fold(MemoryFiles::new(), |files, it| files.with(&format!("players/guard/{it}"), white()));
    let files = files.with("players/guard/tris.md2", md2(&[], &["a"]));
    let wearing = |skin| ModelFile::load(&files, "players/guard/tris.md2", skin).unwrap();
    assert_eq!(wearing(None).skins, ["players/guard/guard", "players/guard/blue", "players/guard/red"]);
    assert_eq!(wearing(None).model.textures[0].name(), "players/guard/guard.tga");
    for red in ["RED", "red.png", "players\\guard\\red.pcx"].map(|name| wearing(Some(name))) {
        assert_eq!((red.skin, red.model.materials[0].normal_texture.is_some()), (Some(2), true));
    }
    assert_one_warning(&wearing(Some("pink")).model.warnings, &["tris.md2", "`pink`", "guard, blue, red"]);
}

#[test]
fn a_named_skin_is_found_on_the_search_path_or_beside_the_model_and_never_guessed() {
    let files = MemoryFiles::new().with("skins/far.png", white()).with("models/a/near.png", white());
    let worn = |name| load(files.clone(), "models/a/tris.md2", md2(&[name], &["a"])).model;
    assert_eq!(worn("Skins\\Far.pcx").textures[0].name(), "skins/far.png");
    for near in ["C:\\work\\near.pcx", ".near", "../../../near.pcx"] {
        assert_eq!(worn(near).textures[0].name(), "models/a/near.png");
    }
    assert!(worn("gone.pcx").textures.is_empty());
    assert_one_warning(&worn("gone.pcx").warnings, &["models/a/tris.md2", "gone.pcx"]);
}

#[test]
fn an_iqm_bends_by_an_animation_in_its_own_file_or_beside_it() {
    let beside = MemoryFiles::new().with("m/bend.iqm", iqm(None, Some("bend"))).with("m/b.iqm", iqm(Some(""), None));
    let own = load(MemoryFiles::new(), "m/a.iqm", iqm(Some(""), Some("bend")));
    let animation = ModelFile::load(&beside, "m/bend.iqm", None).unwrap();
    for file in [own, animation, load(beside, "m/a.iqm", iqm(Some(""), None))] {
        assert_eq!(clip_names(&file), ["bend"]);
        assert_near(facing(&file), Vec3::Z);
        assert_eq!(file.model.meshes[0].uvs, [Vec2::ZERO, Vec2::X, Vec2::Y / 2.0]);
        assert_near(posed(&file, Playback::REST)[1], Vec3::X * 32.0);
        assert_near(posed(&file, Playback::held(0, 1.0))[1], Vec3::new(16.0, 16.0, 0.0));
        assert_near(posed(&file, Playback::held(0, 1.0))[2], Vec3::Y * 8.0);
    }
}

#[test]
fn an_iqms_material_may_be_a_block_of_a_mat_file() {
    let mat = "models/arm:\n texture_base art/brass.png\n roughness_override 0.3\n metalness_factor 1";
    let files = MemoryFiles::new().with("materials/a.mat", mat).with("art/brass.png", white());
    let model = load(files, "m/a.iqm", iqm(Some("models/arm.tga"), None)).model;
    assert_eq!((model.textures[0].name(), model.warnings.len()), ("art/brass.png", 0));
    assert_eq!((model.materials[0].roughness, model.materials[0].metallic), (0.3, 1.0));
}

#[test]
fn a_sprite_shows_one_frame_at_a_time_around_its_origin() {
    let files = MemoryFiles::new().with("sprites/a.png", white()).with("sprites/b.png", white());
    let file = load(files, "sprites/s.sp2", sp2(&["sprites/a.pcx", "sprites/b.pcx"]));
    let shown = [0.05, 0.15, 0.25].map(|seconds| frame(&file, Playback::looped(0, seconds)).effects);
    assert!(shown.iter().all(|effects| effects.len() == 1 && effects[0].radius == 0.5));
    assert!(shown[0] != shown[1] && shown[0] == shown[2]);
    let square = &file.model.textures[0];
    assert_eq!([3, 4].map(|y| square.texel(UVec2::new(0, y) * square.size() / 8).w), [1.0, 0.0]);
}

#[test]
fn a_model_whose_counts_multiply_past_its_size_is_refused() {
    // A thousand animations of the same thousand frames.
    let mut bytes = iqm(None, Some("a"));
    let word = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[16 + 4 * at..][..4].try_into().unwrap());
    let mut animation = bytes[word(&bytes, 18) as usize..][..20].to_vec();
    animation[8..12].copy_from_slice(&1000u32.to_le_bytes());
    let end = bytes.len() as u32;
    for (at, value) in [(17, 1000), (18, end), (19, 1000), (21, end)] {
        bytes[16 + 4 * at..][..4].copy_from_slice(&u32::to_le_bytes(value));
    }
    bytes.extend(animation.repeat(1000));
    let refusal = ModelFile::load(&MemoryFiles::new().with("a.iqm", bytes), "a.iqm", None).unwrap_err();
    assert_says(&refusal.to_string(), &["a.iqm", "64 times its size"]);
}

#[test]
fn a_pcx_with_quake_iis_palette_has_holes_and_needs_no_mark_before_it() {
    let mut bytes = pcx(255);
    let palette = bytes.len() - 768;
    bytes.splice(palette + 765.., [159, 91, 83]);
    bytes.remove(palette - 1);
    let model = load(MemoryFiles::new().with("skin.pcx", bytes), "a.md2", md2(&[], &["a"])).model;
    assert_eq!(model.textures[0].texel(UVec2::ZERO).w, 0.0);
}

#[test]
fn two_clips_blend_by_their_frames_or_by_their_joints() {
    let halfway = |file: &ModelFile, from, to| {
        let (staged, mut frame) = (file.model.clone().add_to(&mut Recorder::default()), Frame::default());
        let posed = staged.blend(from, to, 0.5);
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        let tip = frame.instances[0].vertices(&file.model.meshes[0]).nth(1).unwrap();
        (space::point_to_game(tip), posed.bones())
    };
    let square = load(MemoryFiles::new(), "a.md2", md2(&[], &["a", "b", "c", "d"]));
    assert_near(halfway(&square, Playback::held(1, 0.0), Playback::held(3, 0.0)).0, Vec3::new(16.0, 0.0, 16.0));
    assert_eq!(square.model.bounds(Playback::held(3, 0.0)).unwrap().size(), Vec3::new(0.5, 0.0, 0.5));

    let arm = load(MemoryFiles::new(), "a.iqm", iqm(Some(""), Some("bend")));
    let (tip, bones) = halfway(&arm, Playback::REST, Playback::held(0, 1.0));
    assert_near(tip, Vec3::X * 16.0 + Vec3::new(1.0, 1.0, 0.0).normalize() * 16.0);
    assert_eq!(bones, [[Vec3::ZERO; 2], [Vec3::ZERO, Vec3::X / 2.0]]);
}
