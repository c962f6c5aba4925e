//! Saving a level's files while it runs.

use glam::DVec3;
use sconce_formats::MemoryFiles;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_server::Server;
use sconce_shared::ClientGame;

use crate::scenery::{files, tga};

#[test]
fn a_player_stays_where_they_stand_and_runs_into_the_new_wall() {
    let mut game = Match::on(&Layout::field());
    game.player(0).run("setpos 100 50 24; setang 10 90");
    game.run_ticks(8);
    let (before, view) = (game.player(0).pawn(), game.player(0).frame().camera);

    game.edit(Layout::field().block([0.0, 200.0, 0.0], [200.0, 216.0, 128.0]).files()).unwrap();
    let after = game.player(0).frame().camera;
    assert_eq!((game.player(0).pawn(), after.position, after.rotation), (before, view.position, view.rotation));
    assert!(!after.cut);
    game.player(0).run("+forward");
    game.run_seconds(2.0);
    assert_near!(game.player(0).feet().y.round(), 184);
    assert_eq!(game.player(0).client.corrections(), 0);
}

#[test]
fn a_player_is_lifted_out_of_a_raised_floor() {
    let mut game = Match::on(&Layout::field());
    game.edit(Layout::field().block([-99.0, -99.0, 0.0], [99.0, 99.0, 16.0]).files()).unwrap();
    assert_eq!(game.player(0).feet().round(), DVec3::Z * 16.0);
}

#[test]
fn a_broken_save_is_refused_and_the_level_goes_on() {
    let mut game = Match::on(&Layout::field());
    let error = game.edit(MemoryFiles::new().with("maps/test.map", "{\n\"classname")).unwrap_err();
    assert!(error.to_string().starts_with("maps/test.map:2: "), "{error}");
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    assert!(game.player(0).feet().x > 200.0 && game.player(0).frame().instances.len() == 1);
}

#[test]
fn only_what_an_edit_changed_is_staged_again_and_what_it_broke_is_on_screen_until_mended() {
    let with_stone = |image: Vec<u8>| files().with("textures/stone.tga", image);
    let mut game = Match::new(Server::default(), with_stone(tga(1)), "test");
    let mut after = |files: MemoryFiles| {
        game.edit(files).unwrap();
        game.player(0).client.reload_look();
        let frame = game.player(0).frame();
        let stage = &game.player(0).stage;
        let (&stone, _) = stage.textures.iter().find(|(_, texture)| texture.name().contains("stone")).unwrap();
        let sizes = [stage.meshes.len(), stage.materials.len(), stage.textures.len()];
        (stone, frame.instances[2].mesh, frame.overlay[0].triangles.len(), sizes)
    };
    let first = after(with_stone(tga(1)));
    assert_eq!(after(with_stone(tga(1))), first);
    let broken = after(with_stone(vec![0]).with("models/slider.gltf", "{"));
    assert!((broken.0, broken.1) == (first.0, first.1) && broken.2 > first.2);
    let repainted = after(with_stone(tga(2)));
    assert!(repainted.0 != first.0 && (repainted.2, repainted.3) == (first.2, first.3));
}

#[test]
fn a_player_who_falls_out_of_the_level_is_back_once_its_floor_is() {
    let mut game = Match::on(&Layout::field());
    game.edit(Layout::default().start([0.0, 0.0, 24.0]).files()).unwrap();
    game.run_seconds(9.0);
    game.edit(Layout::field().files()).unwrap();
    game.run_seconds(4.0);
    assert_eq!(game.player(0).feet().round(), DVec3::ZERO);
}
