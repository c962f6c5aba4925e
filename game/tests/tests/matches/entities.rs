//! Classes, starts, and pawns that no client owns.

use glam::DVec3;
use sconce_game_tests::{Layout, Match, assert_near, logged};
use sconce_server::manual::{Kind, Manual};
use sconce_server::{Class, Common, Server};
use sconce_shared::message::Order;
use sconce_shared::{Button, Command, Rules, ServerGame, Trust};

#[test]
fn a_brush_entity_is_seen_and_blocks_unless_it_is_a_volume_or_starts_hidden() {
    for (class, spawnflags, seen, blocks) in [
        ("func_door", "0", true, true),
        ("func_plat", "1", true, true),
        ("func_wall", "0", true, true),
        ("func_wall", "7", true, true),
        ("func_wall", "1", false, false),
        ("func_wall", "3", false, false),
        ("func_explosive", "0", true, true),
        ("func_explosive", "1", false, false),
        ("func_object", "1", false, false),
        ("target_character", "0", true, true),
        ("func_illusionary", "0", true, false),
        ("func_areaportal", "0", false, false),
        ("func_killbox", "0", false, false),
        ("trigger_multiple", "0", false, false),
    ] {
        let wall = Layout::default().block([64.0, -64.0, 0.0], [72.0, 64.0, 128.0]);
        let keys = [("spawnflags", spawnflags), ("angle", "90"), ("targetname", "it")];
        let mut game = Match::on(&Layout::field().brush_entity(class, &keys, wall));
        game.player(0).run("+forward");
        game.run_seconds(1.0);
        let found = (game.player(0).frame().instances.len() == 2, game.player(0).feet().x < 64.0);
        assert_eq!(found, (seen, blocks), "{class} with spawnflags {spawnflags}");
        assert_eq!(game.player(0).client.corrections(), 0);
    }
}

#[test]
fn a_player_begins_at_the_most_suitable_start_facing_its_way() {
    let starts: [(_, &[_]); 4] = [
        ("info_player_deathmatch", &[("origin", "100 0 24"), ("angle", "45")]),
        ("info_player_coop", &[("origin", "200 0 24"), ("angle", "90")]),
        ("info_player_start", &[("origin", "300 0 24"), ("angle", "135"), ("targetname", "from_the_mine")]),
        ("info_player_start", &[("origin", "400 0 24"), ("angle", "180")]),
    ];
    let mut level = Layout::default().floor();
    assert_near!(Match::on(&level).player(0).feet().length(), 0);
    for (number, (class, keys)) in (1..).zip(starts) {
        level = level.entity(class, keys);
        let mut game = Match::on(&level);
        game.run_ticks(1);
        assert_near!(game.player(0).feet().x, 100 * number);
        assert_near!(game.player(0).pawn().angles().yaw_degrees(), 45 * number);
    }
}

#[test]
fn a_mod_adds_a_class_by_name() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Crate {
        apples: f32,
    }
    impl Class for Crate {
        fn manuals() -> Vec<Manual> {
            vec![Manual::point("misc_crate", "A crate of apples.").key("apples", Kind::Amount, "How many")]
        }
        fn spawn(keys: &sconce_formats::Entity, common: &mut Common) -> Option<Self> {
            common.health = 30;
            Some(Self { apples: keys.number("apples")? })
        }
    }

    let level = Layout::field().entity("misc_crate", &[("apples", "12")]).entity("misc_crate", &[]);
    let mut game = Match::new(Server::builder().class::<Crate>().build(), level.files(), "test");
    let save = game.server.save().unwrap();
    game.load(&save).unwrap();
    let crates = game.world().entities().filter(|(_, entity)| entity.common().classname == "misc_crate");
    let crates: Vec<_> = crates.map(|(_, it)| (it.state::<Crate>().unwrap().apples, it.common().health)).collect();
    assert_eq!(crates, [(12.0, 30)]);
}

#[test]
fn a_pawn_with_no_client_moves_as_a_player_does_and_its_id_dies_with_it() {
    let mut game = Match::on(&Layout::field());
    game.player(0).run("+forward");
    game.run_ticks(30);
    let expected = game.player(0).pawn();

    let world = game.server.world_mut().unwrap();
    let bot = world.add_player();
    (0..30).for_each(|_| world.order(bot, &Order::Move(Command::default().holding(Button::Forward))));
    assert_eq!(world.pawn(bot), Some(expected));

    world.remove_pawn(bot);
    let heir = world.add_player();
    assert!(world.entity(bot).is_none() && world.entity(heir).is_some());
}

#[test]
fn players_move_apart_and_all_follow_a_change_of_level() {
    let files = Layout::field().files().with("maps/next.map", Layout::default().floor().start([7.0, 8.0, 24.0]).text());
    let mut game = Match::new(Server::default(), files, "test");
    let guest = game.join(Trust::Remote);
    game.player(guest).run("+back");
    game.run_seconds(1.0);
    assert!(game.player(0).feet().x == 0.0 && game.player(guest).feet().x < -250.0);

    game.change_level("next");
    for player in [0, guest] {
        assert_eq!(game.player(player).feet(), DVec3::new(7.0, 8.0, 0.0));
        assert_eq!(game.player(player).state()["map"], "next");
    }
    game.run_seconds(1.0);
    assert!(game.player(guest).feet().x < -200.0);
    assert_eq!(game.player(guest).client.corrections(), 0);
}

#[test]
fn skill_and_mode_leave_entities_out() {
    let flags = ["256", "512", "1024", "2048", "4096"];
    let marked = |level: Layout, flag| level.entity("info_null", &[("targetname", flag), ("spawnflags", flag)]);
    let mut game = Match::on(&flags.into_iter().fold(Layout::field(), marked));
    let cases: [(_, _, &[_]); 6] = [
        (0, "single", &["256"]),
        (1, "single", &["512"]),
        (2, "single", &["1024"]),
        (3, "single", &["1024"]),
        (0, "coop", &["256", "4096"]),
        (0, "deathmatch", &["2048"]),
    ];
    for (skill, mode, left_out) in cases {
        let mut rules = Rules::default();
        (rules.skill, rules.mode) = (skill, mode.into());
        game.server.set_rules(rules);
        game.change_level("test");
        let missing: Vec<_> = flags.into_iter().filter(|flag| game.world().named(flag).count() == 0).collect();
        assert_eq!(missing, left_out, "{mode} at skill {skill}");
    }
}

#[test]
fn unknown_classes_are_one_warning_and_keep_their_names() {
    let keys = [("targetname", "it"), ("origin", "1 2 3")];
    let game = Match::on(&Layout::field().entity("misc_yak", &keys).entity("misc_yak", &[]).entity("misc_gnu", &[]));
    assert_eq!(game.stance("it").origin.z, 3.0);
    let log = logged();
    assert!(matches!(&log[..], [line] if line.contains("test.map") && line.ends_with("misc_gnu, misc_yak")), "{log:?}");
}

#[test]
fn a_grid_has_doors_that_open_and_an_exit_that_ends_it() {
    let files = sconce_formats::MemoryFiles::new().with("maps/maze.txt", "#######\n#@.D.>#\n#######\n");
    let mut game = Match::new(Server::default(), files, "maps/maze.txt");
    game.player(0).run("setang 0 0; +forward");
    game.run_seconds(4.0);
    assert_eq!(game.player(0).state()["message"], "You have reached the end.");
}
