//! Recording what a player saw, and seeing it again.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use proptest::prelude::*;
use sconce_client::{Bot, Client};
use sconce_formats::MemoryFiles;
use sconce_game_tests::{Layout, Player, assert_near};
use sconce_net::Line;
use sconce_shared::{ClientGame, TICK};

use crate::combat::duel;
use crate::hostile::{damage, damaged};
use crate::remote::{gathering, rules};

fn level() -> Layout {
    let door = [("targetname", "gate"), ("angle", "-1"), ("wait", "1")];
    Layout::field()
        .entity("func_timer", &[("spawnflags", "1"), ("target", "gate"), ("wait", "4")])
        .box_entity("func_door", &door, [900.0, -64.0, 0.0], [908.0, 64.0, 128.0])
        .file("maps/second.map", &Layout::field().text())
}

/// The map, the health, and the places of the player, the others and the door.
type Sight = (String, i64, Vec<Vec3>);

fn sight(player: &mut Player) -> Sight {
    let (state, door) = (player.state(), player.try_line("entities gate").unwrap());
    let door: Vec<serde_json::Value> = serde_json::from_str(&door).unwrap();
    let door = door.into_iter().map(|it| serde_json::from_value(it["origin"].clone()).unwrap());
    let others = player.client.others().map(|(_, figure)| figure.origin.as_vec3());
    let places = [player.pawn().origin().as_vec3()].into_iter().chain(others).chain(door).collect();
    (state["map"].as_str().unwrap().into(), state["health"].as_i64().unwrap(), places)
}

/// Twelve seconds of a fight, and three on another level. Also gives what was seen after each tick of the first.
fn recording() -> (Vec<Vec<u8>>, Vec<Sight>) {
    let mut game = gathering(&level(), rules("deathmatch"), Line::lag_ms(100), 2);
    (0..2).for_each(|number| game.player(number).bot = Some(Bot::new(number as u64)));
    game.run_seconds(8.0);
    game.player(0).client.set_recording(true);
    let mut sights = vec![sight(game.player(0))];
    for _ in 0..480 {
        game.run_ticks(1);
        sights.push(sight(game.player(0)));
    }
    game.change_level("second");
    game.run_seconds(3.0);
    game.player(0).client.set_recording(false);
    (game.player(0).client.take_recording(), sights)
}

fn viewer(parts: Vec<Vec<u8>>) -> (Player, Duration) {
    let mut player = Player::new(Client::unconnected(Arc::new(MemoryFiles::new())));
    let length = player.client.play_demo(parts).unwrap();
    settle(&mut player, Duration::ZERO);
    (player, length)
}

fn settle(player: &mut Player, now: Duration) {
    (0..3).for_each(|_| player.update(now, Arc::new(level().files())));
}

fn assert_alike(found: &Sight, seen: &Sight) {
    assert_eq!((&found.0, found.2.len()), (&seen.0, seen.2.len()));
    found.2.iter().zip(&seen.2).for_each(|(found, seen)| assert_near!(found.distance(*seen), 0, 12.0));
}

#[test]
fn a_demo_shows_what_its_player_saw_whether_it_is_played_through_or_sought() {
    let (parts, sights) = recording();
    let (mut player, length) = viewer(parts);
    assert_near!(length.as_secs_f64(), 15, 0.2);
    assert!(sights.iter().any(|sight| sight.1 <= 0), "nobody died");
    let (mut alike, mut played) = (0, Vec::new());
    for (tick, seen) in (0..).zip(&sights) {
        settle(&mut player, TICK * tick);
        played.push(sight(&mut player));
        // News that came between two ticks is shown as of the first.
        alike += usize::from(played[tick as usize].2.iter().zip(&seen.2).all(|(a, b)| a.distance(*b) < 8.0));
    }
    assert!(alike > 450, "{alike}");

    let now = TICK * 480;
    for tick in [400, 30, 205, 479, 0] {
        player.run(&format!("demo_seek 14; demo_seek {}", (f64::from(tick) + 0.001) / 40.0));
        settle(&mut player, now);
        let found = sight(&mut player);
        assert_alike(&found, &played[tick as usize]);
        assert_eq!(found.1, played[tick as usize].1);
    }
    player.run("demo_speed 4");
    settle(&mut player, now + TICK * 50);
    player.run("demo_pause; demo_seek -1");
    settle(&mut player, now + TICK * 900);
    assert_alike(&sight(&mut player), &played[160]);
    player.run("demo_pause");
    settle(&mut player, now + TICK * 2000);
    assert_eq!(sight(&mut player).0, "second");
    assert!(player.frame().camera.position.is_finite());
}

/// The file is never made anew: it stands for what players have kept. A new format adds one.
#[test]
fn a_demo_of_each_format_still_plays() {
    let (mut player, length) = viewer(vec![include_bytes!("format-1.demo-part").to_vec()]);
    let start = sight(&mut player);
    settle(&mut player, length);
    let end = sight(&mut player);
    assert_eq!((length.as_secs(), &*end.0, end.2.len()), (5, "test", 3));
    assert_ne!(start.2, end.2);
}

#[test]
fn a_damaged_demo_is_refused_or_plays() {
    let part = recording().0.remove(0);
    let play = |part: Vec<u8>| {
        let mut client = Client::unconnected(Arc::new(level().files()));
        client.play_demo(vec![part])?;
        (0..3).try_for_each(|step| {
            client.set_files(Arc::new(level().files()));
            client.update(TICK * 100 * step)
        })
    };
    assert!(play([&[9], &part[1..]].concat()).unwrap_err().to_string().contains("format 9"));
    assert!(play(part[..part.len() - 1].into()).unwrap_err().to_string().contains("damaged"));
    proptest!(crate::seeded(100), |(damage in damage())| {
        let garbled = damaged(part.clone(), damage);
        prop_assert!(play(garbled.clone()).is_ok() || garbled != part);
    });
}

#[test]
fn the_sparks_of_a_hit_that_a_seek_passes_over_have_died_away() {
    let mut game = duel(&level(), rules("deathmatch"), Line::default());
    game.player(0).client.set_recording(true);
    game.player(0).run("+attack");
    game.run_seconds(2.0);
    game.player(0).run("-attack");
    game.run_seconds(1.7);
    game.player(0).client.set_recording(false);
    let (mut player, _) = viewer(game.player(0).client.take_recording());
    let mut effects_at = |seconds| {
        player.run(&format!("demo_seek 0; demo_seek {seconds}"));
        player.frame().effects.len()
    };
    assert!(effects_at(2.1) > 30 && effects_at(3.6) == 0);
}
