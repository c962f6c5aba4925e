//! The four weapons, and what lies about to be picked up.

use glam::DVec3;
use sconce_formats::space;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::Line;
use sconce_shared::{Button, ClientGame, Input, ServerGame, Weapon};

use crate::combat::{duel, health};
use crate::furnished;
use crate::remote::{bad_line, gathering, rules};

pub fn tap(game: &mut Match, button: Button) {
    let now = game.now();
    [Input::Press(button), Input::Release(button)].into_iter().for_each(|it| game.player(0).client.input(now, it));
    game.run_ticks(2);
}

/// Gives the first player everything, and waits until this weapon is ready.
pub fn arm(game: &mut Match, button: Button) {
    game.server.command("give", &["all"]).unwrap();
    game.run_seconds(0.5);
    tap(game, button);
    game.run_seconds(1.0);
}

fn held(game: &mut Match) -> &'static str {
    game.player(0).pawn().arms().weapon().name
}

fn count(game: &mut Match, item: &str) -> u32 {
    game.lua(&format!("Players()[1]:Count('{item}')")).parse().unwrap()
}

#[test]
fn keys_and_the_wheel_choose_among_the_weapons_that_can_fire() {
    let mut game = Match::on(&Layout::field().point("weapon_flaregun", [0.0, 0.0, 16.0], &[]));
    game.run_seconds(1.0);
    assert_eq!(held(&mut game), "flare gun");
    let presses = [
        (Button::Weapon2, "flare gun"),
        (Button::NextWeapon, "pistol"),
        (Button::NextWeapon, "flare gun"),
        (Button::PreviousWeapon, "pistol"),
        (Button::Weapon4, "flare gun"),
    ];
    for (button, weapon) in presses {
        tap(&mut game, button);
        game.run_seconds(0.5);
        assert_eq!(held(&mut game), weapon, "after {button:?}");
    }
    game.player(0).run("+attack");
    game.run_seconds(8.0);
    assert_eq!((held(&mut game), game.all("missile_flare").len()), ("pistol", 8));
}

#[test]
fn a_shotgun_is_deadly_near_and_weak_far() {
    let harm = [64, 600].map(|x| {
        let mut game = duel(&Layout::field(), rules("deathmatch"), Line::default());
        game.player(1).run(&format!("setpos {x} 0 24"));
        game.player(0).run(&format!("setang {} 0", (18.0 / f64::from(x)).atan().to_degrees()));
        arm(&mut game, Button::Weapon2);
        tap(&mut game, Button::Attack);
        game.run_seconds(0.5);
        assert_eq!(count(&mut game, "ammo_shells"), 59);
        100 - health(&game, 1)
    });
    assert!(harm[0] == 84 && (7..42).contains(&harm[1]), "{harm:?}");
}

#[test]
fn a_rocket_takes_time_to_arrive_and_its_blast_throws_a_rival_whom_it_misses() {
    let mut game = duel(&Layout::field(), rules("deathmatch"), Line::default());
    game.player(0).run("setang 4.85 0");
    arm(&mut game, Button::Weapon3);
    tap(&mut game, Button::Attack);
    game.run_seconds(0.4);
    assert_eq!((health(&game, 1), game.all("missile_rocket").len()), (100, 1));
    game.run_seconds(1.5);
    assert!((20..50).contains(&health(&game, 1)), "{}", health(&game, 1));
    assert!(game.player(1).feet().x > 640.0 && game.all("missile_rocket").is_empty());
}

#[test]
fn a_rocket_spares_a_friend_and_lifts_its_owner() {
    let mut game = duel(&Layout::field(), rules("coop"), Line::default());
    game.player(1).run("setpos 48 0 24");
    game.player(0).run("setang 90 0");
    arm(&mut game, Button::Weapon3);
    tap(&mut game, Button::Attack);
    game.run_seconds(0.5);
    assert!(game.player(0).feet().z > 90.0);
    assert!(health(&game, 0) < 100 && health(&game, 1) == 100);
}

#[test]
fn a_flare_bounces_off_a_wall_lights_where_it_lies_and_burns_out() {
    let mut game = furnished(&Layout::field().block([200.0, -512.0, 0.0], [232.0, 512.0, 256.0]));
    arm(&mut game, Button::Weapon4);
    tap(&mut game, Button::Attack);
    game.run_seconds(4.0);
    let place = game.all("missile_flare")[0].origin;
    assert!(place.x < 150.0 && place.z < 3.0, "{place}");
    let lights = game.player(0).frame().effects.into_iter().filter(|effect| effect.light.x > 10.0);
    assert_eq!(lights.filter(|effect| space::point_to_game(effect.from).distance(place) < 12.0).count(), 1);
    game.run_seconds(22.0);
    assert!(game.all("missile_flare").is_empty() && game.player(0).frame().effects.is_empty());
}

