//! Whole levels: a real monster goes for a player, between the places where players start and items lie.

use std::path::Path;

use glam::DVec3;
use sconce_formats::{Entity, Level, SearchPath};
use sconce_game_tests::Match;
use sconce_server::Server;
use sconce_shared::message::Order;
use sconce_shared::{GridVec, ServerGame, TICKS_PER_SECOND};

use super::flood::Flood;

/// How many pairs of places are tried in a level, unless `SCONCE_PAIRS` says otherwise.
const PAIRS: usize = 60;
const CHASE_TICKS: u32 = 90 * TICKS_PER_SECOND;
/// Harm to a player who is farther from the monster is not its doing.
const BLOW_UNITS: f64 = 96.0;
const MARKED_CLASSES: [&str; 5] = ["info_player_", "weapon_", "ammo_", "item_", "key_"];

/// Each pair of marked places, apart, of which a player can walk from the first to the second.
fn walkable_pairs(game: &Match, level: &Level) -> Vec<[DVec3; 2]> {
    let marked = level.entities.iter().filter(|it| MARKED_CLASSES.iter().any(|kind| it.classname().starts_with(kind)));
    let marks = Vec::from_iter(marked.map(|it| it.origin().as_dvec3()));
    let flood = Flood::of(level, game.world(), &marks);
    let pairs = marks.iter().flat_map(|&from| {
        let reached = marks.iter().zip(flood.reached_from(from, &marks));
        reached.filter(move |&(&to, is_reached)| is_reached && to != from).map(move |(&to, _)| [from, to])
    });
    pairs.map(|pair| pair.map(|mark| flood.footing(mark).unwrap())).collect()
}

/// Sets a scuttler on a player who stands still, until it has struck them. If it never does, gives where it got to.
fn chase(game: &mut Match, [from, to]: [DVec3; 2]) -> Result<(), Option<DVec3>> {
    let world = game.server.world_mut().unwrap();
    let player = world.add_player();
    world.order(player, &Order::Place(GridVec::nearest(to)));
    let keys = Entity::new("monster_scuttler").with("targetname", "chaser").with_vector("origin", from.as_vec3());
    let monster = world.spawn(&keys).unwrap();
    game.server.tick();
    game.lua("Find('chaser'):Attack(Players()[1])");

    let health = |game: &Match| game.world().entity(player).unwrap().common().health;
    let has_struck = (0..CHASE_TICKS).any(|_| {
        let before = health(game);
        game.server.tick();
        let [chaser, quarry] = [monster, player].map(|id| game.world().pawn(id).map(|pawn| pawn.origin()));
        health(game) < before && chaser.zip(quarry).is_some_and(|(chaser, quarry)| chaser.distance(quarry) < BLOW_UNITS)
    });
    let end = game.world().pawn(monster).map(|pawn| pawn.origin());
    game.lua("for _, it in FindAll('chaser') do it:Remove() end");
    game.server.world_mut().unwrap().remove_pawn(player);
    game.server.tick();
    if has_struck { Ok(()) } else { Err(end) }
}

fn assert_that_a_monster_gets_across(files: SearchPath, name: &str) {
    let level = Level::load(&files, name).unwrap();
    let mut game = Match::new(Server::default(), files, name);
    game.part();
    game.lua("for _, it in FindInRadius(vector.zero, 1e6) do if it:IsMonster() then it:Remove() end end");
    game.run_seconds(2.0);
    assert_eq!((game.world().players().count(), game.world().monsters().count()), (0, 0));

    let mut pairs = walkable_pairs(&game, &level);
    let all = pairs.len();
    fastrand::Rng::with_seed(1).shuffle(&mut pairs);
    pairs.truncate(std::env::var("SCONCE_PAIRS").map_or(PAIRS, |count| count.parse().unwrap()));
    let misses = Vec::from_iter(pairs.iter().filter_map(|&pair| Some((pair, chase(&mut game, pair).err()?))));
    for ([from, to], end) in &misses {
        println!("{name}: from {from:.0} to {to:.0} it got to {end:.0?}");
    }
    println!(
        "{name}: {} of {} reached, out of {all} pairs that can be walked",
        pairs.len() - misses.len(),
        pairs.len()
    );
    assert!(all > 0 && misses.len() * 20 <= pairs.len());
}

#[test]
fn a_monster_gets_across_each_shipped_level() {
    for level in ["foundry", "cistern", "observatory", "crucible"] {
        assert_that_a_monster_gets_across(SearchPath::new(sconce_data::FILES), level);
    }
}

/// `SCONCE_LEVELS` may list others to try, as paths with spaces between.
#[test]
fn a_monster_gets_across_city() {
    let city = std::env::var("SCONCE_SHARED").map(|shared| shared + "/corpus/action/maps/city.bsp");
    for path in std::env::var("SCONCE_LEVELS").or(city).unwrap_or_default().split_whitespace() {
        let (files, name) = SearchPath::new(sconce_data::FILES).for_level(Path::new(path)).unwrap();
        assert_that_a_monster_gets_across(files, &name);
    }
}
