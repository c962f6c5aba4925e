//! The HUD, menus, notices and the drop-down console.

use glam::{UVec2, Vec2};
use sconce_game_tests::{Layout, Match};
use sconce_scene::{Change, Frame, Id, OverlayMesh, Recorder, Stage};
use sconce_shared::{ClientGame, ConsoleEvent, MenuControl, MenuPage, MenuRow, Screen, ServerGame, Tone};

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
        let hud = overlay(&mut game, &mut counter, screen).vertices;
        let [min, max] = extent(hud.iter().map(|it| it.position).filter(|it| it.y < 0.7 * height as f32));
        assert!(min.midpoint(max).abs_diff_eq(screen.size.as_vec2() / 2.0, 0.01));

        game.player(0).client.set_notices(&notices);
        let both = overlay(&mut game, &mut counter, screen);
        let text = &both.vertices[..both.vertices.len() - hud.len()];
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

#[test]
fn the_corner_follows_the_players_health() {
    let (mut game, mut counter) = (Match::on(&Layout::field()), Counter::default());
    let mut corner_at = |health| {
        game.server.command("lua", &[&format!("Players()[1]:SetHealth({health})")]).unwrap();
        game.run_seconds(0.5);
        let mut vertices = overlay(&mut game, &mut counter, Screen::new(UVec2::new(1280, 720))).vertices;
        vertices.retain(|vertex| vertex.position.x < 200.0 && vertex.position.y > 600.0);
        vertices
    };
    let [first, other, again, low] = [88, 77, 88, 9].map(&mut corner_at);
    assert!(first != other && first == again);
    let is_red = |[red, green, ..]: [u8; 4]| red / 2 > green;
    assert_eq!([first, low].map(|corner| corner.iter().any(|vertex| is_red(vertex.color))), [false, true]);
}

#[test]
fn the_hud_takes_the_same_share_of_a_screen_of_any_height() {
    let (mut game, mut counter) = (Match::on(&Layout::field()), Counter::default());
    let [small, large] = [1, 4].map(|scale| {
        let vertices = overlay(&mut game, &mut counter, Screen::new(UVec2::new(960, 540) * scale)).vertices;
        let opaque = vertices.iter().filter(|vertex| vertex.color[3] == 255);
        extent(opaque.map(|vertex| vertex.position / scale as f32).filter(|position| position.x < 300.0))
    });
    assert!(small[0].abs_diff_eq(large[0], 1.0) && small[1].abs_diff_eq(large[1], 1.0), "{small:?} {large:?}");
}

#[test]
fn the_ending_dims_the_whole_screen_and_has_the_last_words() {
    let ending = Layout::field().point("target_ending", [0.0; 3], &[("targetname", "end"), ("message", "Dawn.")]);
    let (mut game, mut counter) = (Match::on(&ending), Counter::default());
    let mut is_dimmed = |game: &mut Match| {
        let vertices = overlay(game, &mut counter, Screen::new(UVec2::new(960, 540))).vertices;
        vertices.iter().any(|vertex| vertex.position.max_element() < 1.0 && vertex.color[3] > 100)
    };
    assert!(!is_dimmed(&mut game) && !game.player(0).client.has_ended());
    game.fire("end", 3.0);
    assert!(is_dimmed(&mut game) && game.player(0).client.has_ended());
    assert_eq!(game.player(0).state()["outcome"], "Dawn.");
}

#[test]
fn a_long_menu_scrolls_to_its_chosen_row_and_draws_a_screenful_at_most() {
    let (mut game, mut counter, mut page) = (Match::on(&Layout::field()), Counter::default(), MenuPage::default());
    let long = "\u{6f22}w".repeat(2000);
    let controls = [MenuControl::Typing(long.clone(), long.clone()), MenuControl::Slider(long.clone(), f32::MAX)];
    page.rows = controls.iter().cycle().take(500).map(|control| MenuRow::new(&long, control.clone())).collect();
    (page.heading, page.note, page.chosen) = (Some(long.clone()), long, 400);
    game.player(0).client.show_menu(Some(page));
    for (width, height) in [(0, 0), (40, 900), (900, 40), (960, 540)] {
        let vertices = overlay(&mut game, &mut counter, Screen::new(UVec2::new(width, height))).vertices;
        assert!(vertices.len() < 60_000 && vertices.iter().all(|vertex| vertex.position.is_finite()));
    }
    let client = &game.player(0).client;
    let row_at = |y: u16| client.menu_spot(Vec2::new(100.0, y.into()), Screen::new(UVec2::new(960, 540))).row;
    let rows = Vec::from_iter((0..540).filter_map(row_at));
    assert!(rows.contains(&400) && rows[rows.len() - 1] - rows[0] == 11, "{rows:?}");
}

#[test]
fn the_console_scrolls_keeps_a_readers_place_and_goes_away() {
    let (mut game, mut counter) = (Match::on(&Layout::field()), Counter::default());
    let mut after = |events: &[ConsoleEvent]| {
        events.iter().for_each(|event| game.player(0).client.show_in_console(event.clone()));
        game.run_seconds(0.5);
        let vertices = overlay(&mut game, &mut counter, Screen::new(UVec2::new(800, 600))).vertices;
        // The scroll bar is left out.
        vertices.iter().map(|vertex| vertex.position).filter(|position| position.x < 780.0).collect::<Vec<_>>()
    };
    let print = |lines: u64| ConsoleEvent::Print(Tone::Result, (0..lines).map(|n| format!("{}\n", n * n)).collect());
    let closed = after(&[]);
    assert_eq!(after(&[print(200)]), closed);
    let newest = after(&[ConsoleEvent::Prompt("sav".into(), String::new())]);
    let older = after(&[ConsoleEvent::ScrollPages(3)]);
    assert!(newest != closed && older != newest);
    assert_eq!(after(&[print(200)]), older);
    assert_eq!(after(&[ConsoleEvent::ScrollRows(i32::MIN)]), newest);
    assert_eq!(after(&[ConsoleEvent::Close]), closed);
}

#[test]
fn the_console_draws_a_screenful_at_most_whatever_it_is_given() {
    let (mut game, mut counter) = (Match::on(&Layout::field()), Counter::default());
    for text in ["x".repeat(1 << 20), "a  b ".repeat(9000), "\n".repeat(1 << 16), "\u{1b}[2J\t\u{6f22}\r".repeat(999)] {
        game.player(0).client.show_in_console(ConsoleEvent::Print(Tone::Error, text.clone()));
        game.player(0).client.show_in_console(ConsoleEvent::Prompt(text.clone(), text));
        game.run_seconds(0.5);
        for (width, height) in [(0, 0), (1, 1), (40, 900), (900, 40), (1280, 720)] {
            game.player(0).client.show_in_console(ConsoleEvent::ScrollPages(if width < 50 { i32::MAX } else { -1 }));
            let vertices = overlay(&mut game, &mut counter, Screen::new(UVec2::new(width, height))).vertices;
            assert!(vertices.len() < 20_000 && vertices.iter().all(|vertex| vertex.position.is_finite()));
        }
    }
}
