//! What a client is told of other players, and what it is not.

use std::collections::BTreeSet;
use std::path::Path;

use glam::{DVec3, Vec3};
use sconce_client::Bot;
use sconce_formats::{Contents, Files, MemoryFiles, SearchPath, SurfaceFlags};
use sconce_game_tests::{Layout, Match};
use sconce_net::Line;
use sconce_shared::collision::Aabb;
use sconce_shared::message::{Change, Order};
use sconce_shared::movement::Pawn;
use sconce_shared::{Command, GridVec, Trust};

use crate::bsp_writer::BspWriter;
use crate::raw::Raw;
use crate::remote::{bad_line, rules};

/// A wall across the field at x = 300, with a hole in it between these corners in y and z.
fn wall_with(hole: [[f64; 2]; 2]) -> Layout {
    let ([left, low], [right, high]) = (hole[0], hole[1]);
    let slab = |level: Layout, [y0, z0, y1, z1]: [f64; 4]| level.block([300.0, y0, z0], [304.0, y1, z1]);
    let slabs =
        [[-2e3, -8.0, left, 900.0], [right, -8.0, 2e3, 900.0], [left, -8.0, right, low], [left, high, right, 900.0]];
    slabs.into_iter().fold(Layout::field(), slab)
}

const DOORWAY: [[f64; 2]; 2] = [[-32.0, 0.0], [32.0, 96.0]];

fn in_doorway(class: &str, shape: impl FnOnce(Layout) -> Layout) -> Layout {
    let leaf = shape(Layout::default().block([300.0, -32.0, 0.0], [304.0, 32.0, 96.0]));
    wall_with(DOORWAY).brush_entity(class, &[("targetname", "it"), ("angle", "-1")], leaf)
}

/// A raw client at the origin, and a player at x = 600 who is firing at the sky.
fn watch(level: &Layout, mode: &str) -> (Match, Raw) {
    let mut game = Match::hosted(level.files(), "test", rules(mode), Line::default());
    game.join(Trust::Remote);
    game.player(0).run("setpos 600 0 24; setang -80 0; +attack");
    game.run_seconds(1.0);
    let mut raw = Raw::join(&mut game);
    raw.give(&mut game, &[Order::Place(GridVec::nearest(DVec3::Z * 24.0))]);
    wait(&mut game, &mut raw, 40);
    (game, raw)
}

fn wait(game: &mut Match, raw: &mut Raw, ticks: u32) {
    (0..ticks).for_each(|_| raw.give(game, &[Order::Move(Command::default().for_tick(raw.snapshot.status.tick))]));
}

fn is_ever_told(raw: &Raw) -> bool {
    raw.packets.iter().flat_map(|packet| &packet.snapshot).any(|snapshot| !snapshot.actors.is_empty())
}

#[test]
fn a_rival_behind_a_wall_is_in_no_packet_and_is_heard_only_roughly() {
    let (_, raw) = watch(&wall_with([[1500.0, 0.0], [1600.0, 96.0]]), "deathmatch");
    assert!(!is_ever_told(&raw));
    let heard = raw
        .changes
        .iter()
        .filter_map(|change| if let Change::Gunshot(_, at) = change { Some(at.to_array()) } else { None });
    assert_eq!(Vec::from_iter(heard), [[768.0, 256.0, 256.0]; 3]);
    assert!(is_ever_told(&watch(&wall_with([[1500.0, 0.0], [1600.0, 96.0]]), "coop").1));
}

#[test]
fn a_rival_is_told_of_through_a_slit_glass_a_fence_or_a_mirror_and_when_their_shadow_shows() {
    let pane = |flags: SurfaceFlags| in_doorway("func_wall", |leaf| leaf.filled(Contents::WINDOW.bits(), flags.bits()));
    let screen = || Layout::field().block([300.0, -200.0, -8.0], [304.0, 200.0, 900.0]);
    let beside = |texture: &str| {
        let glass = Layout::default().block([250.0, 500.0, 0.0], [350.0, 504.0, 99.0]).textured(texture);
        screen().brush_entity("func_wall", &[], glass)
    };
    let recipe = "textures/pane:\n kind GLASS";
    for (what, level, is_told) in [
        ("an upright slit", wall_with([[13.0, 0.0], [14.0, 96.0]]), true),
        ("a level slit", wall_with([[-32.0, 40.0], [32.0, 41.0]]), true),
        ("glass", pane(SurfaceFlags::TRANS33), true),
        ("a fence", pane(SurfaceFlags::ALPHA_TEST), true),
        ("glass by recipe", in_doorway("func_wall", |it| it.textured("pane")).file("materials/a.mat", recipe), true),
        ("a clip brush", in_doorway("func_wall", |it| it.textured("clip")), true),
        ("a plug", in_doorway("func_wall", |it| it), false),
        ("a mirror", beside("mirror"), true),
        ("no mirror", beside("plaster"), false),
        ("a shadow", Layout::field().block([560.0, -50.0, -8.0], [564.0, 50.0, 900.0]), true),
    ] {
        assert_eq!(is_ever_told(&watch(&level, "deathmatch").1), is_told, "{what}");
    }
}

