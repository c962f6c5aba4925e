//! The crosshair and notices.

use glam::{UVec2, Vec2};
use sconce_game_tests::{Layout, Match};
use sconce_scene::{Change, Frame, Id, OverlayMesh, Recorder, Stage};
use sconce_shared::{ClientGame, Screen};

/// Counts the changes that it is given.
#[derive(Default)]
struct Counter {
    stage: Recorder,
    changes: usize,
}

impl Stage for Counter {
    fn mint(&mut self) -> Id {
        self.stage.mint()
    }

    fn apply(&mut self, change: Change) {
        self.changes += 1;
        self.stage.apply(change);
    }

    fn draw(&mut self, frame: &Frame) {
        self.stage.draw(frame);
    }
}

fn overlay(game: &mut Match, counter: &mut Counter, screen: Screen) -> OverlayMesh {
    game.player(0).client.draw(counter, screen).unwrap();
    counter.stage.frame.take().unwrap().overlay.remove(0)
}

fn extent(points: impl Iterator<Item = Vec2>) -> [Vec2; 2] {
    points.fold([Vec2::MAX, Vec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

#[test]
fn the_crosshair_is_centred_and_notices_fit_above_it_at_any_size() {
    let (mut game, mut counter) = (Match::on(&Layout::field()), Counter::default());
    let notices = ["A software renderer is in use. ".repeat(9), "x".repeat(100_000), "\u{1b}[2J \u{6f22}".into()];
    for (width, height, density) in [(320, 200, 1.0), (400, 900, 2.0), (1280, 720, 1.5), (3840, 2160, 1.0)] {
        let screen = Screen::new(UVec2::new(width, height)).with_pixels_per_point(density);
        game.player(0).client.set_notices(&[]);
        let crosshair = overlay(&mut game, &mut counter, screen).vertices;
        let [min, max] = extent(crosshair.iter().map(|vertex| vertex.position));
        assert!(min.midpoint(max).abs_diff_eq(screen.size.as_vec2() / 2.0, 0.01));

        game.player(0).client.set_notices(&notices);
        let both = overlay(&mut game, &mut counter, screen);
        let text = &both.vertices[..both.vertices.len() - crosshair.len()];
        let [text_min, text_max] = extent(text.iter().map(|vertex| vertex.position));
        assert!(text.len() > 4 * 60 && counter.stage.textures.contains_key(&both.texture.unwrap()));
        assert!(text_min.min_element() > 0.0 && text_max.x < width as f32 && text_max.y < min.y, "{screen:?}");
    }
    for side in [0, 1, 40] {
        assert!(overlay(&mut game, &mut counter, Screen::new(UVec2::splat(side))).vertices.len() < 50);
    }
}

#[test]
fn the_stage_is_left_alone_until_a_new_letter_is_needed() {
    let (mut game, mut counter) = (Match::on(&Layout::field()), Counter::default());
    let screen = Screen::new(UVec2::new(1280, 720));
    game.player(0).client.set_notices(&["abc".into()]);
    game.player(0).run("+forward");
    let first = overlay(&mut game, &mut counter, screen);
    counter.changes = 0;
    for _ in 0..10 {
        game.run_ticks(1);
        game.player(0).client.set_notices(&["abc".into()]);
        assert_eq!(overlay(&mut game, &mut counter, screen), first);
    }
    overlay(&mut game, &mut counter, Screen::new(UVec2::new(1290, 730)));
    assert_eq!(counter.changes, 0);

    game.player(0).client.set_notices(&["xyz".into()]);
    assert_ne!(overlay(&mut game, &mut counter, screen), first);
    assert_eq!(counter.changes, 1);
}
