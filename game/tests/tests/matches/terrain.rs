//! Water, ladders, currents, ice and long drops.

use sconce_formats::{Contents, SurfaceFlags};
use sconce_game_tests::{Layout, Match, assert_near};

fn filled(min: [f64; 3], max: [f64; 3], contents: Contents) -> Layout {
    Layout::default().block(min, max).filled(contents.bits(), 0).floor()
}

fn play(level: &Layout, steps: &[(&str, f64)]) -> Match {
    let mut game = Match::on(level);
    for &(script, seconds) in steps {
        game.player(0).run(script);
        game.run_seconds(seconds);
    }
    assert_eq!(game.player(0).client.corrections(), 0);
    game
}

#[test]
fn a_swimmer_rises_to_the_surface_and_jumps_onto_the_bank() {
    let pool = filled([-200.0, -200.0, 0.0], [200.0, 200.0, 200.0], Contents::WATER).start([0.0, 0.0, 24.0]);
    let pool = pool.block([200.0, -200.0, 0.0], [2000.0, 200.0, 208.0]);
    assert!((160.0..200.0).contains(&play(&pool, &[("+jump", 4.0)]).player(0).feet().z));
    let feet = play(&pool, &[("+jump", 3.0), ("+forward", 3.0), ("-jump", 1.0)]).player(0).feet();
    assert!(feet.x > 250.0, "{feet}");
    assert_near!(feet.z, 208);
}

#[test]
fn a_ladder_is_climbed_to_its_top_and_a_wall_is_not() {
    for (contents, height) in [(Contents::SOLID | Contents::LADDER, 300), (Contents::SOLID, 0)] {
        let level = filled([50.0, -64.0, 0.0], [2000.0, 64.0, 300.0], contents).start([0.0, 0.0, 24.0]);
        assert_near!(play(&level, &[("+forward", 3.0)]).player(0).feet().z, height);
    }
}

#[test]
fn currents_carry_a_player_in_water_and_on_a_floor() {
    let east = Contents::from_bits_retain(0x4_0000);
    for (top, contents) in [(200.0, Contents::WATER), (4.0, Contents::SOLID)] {
        let level = filled([-900.0, -900.0, 0.0], [900.0, 900.0, top], contents | east).start([0.0, 0.0, 30.0]);
        let feet = play(&level, &[("-jump", 2.0)]).player(0).feet();
        assert!(feet.x > 100.0 && feet.y == 0.0, "{feet}");
    }
}

#[test]
fn a_player_slides_on_over_slick_ground() {
    let ice =
        Layout::default().floor().filled(Contents::SOLID.bits(), SurfaceFlags::SLICK.bits()).start([0.0, 0.0, 24.0]);
    let speed = |level| play(level, &[("+forward", 1.0), ("-forward", 1.0)]).player(0).pawn().velocity().x;
    assert!(speed(&ice) > 250.0 && speed(&Layout::field()) == 0.0);
}

#[test]
fn long_drops_and_lava_hurt() {
    let dropped =
        |height: f64| play(&Layout::default().floor().start([0.0, 0.0, 24.0 + height]), &[("-jump", 2.0)]).health();
    assert_eq!(dropped(150.0), 100);
    assert_near!(dropped(600.0), 67, 2.0);
    let lava = filled([-99.0, -99.0, 0.0], [99.0, 99.0, 8.0], Contents::LAVA).start([0.0, 0.0, 24.0]);
    assert_near!(play(&lava, &[("-jump", 1.0)]).health(), 70, 3.0);
}