#[test]
fn a_door_hides_a_rival_until_it_moves_and_once_it_has_shut() {
    let (mut game, mut raw) = watch(&in_doorway("func_door", |leaf| leaf), "deathmatch");
    assert!(!is_ever_told(&raw));
    game.fire("it", 0.0);
    wait(&mut game, &mut raw, 1);
    assert_eq!(raw.snapshot.actors.len(), 1);
    wait(&mut game, &mut raw, 300);
    assert_eq!(raw.snapshot.actors.len(), 0);
}

#[test]
fn what_a_hidden_rival_carries_does_not_give_them_away() {
    let level =
        wall_with([[1500.0, 0.0], [1600.0, 96.0]]).point("misc_crate", [660.0, 0.0, 16.0], &[("targetname", "it")]);
    let (mut game, mut raw) = watch(&level, "deathmatch");
    game.player(0).run("-attack; setang 25 0; +use");
    wait(&mut game, &mut raw, 10);
    raw.packets.clear();
    game.player(0).run("setang 0 0; +forward");
    wait(&mut game, &mut raw, 40);
    assert!(game.stance("it").origin.x > 800.0 && raw.packets.iter().all(|packet| packet.steerings.is_empty()));
}

#[test]
fn a_friend_is_told_of_if_the_compiler_and_the_doors_allow_or_else_if_they_are_near() {
    let entities = r#"{ "classname" "worldspawn" } { "classname" "info_player_start" "origin" "0 0 0" }
        { "classname" "func_door" "model" "*1" "targetname" "door" "target" "portal" "wait" "-1" }
        { "classname" "func_areaportal" "targetname" "portal" "style" "7" }"#;
    let compiled = |sees: bool| {
        let room = BspWriter::new(false, entities).with_box(
            Vec3::splat(-500.0),
            Vec3::splat(500.0),
            Contents::MIST,
            "a",
            [0, 0],
        );
        let both = room.with_box(Vec3::splat(400.0), Vec3::splat(464.0), Contents::SOLID, "a", [0, 0]);
        MemoryFiles::new().with("maps/test.bsp", both.with_visibility(sees).finish())
    };
    let open = || Layout::field().entity("info_null", &[("targetname", "door")]).files();
    for (files, x, counts) in
        [(compiled(true), 900, [0, 1]), (compiled(false), 900, [0, 0]), (open(), 8000, [1, 1]), (open(), 8400, [0, 0])]
    {
        let mut game = Match::hosted(files, "test", rules("coop"), Line::default());
        for place in [0, x] {
            let number = game.join(Trust::Remote);
            game.player(number).run(&format!("noclip; setpos {place} 0 30"));
        }
        game.run_seconds(1.0);
        let before = game.player(0).client.others().count();
        game.fire("door", 0.3);
        assert_eq!([before, game.player(0).client.others().count()], counts, "{x}");
    }
}

