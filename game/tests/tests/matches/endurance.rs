//! Ten minutes of random play, watched by a check that shares no code with the game's collision.

use glam::DVec3;
use sconce_client::Viewpoint;
use sconce_formats::{Brush, Contents, Files, Level, SearchPath};
use sconce_game_tests::Match;
use sconce_server::Server;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::Pawn;
use sconce_shared::{Angles, Button, ClientGame, Command, TICK, TICKS_PER_SECOND};

use crate::random_play;

/// The world's brush, if any, that a box reaches more than a hair into.
fn brush_around(level: &Level, hull: Aabb, origin: DVec3) -> Option<&Brush> {
    let (middle, half) = (origin + hull.min.midpoint(hull.max), (hull.max - hull.min) / 2.0 - 0.001);
    let (min, max) = ((middle - half).as_vec3(), (middle + half).as_vec3());
    level.models[0].brushes.iter().find(|brush| {
        (brush.bounds.min.cmple(max) & brush.bounds.max.cmpge(min)).all()
            && brush.contents.intersects(Contents::BLOCKS_PLAYERS)
            && brush.planes.iter().all(|plane| {
                let normal = plane.normal.as_dvec3();
                normal.dot(middle) - normal.abs().dot(half) < plane.distance.into()
            })
    })
}

/// Whether a second of running, jumping or crawling in some direction gets a pawn anywhere.
fn can_move(pawn: Pawn, solids: &Solids) -> bool {
    let ways = [Button::Forward, Button::Jump, Button::Crouch].into_iter().flat_map(|button| {
        let heading = |n| Angles::from_degrees(0.0, f64::from(n) * 22.5);
        (0..16).map(move |n| Command::looking(heading(n)).holding(Button::Forward).holding(button))
    });
    ways.into_iter().any(|command| {
        let mut moved = pawn;
        moved.advance(&Command::default(), solids);
        (0..TICKS_PER_SECOND).any(|_| {
            moved.advance(&command, solids);
            moved.origin().distance(pawn.origin()) > 16.0
        })
    })
}

/// Plays for ten minutes, starting afresh from the next of `places` every ten seconds.
fn endure(files: impl Files + 'static, name: &str, places: impl FnOnce(&Level) -> Vec<DVec3>) {
    let level = Level::load(&files, name).unwrap();
    let (mut places, lowest) = (places(&level).into_iter().cycle(), f64::from(level.models[0].bounds.min.z));
    let mut game = Match::new(Server::default(), files, name);
    let mut inputs = random_play::inputs(1, game.now());
    let (mut travelled, mut ticks_hanging, mut teleports) = (0.0, 0, 0);
    for tick in 0..600 * TICKS_PER_SECOND {
        if tick % (10 * TICKS_PER_SECOND) == 0 {
            let DVec3 { x, y, z } = places.next().unwrap();
            game.player(0).run(&format!("setpos {x} {y} {z}"));
        }
        while let Some((at, input)) = inputs.next_if(|(at, _)| *at < game.now() + TICK) {
            game.player(0).client.input(at, input);
        }
        let before = game.player(0).pawn();
        game.run_ticks(1);
        let pawn = game.player(0).pawn();
        // One who dies is put back at the start, which the client cannot foresee.
        teleports += pawn.teleported_since(&before) as u64;
        let from = if pawn.teleported_since(&before) { pawn } else { before }.origin();

        let (origin, distance) = (pawn.origin(), pawn.origin().distance(from));
        let place = format_args!("in {name} at tick {tick}, from {from} to {origin}");
        assert!(origin.z > lowest, "fell out {place}");
        assert_eq!(brush_around(&level, pawn.hull(), origin), None, "sank in {place}");
        for step in 1..(distance / 8.0) as u32 {
            let between = from.move_towards(origin, f64::from(step) * 8.0);
            assert_eq!(brush_around(&level, Aabb::cube(1.0), between), None, "passed through {place}");
        }
        ticks_hanging = if pawn.on_ground() || distance > 0.1 { 0 } else { ticks_hanging + 1 };
        assert!(ticks_hanging < 10, "hung in the air {place}");
        // A mover lets go in its own time, which does not pass in `can_move`.
        let is_pinched = || pawn.clone().advance(&Command::default(), game.world().solids()).pinch.is_some();
        assert!(tick % 20 != 0 || is_pinched() || can_move(pawn, game.world().solids()), "stuck {place}");
        travelled += distance;
    }
    assert!(travelled > 60_000.0, "in {name}, went only {travelled}");
    assert_eq!(game.player(0).client.corrections(), teleports, "in {name}");
}

#[test]
fn random_play_never_sticks_or_falls_through_a_nasty_room() {
    let grid = (0..64).map(|n| DVec3::new(f64::from(n % 8) * 128.0 - 448.0, f64::from(n / 8) * 128.0 - 448.0, 400.0));
    endure(random_play::nasty_room().files(), "test", |_| grid.collect());
}

#[test]
fn random_play_never_sticks_or_falls_through_real_levels() {
    let Some(shared) = std::env::var_os("SCONCE_SHARED") else { return };
    let mut files = SearchPath::default();
    files.add_folder(std::path::Path::new(&shared).join("corpus/action")).unwrap();
    let origin = |view: &Viewpoint| view.eye.as_dvec3() - DVec3::Z * 22.0;
    for name in ["bwcity2", "city", "storm", "wizs"] {
        endure(files.clone(), name, |level| Viewpoint::at_spawns(level).iter().map(origin).collect());
    }
}

#[test]
fn random_play_never_sticks_or_falls_through_the_start_level() {
    let views = |level: &Level| Viewpoint::at_start(level).into_iter().chain(Viewpoint::at_spawns(level));
    let places = |level: &Level| views(level).map(|view| view.eye.as_dvec3()).collect();
    endure(SearchPath::new(sconce_data::FILES), "orrery", places);
}
