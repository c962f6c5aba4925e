//! How characters move their limbs, and where they can be shot.

use glam::{DVec3, Vec3};
use sconce_formats::space;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_shared::animation::{Gait, Rig};
use sconce_shared::{Figure, TICK, Trust};

use crate::remote::{bad_line, rules};
use crate::{furnished, with_models};

const MONSTERS: [&str; 3] = ["sentry", "stoker", "scuttler"];

fn feet_of(model: &str) -> Vec<String> {
    let files = with_models(&Layout::field());
    let nodes = sconce_formats::ModelFile::load(&files, model, None).unwrap().model.nodes;
    nodes.into_iter().map(|node| node.name).filter(|name| name.starts_with("foot_")).collect()
}

fn rig(game: &Match, name: &str) -> std::sync::Arc<Rig> {
    game.world().rig(game.world().named(name).next().unwrap())
}

fn drawn(game: &mut Match) -> Figure {
    game.player(0).client.others().next().unwrap().1
}

/// How far a foot moved in each spell that it spent at its lowest.
fn slides(path: &[DVec3]) -> Vec<f64> {
    let floor = path.iter().map(|place| place.z).fold(f64::MAX, f64::min);
    let spells = path.split(|place| place.z > floor + 0.2).filter(|spell| spell.len() > 1);
    spells.map(|spell| spell.iter().map(|place| place.distance(spell[0])).fold(0.0, f64::max)).collect()
}

#[test]
fn a_monster_goes_as_fast_as_its_root_motion_and_its_planted_feet_stay_still() {
    for (name, gait) in MONSTERS.into_iter().flat_map(|name| [(name, Gait::Walk), (name, Gait::Run)]) {
        let mut game =
            furnished(&Layout::field().point(&format!("monster_{name}"), [0.0, 200.0, 24.0], &[("targetname", "foe")]));
        game.lua(&format!("Find('foe'):GoTo(vector.create(3000, 1200, 24), {})", gait == Gait::Run));
        game.run_seconds(1.5);
        let figures = Vec::from_iter((0..640).map(|_| {
            game.run_frame(TICK / 4);
            drawn(&mut game)
        }));
        let rig = rig(&game, "foe");
        assert_near!(figures[639].origin.distance(figures[0].origin) / 4.0, rig.speed(gait), 3.0);
        for foot in feet_of(&format!("models/monsters/{name}.glb")) {
            let slides = slides(&Vec::from_iter(figures.iter().map(|figure| rig.attachment(figure, &foot).unwrap())));
            let worst = slides.iter().copied().fold(0.0, f64::max);
            println!("{name} {gait:?} {foot}: {} steps, at worst {worst:.2} units", slides.len());
            assert!(slides.len() >= 2 && worst < 2.0, "{name} {gait:?} {foot}: {slides:?}");
        }
    }
}

#[test]
fn a_scuttlers_lunge_carries_it() {
    let mut game = furnished(&Layout::field());
    game.lua("Spawn('monster_scuttler', { origin = vector.create(84, 0, 24), angle = 180, targetname = 'foe' }):Attack(Players()[1])");
    game.run_seconds(0.75);
    assert_near!(game.stance("foe").origin.x, 84.0 - 1.2 * 32.0, 3.0);
    assert_eq!(game.health(), 90);
}

#[test]
fn on_a_bad_line_a_shot_at_a_running_monsters_head_as_drawn_counts_double_and_one_beside_it_misses() {
    let script = "function OnEntityDamage(it, damage) if it:IsMonster() then state.harm = damage end return 0 end";
    let level =
        Layout::field().point("monster_sentry", [200.0, -1500.0, 24.0], &[("targetname", "foe")]).script(script);
    let mut game = Match::hosted(with_models(&level), "test", rules("coop"), bad_line());
    game.join(Trust::Remote);
    game.lua("Find('foe'):GoTo(vector.create(200, 3000, 24), true)");
    game.run_seconds(6.5);
    for (offset, harm) in [(0.0, "30"), (13.0, "0")].repeat(3) {
        game.lua("state.harm = 0");
        let figure = drawn(&mut game);
        let head = rig(&game, "foe").attachment(&figure, "eye").unwrap() + DVec3::Z * offset;
        let way = head - game.player(0).pawn().eye();
        let (pitch, yaw) = (-way.z.atan2(way.truncate().length()).to_degrees(), way.y.atan2(way.x).to_degrees());
        game.player(0).run(&format!("setang {pitch} {yaw}; +attack; -attack"));
        game.run_seconds(0.6);
        assert_eq!(game.lua("state.harm"), harm);
    }
}

#[test]
fn a_rivals_weapon_follows_their_aim_whichever_way_they_run() {
    let mut game = Match::hosted(with_models(&Layout::field()), "test", rules("coop"), Default::default());
    (0..2).for_each(|_| _ = game.join(Trust::Local));
    for (keys, pitch) in [("-forward", 0.0_f32), ("+moveleft", -40.0), ("-moveleft; +back", 40.0)] {
        game.player(1).run(&format!("setang {pitch} 90; {keys}"));
        game.run_seconds(1.0);
        let frame = game.player(0).frame();
        let weapon = frame.instances.iter().rfind(|it| it.visibility == Default::default()).unwrap();
        let way = space::point_to_game(weapon.world_from_object.transform_vector3(Vec3::X)).normalize();
        assert_near!(way.x, 0, 0.15);
        assert_near!(-way.z.asin().to_degrees(), pitch * 0.7, 6.0);
    }
}