/// Bots fight. Returns how often a rival came into view, how often they had not been told of by then, and the share of
/// the time out of view for which they were not.
fn sightings(files: impl Files + 'static, level: &str, line: Line, bots: usize, ticks: u32) -> (u32, u32, f64) {
    let mut game = Match::hosted(files, level, rules("deathmatch"), line);
    for number in 0..bots {
        game.join(Trust::Remote);
        game.player(number).bot = Some(Bot::new(number as u64));
    }
    game.run_seconds(2.0);
    let ids: Vec<_> = (0..bots).map(|number| game.entity_of(number)).collect();
    let (mut past, mut in_view) = (std::collections::BTreeMap::new(), BTreeSet::new());
    let (mut count, mut late, mut unseen, mut untold) = (0, 0, 0, 0);
    for _ in 0..ticks {
        game.run_ticks(1);
        past.insert(game.world().now().0, Vec::from_iter(ids.iter().map(|&id| game.world().pawn(id).unwrap())));
        for viewer in 0..bots {
            // A client draws the others as they were a tick or more before the one that it plays.
            let Some(pawns) = past.get(&(game.player(viewer).state()["tick"].as_u64().unwrap() - 2)) else { continue };
            let (eye, drawn) = (game.player(viewer).pawn().eye(), Vec::from_iter(game.player(viewer).client.others()));
            for other in (0..bots).filter(|&other| other != viewer) {
                let is_told =
                    drawn.iter().any(|(id, _)| *id == game.world().entity(ids[other]).unwrap().common().body_id());
                if game.world().pawn(ids[other]).unwrap().teleported_since(&pawns[other]) {
                    // Which of their two places is drawn depends on a fraction of a tick.
                    in_view.remove(&(viewer, other));
                } else if !can_see(&game, eye, &pawns[other]) {
                    in_view.remove(&(viewer, other));
                    (unseen, untold) = (unseen + 1, untold + u32::from(!is_told));
                } else if in_view.insert((viewer, other)) {
                    (count, late) = (count + 1, late + u32::from(!is_told));
                    if !is_told {
                        let [viewer, other] = [game.player(viewer).pawn(), pawns[other]]
                            .map(|it| (it.origin().round(), it.velocity().round(), it.is_dead()));
                        println!("late: {viewer:?} saw {other:?}");
                    }
                }
            }
        }
    }
    println!("{level}: {count} sightings, {late} late; untold for {untold} of {unseen} ticks out of view");
    (count, late, f64::from(untold) / f64::from(unseen))
}

/// By rays against the brushes, which the server's test has nothing to do with.
fn can_see(game: &Match, eye: DVec3, pawn: &Pawn) -> bool {
    let Aabb { min, max } = pawn.hull().moved(pawn.origin());
    let corners = (0..8).map(|n| DVec3::select([n & 1 > 0, n & 2 > 0, n & 4 > 0].into(), max, min));
    let mut points = [pawn.origin()].into_iter().chain(corners);
    points.any(|point| game.world().solids().sweep(Aabb::cube(0.0), eye, point, Contents::SOLID).normal.is_none())
}

/// Rooms that open into one another by doorways, windows and low walls, under one roof.
fn warren(seed: u64) -> Layout {
    let (mut level, mut random) = (Layout::default().floor(), fastrand::Rng::with_seed(seed));
    level = level.block([-16.0, -16.0, 200.0], [1616.0, 1616.0, 216.0]);
    for (cell, line, is_turned) in
        (0..4).flat_map(|cell| (0..5).flat_map(move |line| [(cell, line, false), (cell, line, true)]))
    {
        let (start, at, gap) = (f64::from(cell) * 400.0, f64::from(line) * 400.0, f64::from(random.u32(40..260)));
        let sill = if line % 4 == 0 { 200.0 } else { [0.0, 0.0, 0.0, 40.0, 70.0][random.usize(..5)] };
        for (from, to, height) in [(0.0, gap, 200.0), (gap, gap + 96.0, sill), (gap + 96.0, 400.0, 200.0)] {
            let corner = |along: f64, across: f64, z| if is_turned { [across, along, z] } else { [along, across, z] };
            level = level.block(corner(start + from, at - 8.0, -8.0), corner(start + to, at + 8.0, height));
        }
    }
    let places = (0..16).map(|n| [f64::from(n % 4) * 400.0 + 200.0, f64::from(n / 4) * 400.0 + 200.0, 24.0]);
    places.fold(level, |level, place| level.point("info_player_deathmatch", place, &[]))
}

#[test]
fn rivals_are_told_of_before_they_come_into_view_and_seldom_otherwise() {
    let (count, late, untold) = sightings(warren(3).files(), "test", bad_line(), 12, 6000);
    assert!(count > 2000 && late * 1000 <= count && untold > 0.5);
}

#[test]
fn the_same_holds_in_a_real_level() {
    let Some(shared) = std::env::var_os("SCONCE_SHARED") else { return };
    let mut files = SearchPath::new(sconce_data::FILES);
    files.add_folder(Path::new(&shared).join("corpus/action")).unwrap();
    let (count, late, untold) = sightings(files, "city", bad_line(), 12, 5600);
    assert!(count > 1000 && late * 1000 <= count && untold > 0.5);
}