#[test]
fn armour_takes_most_of_a_blow_until_it_is_gone_and_full_health_leaves_a_kit_lying() {
    let items = [("item_armor_combat", 0.0), ("item_health", 16.0)];
    let mut game =
        Match::on(&items.iter().fold(Layout::field(), |it, (class, x)| it.point(class, [*x, 0.0, 16.0], &[])));
    game.run_ticks(4);
    assert_eq!((count(&mut game, "armor"), game.all("item_health").len()), (50, 1));
    game.lua("Players()[1]:Damage(100)");
    game.run_ticks(4);
    assert_eq!((count(&mut game, "armor"), game.health(), game.all("item_health").len()), (0, 75, 0));
}

#[test]
fn in_a_deathmatch_an_item_comes_back_and_the_dead_lose_their_weapons() {
    let level = Layout::field().point("weapon_shotgun", [200.0, 0.0, 16.0], &[]);
    let mut game = gathering(&level, rules("deathmatch"), bad_line(), 1);
    game.player(0).run("+forward");
    game.run_seconds(1.5);
    game.player(0).run("-forward");
    assert_eq!((held(&mut game), game.player(0).client.corrections()), ("shotgun", 0));
    game.lua("Players()[1]:Damage(100)");
    game.run_seconds(4.0);
    game.player(0).run("setpos 200 0 24");
    game.run_seconds(1.0);
    assert_eq!(held(&mut game), "pistol");
    game.run_seconds(4.0);
    assert_eq!(held(&mut game), "shotgun");
}

#[test]
fn in_co_op_a_weapon_stays_for_the_next_player_and_goes_with_them_to_the_next_level() {
    let level = Layout::field().point("weapon_shotgun", [0.0, 0.0, 16.0], &[]).point(
        "target_changelevel",
        [0.0; 3],
        &[("targetname", "exit"), ("map", "next")],
    );
    let mut game = gathering(&level.file("maps/next.map", &Layout::field().text()), rules("coop"), Line::default(), 2);
    game.run_seconds(1.0);
    game.fire("exit", 0.1);
    game.follow_exit();
    assert_eq!([0, 1].map(|number| game.player(number).pawn().arms().rounds(1)), [Some(10); 2]);
}

#[test]
fn another_games_items_are_the_nearest_of_ours() {
    let classes =
        ["weapon_railgun", "weapon_bfg", "ammo_cells", "ammo_grenades", "item_armor_jacket", "key_yellow_key"];
    let mut game = Match::on(&classes.iter().fold(Layout::field(), |it, class| it.point(class, [0.0, 0.0, 16.0], &[])));
    game.run_ticks(4);
    assert_eq!(game.problems(), [""; 0]);
    let owned = [Weapon::SHOTGUN.item, Weapon::LAUNCHER.item, "ammo_shells", "ammo_rockets", "armor", "key_yellow_key"];
    assert_eq!(owned.map(|item| count(&mut game, item)), [1, 1, 20, 10, 50, 1]);
}

#[test]
fn a_shot_marks_a_wall() {
    let mut game = furnished(&Layout::field().block([400.0, -512.0, 0.0], [432.0, 512.0, 256.0]));
    let before = game.player(0).frame().instances.len();
    tap(&mut game, Button::Attack);
    game.run_seconds(2.0);
    let frame = game.player(0).frame();
    let mark = space::point_to_game(frame.instances[before].world_from_object.translation.into());
    assert_near!(mark.as_dvec3().distance(DVec3::new(400.0, 0.0, 46.0)), 0, 0.3);
}

#[test]
fn in_co_op_a_key_stays_for_the_next_player_and_nobody_takes_it_twice() {
    let mut game =
        gathering(&Layout::field().point("key_pass", [0.0, 0.0, 16.0], &[]), rules("coop"), Line::default(), 2);
    game.run_seconds(1.0);
    assert_eq!(game.lua("Players()[1]:Count('key_pass') .. Players()[2]:Count('key_pass')"), "11");
}

#[test]
fn on_a_bad_line_a_rocket_is_never_drawn_beyond_the_wall_that_it_meets() {
    let level = Layout::field().block([700.0, -512.0, 0.0], [708.0, 512.0, 256.0]);
    let mut game = gathering(&level, rules("coop"), bad_line(), 1);
    arm(&mut game, Button::Weapon3);
    tap(&mut game, Button::Attack);
    let reach = (0..60).flat_map(|_| {
        game.run_ticks(1);
        game.player(0)
            .frame()
            .effects
            .into_iter()
            .filter(|it| it.light.x > 5.0)
            .map(|it| space::point_to_game(it.from).x)
    });
    assert!((600.0..700.0).contains(&reach.fold(0.0, f32::max)));
}

#[test]
fn a_flare_floats() {
    let pond = Layout::default().block([-4096.0, -4096.0, 0.0], [4096.0, 4096.0, 30.0]).filled(32, 0);
    let mut game = Match::on(&pond.floor().start([0.0, 0.0, 24.0]));
    game.player(0).run("setang 60 0");
    arm(&mut game, Button::Weapon4);
    tap(&mut game, Button::Attack);
    game.run_seconds(4.0);
    let place = game.all("missile_flare");
    game.run_seconds(1.0);
    assert_near!(place[0].origin.z, 30, 2.1);
    assert_eq!(place, game.all("missile_flare"));
}
