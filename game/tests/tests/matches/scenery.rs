//! What is put on the stage, and taken off it.

use glam::Vec3;
use sconce_client::{LevelContent, LevelView, Viewpoint};
use sconce_formats::{Level, MemoryFiles, space};
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_scene::{Camera, Frame, Recorder, Stage};
use sconce_server::Server;

/// One triangle that slides a metre ahead, along +X, in each second.
const SLIDER: &str = r#"{
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [{
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        "samplers": [{"input": 1, "output": 2}]
    }],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR",
            "min": [0], "max": [1]},
        {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}
    ],
    "bufferViews": [{"buffer": 0, "byteLength": 68}], "buffers": [{"uri": "slider.bin", "byteLength": 68}]
}"#;
const SLIDER_NUMBERS: [f32; 17] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 1., 0., 0., 0., 1., 0., 0.];

/// The level `test`, with a door, a light, two sliders and two models that cannot be loaded; and a bare one, `empty`.
pub fn files() -> MemoryFiles {
    let door = Layout::default().block([64.0, -64.0, 0.0], [72.0, 64.0, 128.0]);
    Layout::field()
        .brush_entity("func_door", &[], door)
        .entity("light", &[("origin", "0 0 100")])
        .entity("info_player_deathmatch", &[("origin", "1 2 30"), ("angle", "45")])
        .entity("misc_model", &[("model", "models/slider.gltf")])
        .entity("misc_model", &[("model", "models/missing.glb")])
        .entity("misc_model", &[("model", "models/slider.bin")])
        .entity(
            "misc_model",
            &[("model", "Models\\Slider.gltf"), ("origin", "100 0 8"), ("angle", "90"), ("scale", "2")],
        )
        .files()
        .with("maps/empty.map", Layout::field().text())
        .with("models/slider.gltf", SLIDER)
        .with("models/slider.bin", SLIDER_NUMBERS.map(f32::to_le_bytes).concat())
}

fn view_of(files: &MemoryFiles, level: &str, stage: &mut Recorder) -> LevelView {
    LevelView::new(LevelContent::load(&Level::load(files, level).unwrap(), files, &|_| {}), stage)
}

fn counts(stage: &Recorder) -> [usize; 3] {
    [stage.meshes.len(), stage.materials.len(), stage.textures.len()]
}

#[test]
fn a_level_view_shows_what_the_game_shows() {
    let mut game = Match::new(Server::default(), files(), "test");
    game.run_ticks(13);
    let mut played = game.player(0).frame();
    assert_eq!((played.instances.len(), played.lights.len()), (4, 1));

    let (level, mut stage) = (Level::load(&files(), "test").unwrap(), Recorder::default());
    // The game has given its first id to the glyphs of its loading screen.
    stage.mint();
    let view = view_of(&files(), "test", &mut stage);
    (played.overlay, played.camera.cut) = (Vec::new(), false);
    let camera = Viewpoint::at_start(&level).unwrap().camera();
    assert!(camera.fov.half_extent(16.0 / 9.0).abs_diff_eq(played.camera.fov.half_extent(16.0 / 9.0), 1e-5));
    assert_eq!(view.frame(camera.with_fov(played.camera.fov), played.time_seconds), played);
    assert_eq!(stage.meshes, game.player(0).stage.meshes);
    assert_eq!(Viewpoint::at_spawns(&level), [Viewpoint::new(Vec3::new(1.0, 2.0, 52.0), 0.0, 45.0)]);

    view.remove_from(&mut stage);
    assert_eq!(counts(&stage), [0; 3]);
}

#[test]
fn a_model_is_staged_once_however_it_is_spelt_and_each_copy_is_placed_turned_scaled_and_looped() {
    let mut stage = Recorder::default();
    let view = view_of(&files(), "test", &mut stage);
    assert_eq!(stage.meshes.len(), 3);

    let Frame { instances, .. } = view.frame(Camera::default(), 3.25);
    let place = |index: usize| space::point_to_game(instances[index].world_from_object.translation.into());
    assert_near!(place(2).distance(Vec3::new(8.0, 0.0, 0.0)), 0);
    assert_near!(place(3).distance(Vec3::new(100.0, 16.0, 8.0)), 0);
    assert!(instances.is_sorted_by(|a, b| a.id < b.id));
}

