//! Levels that other people built, if `SCONCE_SHARED` names a folder with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use sconce_formats::{Archive, Contents, SearchPath};
use sconce_game_tests::{Match, logged};
use sconce_server::{EntityId, Server, Signal, TRIGGER, World};
use sconce_shared::message::Order;
use sconce_shared::{Angles, Button, ClientGame, Command, GridVec, Rules, ServerGame, TICK};

use crate::{random_play, saves};

fn corpus() -> Option<PathBuf> {
    std::env::var_os("SCONCE_SHARED").map(|shared| Path::new(&shared).join("corpus"))
}

/// Each level in a folder or an archive, at any depth, with its search path.
fn levels_in(path: &Path) -> Vec<(SearchPath, String)> {
    let is_level = |name: &str| name.ends_with(".bsp") || name.ends_with(".map");
    let (mut files, name) = (SearchPath::new(sconce_data::FILES), path.to_str().unwrap());
    if path.is_dir() {
        let mut paths: Vec<_> = path.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.iter().flat_map(|path| levels_in(path)).collect()
    } else if name.ends_with(".pak") || name.ends_with(".pkz") {
        files.add_folder(path).unwrap();
        let archive = Archive::open(path).unwrap();
        archive.names().filter(|name| is_level(name)).map(|name| (files.clone(), name.into())).collect()
    } else {
        Vec::from_iter(is_level(name).then(|| files.for_level(path).unwrap()))
    }
}

#[test]
fn every_level_stands_a_minute_of_random_play_while_everything_in_it_is_triggered() {
    let Some(levels) = corpus().map(|corpus| levels_in(&corpus)) else { return };
    assert!(levels.len() > 70);
    for (files, level) in levels {
        let mut game = Match::new(Server::default(), files, &level);
        let names: Vec<_> = game.world().entities().map(|(_, it)| it.common().targetname.clone()).collect();
        let (mut inputs, began) = (random_play::inputs(2, game.now()), game.now());
        for tick in 0..2400 {
            while let Some((at, input)) = inputs.next_if(|(at, _)| *at < game.now() + TICK) {
                game.player(0).client.input(at, input);
            }
            game.player(0).run(["+use", "-use", "+attack", "-attack"][tick / 7 % 4]);
            if let Some(name) = names.get(tick % 1190) {
                game.server.world_mut().unwrap().signal(name, &Signal::new(TRIGGER));
            }
            game.run_ticks(1);
        }
        assert!(game.now() - began == TICK * 2400 && game.player(0).client.level().is_some(), "{level}");
    }
}

#[test]
fn every_level_goes_on_alike_from_a_save() {
    for (seed, (files, level)) in (0..).zip(corpus().iter().flat_map(|corpus| levels_in(corpus))) {
        saves::assert_that_a_save_goes_on_alike(Arc::new(files), &level, seed);
    }
}

/// How a thing may be worked: by a player who comes up to it, with a key or without, or by whatever targets it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Hand(Option<Button>),
    Trigger,
}

/// The places from which a player can get at an entity, each with the way that they would look.
fn approaches(world: &World, id: EntityId) -> Vec<(DVec3, Angles)> {
    let (extent, common) = (world.extent(id).unwrap(), world.entity(id).unwrap().common());
    let (middle, hull) = (extent.center(), world.players().next().unwrap().1.hull());
    if common.body.is_none() || common.classname == "func_train" {
        return vec![(middle, Angles::from_degrees(0.0, common.angles.y.into()))];
    }
    let sides = [DVec3::Z, DVec3::X, -DVec3::X, DVec3::Y, -DVec3::Y];
    let beside = |gap| sides.map(|side| middle + side * (extent.size() / 2.0 + hull.size() / 2.0 + gap));
    let places =
        [0.25, 16.0, 48.0].into_iter().flat_map(beside).flat_map(|it| [-4.0, -22.0, 16.0].map(|z| it + DVec3::Z * z));
    let aimed = |place: DVec3| {
        let gaze = (middle - place - DVec3::Z * 22.0).normalize();
        (place, Angles::from_degrees(-gaze.z.asin().to_degrees(), gaze.y.atan2(gaze.x).to_degrees()))
    };
    places.filter(|&place| !world.solids().overlaps(hull, place, Contents::BLOCKS_PLAYERS)).map(aimed).collect()
}

/// Whether an entity, in a level that has just begun, moves or fires when it is worked.
fn responds(server: &mut Server, id: EntityId, way: Way) -> bool {
    const TICKS_AT_EACH: usize = sconce_shared::Weapon::PISTOL.reload_ticks as usize * 2;
    let world = server.world_mut().unwrap();
    let (pawn, common, before) = (world.add_player(), world.entity(id).unwrap().common().clone(), world.stance(id));
    let approaches = approaches(world, id);
    logged();
    (0..approaches.len() * TICKS_AT_EACH).any(|tick| {
        let (world, (place, angles)) = (server.world_mut().unwrap(), approaches[tick / TICKS_AT_EACH]);
        if let Way::Hand(button) = way {
            let mut command = button.into_iter().fold(Command::looking(angles), Command::holding);
            command.pressed = command.held;
            world.order(pawn, &Order::Place(GridVec::nearest(place)));
            world.order(pawn, &Order::Move(command));
        } else if tick == 0 {
            world.signal(&common.targetname, &Signal::new(TRIGGER));
        }
        (0..3).for_each(|_| server.tick());
        let has_fired = |line: &String| line.contains(&common.classname) && line.ends_with("sends ontrigger");
        server.world().unwrap().stance(id) != before || (common.body.is_none() && logged().iter().any(has_fired))
    })
}

#[test]
fn the_doors_buttons_lifts_trains_and_triggers_of_real_levels_work() {
    const CLASSES: [&str; 8] = [
        "func_door",
        "func_door_rotating",
        "func_door_secret",
        "func_button",
        "func_plat",
        "func_train",
        "trigger_once",
        "trigger_multiple",
    ];
    let Some(corpus) = corpus() else { return };
    let levels = [levels_in(&corpus.join("q2rtxp/maps")), levels_in(&corpus.join("action/maps/city.bsp"))].concat();
    let (mut worked, mut idle) = (0, Vec::new());
    for (files, name) in levels {
        let mut game = Match::new(Server::default(), files.clone(), &name);
        let mut rules = Rules::default();
        rules.traces_signals = true;
        game.server.set_rules(rules);
        let (files, save) = (Arc::new(files), game.server.save().unwrap());
        let things = game.world().entities().filter(|(_, it)| CLASSES.contains(&it.common().classname.as_str()));
        for (id, common) in things.map(|(id, it)| (id, it.common().clone())).collect::<Vec<_>>() {
            let by_hand = [None, Some(Button::Use), Some(Button::Attack)].map(Way::Hand);
            let ways = if common.classname == "func_train" { &[Way::Trigger][..] } else { &by_hand };
            let works = ways.iter().any(|&way| {
                game.server.load(files.clone(), &save).unwrap();
                // Their scripts, which are not here, would do this.
                game.server.world_mut().unwrap().signal(&common.targetname, &Signal::new("unlock"));
                responds(&mut game.server, id, way)
            });
            worked += usize::from(works);
            idle.extend((!works).then(|| format!("{name}: {} {:?}", common.classname, game.world().extent(id))));
        }
    }
    assert!(worked > 100 && idle.is_empty(), "{worked} work, and these do not: {idle:#?}");
}
