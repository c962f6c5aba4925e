//! Dynamic resolution on a real device, with targets that no device could miss or meet.

use glam::UVec2;
use sconce_renderer::Settings;

use crate::studio::Studio;

#[test]
fn the_scale_follows_the_target_and_the_picture_keeps_its_size() {
    let (mut studio, size) = (Studio::new(), UVec2::splat(400));
    studio.renderer.resize(size);
    assert_eq!(studio.renderer.scale(), None);
    let mut scale_for = |target_fps| {
        studio.renderer.set_settings(Settings::default().with_scale(0.95).with_target_fps(target_fps));
        assert_eq!(studio.play(8, |_, _| {}).size, size);
        let drawn = studio.renderer.take_timings().into_iter().filter_map(|frame| frame.scale).next_back();
        assert_eq!(drawn, studio.renderer.scale());
        drawn.unwrap()
    };
    assert_eq!(scale_for(1e-3), 0.95);
    assert!(scale_for(1e9) <= 0.9);
}