#[test]
fn copies_of_a_model_past_a_million_nodes_are_left_out() {
    // With its one channel, each copy has 4,096 pieces.
    let crowd = SLIDER.replace(r#"[{"mesh": 0}]"#, &format!(r#"[{{"mesh": 0}}{}]"#, ", {}".repeat(4094)));
    let layout = (0..300).fold(Layout::field(), |level, _| level.entity("misc_model", &[("model", "models/a.gltf")]));
    let files = files().with("maps/crowd.map", layout.text()).with("models/a.gltf", crowd);
    let view = view_of(&files, "crowd", &mut Recorder::default());
    assert_eq!(view.frame(Camera::default(), 0.0).instances.len(), 1 + 256);
}

#[test]
fn a_change_of_level_leaves_nothing_of_the_last_on_the_stage() {
    let mut game = Match::new(Server::default(), files(), "empty");
    game.player(0).frame();
    let before = counts(&game.player(0).stage);
    for (level, instances) in [("test", 4), ("test", 4), ("empty", 1)] {
        game.change_level(level);
        let frame = game.player(0).frame();
        assert_eq!(frame.instances.len(), instances);
        assert!(frame.instances.iter().all(|instance| game.player(0).stage.meshes.contains_key(&instance.mesh)));
    }
    assert_eq!(counts(&game.player(0).stage), before);
}

#[test]
fn lights_flicker_and_animated_textures_take_turns_as_time_passes() {
    let text = Layout::field().entity("light", &[("pattern", "ma")]).text().replace("stone", "+0stone");
    let files =
        files().with("maps/a.map", text).with("textures/+0stone.tga", tga(1)).with("textures/+1stone.tga", tga(2));
    let view = view_of(&files, "a", &mut Recorder::default());
    let [first, second, third] = [0.05, 0.35, 0.45].map(|seconds| view.frame(Camera::default(), seconds));
    assert_eq!([&first, &second, &third].map(|frame| frame.lights[0].intensity.x > 0.0), [true, false, true]);
    assert!(first.instances != second.instances && first.instances == third.instances);
}

#[test]
fn a_level_with_no_light_is_lit_from_the_eye_and_says_so() {
    let content = |name| LevelContent::load(&Level::load(&files(), name).unwrap(), &files(), &|_| {});
    let is_dark = |name| content(name).warnings.iter().any(|warning| warning.contains("no light"));
    assert!(is_dark("empty") && !is_dark("test"));
    let camera = Camera::looking_at(Vec3::splat(9.0), Vec3::ZERO);
    let [light] = LevelView::new(content("empty"), &mut Recorder::default()).frame(camera, 0.0).lights[..] else {
        panic!()
    };
    assert!(light.position.distance(camera.position) < 0.5);
}

/// One grey texel.
pub fn tga(level: u8) -> Vec<u8> {
    vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, level, level, level]
}

#[test]
fn skins_do_not_multiply_a_model_that_has_none_and_warnings_of_models_are_capped() {
    let layout = (0..150).fold(Layout::field(), |level, at| {
        let level = level.entity("misc_model", &[("model", "models/slider.gltf"), ("skin", &at.to_string())]);
        level.entity("misc_model", &[("model", &format!("models/{at}.md2"))])
    });
    let (files, mut stage) = (files().with("maps/a.map", layout.text()), Recorder::default());
    let content = LevelContent::load(&Level::load(&files, "a").unwrap(), &files, &|_| {});
    assert!(content.warnings[100].contains("50 more"), "{:?}", &content.warnings[100..]);
    LevelView::new(content, &mut stage);
    assert_eq!(stage.meshes.len(), 2);
}

#[test]
fn a_buried_start_or_light_is_a_problem() {
    let layout = Layout::field().entity("light", &[("origin", "0 0 100")]);
    let problems = |layout: &Layout| Match::on(layout).problems();
    assert_eq!(problems(&layout), [""; 0]);
    let buried = problems(&layout.block([-200.0; 3], [200.0; 3]));
    assert!(buried[0].contains("a light is inside") && buried[1].contains("a start is inside"), "{buried:?}");
}
