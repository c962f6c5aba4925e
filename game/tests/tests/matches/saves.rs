//! Saving and loading.

use std::sync::Arc;

use proptest::prelude::*;
use sconce_formats::{Contents, Files, SearchPath};
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_server::{Server, Signal, TRIGGER};
use sconce_shared::message::Order;
use sconce_shared::{Angles, Button, Command, ServerGame};

use crate::movers::{was_fired, with_witness};
use crate::random_play::{HABITS, nasty_room};

/// A room in which something of every kind is always going on.
fn workshop() -> Layout {
    let pool = Layout::default().block([100.0, 100.0, 0.0], [500.0, 500.0, 90.0]).filled(Contents::WATER.bits(), 0);
    let spawner = [("targetname", "tick"), ("target", "misc_explobox"), ("speed", "200"), ("angle", "200")];
    let mut level = nasty_room()
        .brush_entity("func_water", &[("targetname", "tide"), ("angle", "-1"), ("wait", "1")], pool)
        .entity("func_timer", &[("spawnflags", "1"), ("target", "tick"), ("wait", "1.5"), ("random", "1")])
        .point("target_spawner", [0.0, 0.0, 300.0], &spawner)
        .point("target_laser", [0.0, 400.0, 200.0], &[("spawnflags", "1"), ("target", "train"), ("dmg", "3")])
        .point("path_corner", [-300.0, -64.0, 120.0], &[("targetname", "a"), ("target", "b"), ("wait", "0.5")])
        .point("path_corner", [200.0, 100.0, 40.0], &[("targetname", "b"), ("target", "a")])
        .box_entity("func_train", &[("targetname", "train"), ("target", "a")], [0.0; 3], [128.0, 128.0, 8.0])
        .box_entity("func_rotating", &[("spawnflags", "1")], [-200.0, -20.0, 150.0], [200.0, 20.0, 160.0])
        .box_entity("func_door", &[("targetname", "tick"), ("angle", "-1")], [-400.0, 0.0, 0.0], [-300.0, 64.0, 99.0])
        .box_entity("func_object", &[("mass", "80")], [200.0, 200.0, 300.0], [260.0, 230.0, 320.0])
        .script(
            r#"function OnLevelStart() Kick(1) end
            function Kick(count)
                local all = FindByClass(if count % 4 == 0 then "misc_explobox" else "misc_crate")
                state.last = all[math.random(math.max(#all, 1))]
                if state.last then state.last:SetVelocity(vector.create(math.random(-300, 300), 0, 400)) state.last:Damage(10) end
                SetTimer(math.random(), "Kick", count + 1)
            end
            function OnEntityDie(entity) state[entity] = Time() end"#,
        );
    for n in 0..24 {
        let [x, y, z] = [n % 3, n / 3 % 2, n / 6].map(f64::from);
        level = level.point("misc_crate", [x * 150.0 - 150.0, y * 300.0 - 100.0, z * 40.0 + 200.0], &[]);
    }
    level
}

/// Has its one pawn mash the controls, and triggers something now and then, all as the seed says.
fn play(server: &mut Server, seed: u64, ticks: u32) {
    let (mut random, mut command) = (fastrand::Rng::with_seed(seed), Command::default());
    for _ in 0..ticks {
        let world = server.world_mut().unwrap();
        if random.u8(..8) == 0 {
            let looking = Command::looking(Angles::from_degrees(random.f64() * 60.0, random.f64() * 360.0));
            let habits = HABITS.into_iter().chain([(Button::Use, 0.3), (Button::Attack, 0.2)]);
            command = habits.filter(|&(_, share)| random.f32() < share).fold(looking, |it, (key, _)| it.holding(key));
            command.pressed = command.held;
            let names: Vec<_> = world.entities().map(|(_, entity)| entity.common().targetname.clone()).collect();
            world.signal(&names[random.usize(..names.len())], &Signal::new(TRIGGER));
        }
        let (pawn, _) = world.players().next().unwrap();
        world.order(pawn, &Order::Move(command));
        command.pressed = Default::default();
        server.tick();
    }
}

/// Saves at a seeded tick. A new server that loads that must do just as the one that went on, to the last byte.
pub fn assert_that_a_save_goes_on_alike(files: Arc<dyn Files>, level: &str, seed: u64) {
    let mut first = Server::default();
    first.change_level(files.clone(), level).unwrap();
    first.world_mut().unwrap().add_player();
    play(&mut first, seed, fastrand::Rng::with_seed(seed).u32(1..600));
    let (save, mut second) = (first.save().unwrap(), Server::default());
    second.load(files, &save).unwrap();
    let [first, second] = [first, second].map(|mut server| {
        play(&mut server, !seed, 400);
        (server.command("entities", &[]).unwrap(), server.snapshot().unwrap())
    });
    assert_eq!(first.0, second.0, "{level}, seed {seed}");
    assert!(first.1 == second.1 && first.1 != save, "{level}, seed {seed}");
}

#[test]
fn a_loaded_game_goes_on_just_as_the_one_that_was_saved() {
    (0..8).for_each(|seed| assert_that_a_save_goes_on_alike(Arc::new(workshop().files()), "test", seed));
    assert_that_a_save_goes_on_alike(Arc::new(SearchPath::new(sconce_data::FILES)), "orrery", 1);
}

/// Both sides of the test above are built from the save, so it cannot show that something was left out of that.
#[test]
fn saving_changes_nothing_that_a_player_would_notice() {
    let keys = [("targetname", "lift"), ("height", "300"), ("lowered", "1"), ("speed", "50"), ("OnTop", "seen.Open 1")];
    let level = with_witness(Layout::default().floor().start([0.0, 0.0, 32.0]), "seen")
        .box_entity("func_plat", &keys, [-64.0, -64.0, 300.0], [164.0, 64.0, 308.0])
        .point("misc_crate", [100.0, 0.0, 24.0], &[("targetname", "rider")])
        .point("misc_crate", [600.0, 0.0, 5000.0], &[("targetname", "falling")])
        .point("misc_crate", [300.0, 0.0, 16.0], &[])
        .point("misc_crate", [300.0, 0.0, 48.0], &[("targetname", "stacked")]);
    let [mut plain, mut saving] = [(); 2].map(|()| Match::on(&level));
    for second in 0..10 {
        saving.server.save().unwrap();
        plain.run_seconds(1.0);
        saving.run_seconds(1.0);
        assert_eq!(saving.player(0).pawn(), plain.player(0).pawn());
        assert_eq!(was_fired(&saving, "seen"), was_fired(&plain, "seen"));
        for name in ["lift", "rider", "stacked"].into_iter().chain((second < 3).then_some("falling")) {
            assert_near!(saving.stance(name).origin.distance(plain.stance(name).origin), 0, 1.0);
        }
    }
    assert!(was_fired(&saving, "seen") && saving.player(0).client.corrections() == 0);
    assert_eq!(saving.lua("math.random()"), plain.lua("math.random()"));
}

#[test]
fn a_client_sees_a_loaded_game_as_it_was() {
    let level = Layout::field().point("light", [0.0, 0.0, 99.0], &[("targetname", "lamp")]);
    let mut game = Match::on(&level.box_entity("func_wall", &[("targetname", "wall")], [99.0; 3], [199.0; 3]));
    game.player(0).run("setpos 10 20 24; setang 10 70");
    game.fire("lamp dim 0.5", 0.1);
    game.fire("wall kill", 0.5);
    let view = |game: &mut Match| {
        let frame = game.player(0).frame();
        (game.player(0).pawn(), frame.lights[0].intensity, frame.instances.len())
    };
    let (seen, save) = (view(&mut game), game.server.save().unwrap());
    game.change_level("test");
    assert_ne!(view(&mut game), seen);
    game.load(&save).unwrap();
    game.run_seconds(0.5);
    assert_eq!(view(&mut game), seen);
}

#[test]
fn a_save_that_is_cut_short_or_from_a_later_version_is_refused_and_the_game_goes_on() {
    let mut game = Match::on(&with_witness(Layout::field(), "seen"));
    let save = game.server.save().unwrap();
    game.fire("seen", 0.1);
    for length in (0..save.len()).step_by(37) {
        assert!(game.load(&save[..length]).unwrap_err().to_string().contains("damaged"));
    }
    assert!(game.load(&[&[9], &save[1..]].concat()).unwrap_err().to_string().contains("format 9"));
    game.run_ticks(1);
    assert!(was_fired(&game, "seen"));
}

/// A file here is never made anew: it stands for what players have kept. A new format adds one.
#[test]
fn a_save_of_each_format_still_loads_whole() {
    let mut server = Server::default();
    server.load(Arc::new(workshop().files()), include_bytes!("format-1.sav")).unwrap();
    let crates = |server: &mut Server| server.command("entities", &["misc_crate"]).unwrap();
    let before = crates(&mut server);
    assert_eq!(before.matches("misc_crate").count(), 24);
    assert_eq!(server.command("lua", &["Time(), state.last ~= nil, #Players()"]).unwrap(), "5 true 1");
    play(&mut server, 2, 40);
    assert_ne!(crates(&mut server), before);
}

#[test]
fn a_garbled_save_is_refused_or_plays() {
    let (files, mut server) = (Arc::new(workshop().files()), Server::default());
    server.change_level(files.clone(), "test").unwrap();
    server.world_mut().unwrap().add_player();
    play(&mut server, 1, 200);
    let save = server.save().unwrap();
    proptest!(crate::seeded(300), |(place in 0..save.len(), byte: u8)| {
        let (mut garbled, mut server) = (save.clone(), Server::default());
        garbled[place] = byte;
        if server.load(files.clone(), &garbled).is_ok() {
            (0..8).for_each(|_| server.tick());
            prop_assert!(server.save().is_ok());
        }
    });
}
