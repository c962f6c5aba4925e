//! Saving files under a running game.

use image::{Rgb, RgbImage};

use crate::{
    sandbox::{Live, Sandbox, eventually, mean},
    window::Display,
};

#[test]
fn a_saved_grid_takes_effect_without_moving_the_player_and_a_broken_one_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "@...");
    let mut game = Live::start(&mut sandbox.command("maze.txt --headless"));
    let before = game.state_after("+forward; wait 20; -forward; wait 40");
    let doors = |game: &mut Live| game.answer("entities func_door").matches("func_door").count();

    sandbox.write("maze.txt", "@...D.");
    assert_eq!(doors(&mut game), 1);
    assert_eq!(game.state_after("wait 4")["origin"], before["origin"]);
    sandbox.write("maze.txt", "@..D.D?");
    assert_eq!(doors(&mut game), 1);
    sandbox.write("maze.txt", "@..D.D.");
    assert_eq!(doors(&mut game), 2);
    game.quits();
}

#[test]
fn a_saved_script_takes_effect_in_the_running_level_and_a_broken_one_changes_nothing() {
    let sandbox = Sandbox::new();
    let mut game = Live::start(&mut sandbox.command("maps/yard.map --headless"));
    game.answer("lua return Spawn('info_notnull', { targetname = 'witness' })");
    let script = |step| format!("function Step() state.sum = (state.sum or 0) + {step} return state.sum end");
    for (text, sum) in [(script("1"), "1"), (script("10"), "11"), (script("10 +"), "21"), (script("100"), "121")] {
        sandbox.write("maps/yard.lua", text);
        assert_eq!(game.answer("lua return Find('witness') and Step()"), sum);
    }
    game.quits();
}

#[test]
fn a_window_shows_a_texture_as_soon_as_it_is_saved() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    sandbox.write("maze.txt", "@.");
    let mut game = Live::start(sandbox.command("maze.txt --size 96x54").env("DISPLAY", &display.name));
    let mut strongest_color = || {
        game.state_after("screenshot a.png");
        mean(&sandbox.picture("a.png")).max_position()
    };
    assert_eq!(strongest_color(), 0);
    RgbImage::from_pixel(1, 1, Rgb([0, 0, 255])).save(sandbox.path("blue.png")).unwrap();
    sandbox.write("materials/mine.mat", "textures/grid/*:\ntexture_base blue.png");
    eventually("the walls are blue", || (strongest_color() == 2).then_some(()));
}
