use std::time::Duration;

use glam::{UVec2, Vec2};
use sconce_shared::{Screen, TICK};

use super::{Press::*, *};
use crate::{
    cli::DataArgs,
    play::{
        console::{Console, Venue},
        game::Game,
    },
    settings::{Device, Key, PadButton, Setting, Settings},
};

/// Works a menu that is open on a page, in a game that keeps no settings.
fn on_page(page: Page, work: impl FnOnce(&mut Menu, &mut Context)) {
    let mut game = Game::new(&DataArgs::default(), false).unwrap();
    let (mut console, mut menu) =
        (Console::new(Settings::load(None, &game.modes(), |_| {}), Venue::Window), Menu::default());
    menu.open(page);
    work(&mut menu, &mut Context { console: &mut console, game: &mut game, at: Duration::ZERO });
}

fn press_all(presses: &[Press], menu: &mut Menu, context: &mut Context) {
    presses.iter().for_each(|&press| menu.press(press, context));
}

#[test]
fn every_option_on_every_page_is_one_that_its_variable_takes() {
    for page in [Page::Host, Page::Player, Page::Video, Page::Sound, Page::Controls, Page::Photo] {
        on_page(page, |menu, context| {
            menu.refresh(context);
            let steps = menu.rows.iter().filter_map(|row| match &row.deed {
                Deed::Step { options, .. } => Some(options.concat()),
                _ => None,
            });
            let settings = steps.collect::<Vec<_>>().concat();
            assert!(settings.len() > 2);
            context.change(settings);
            assert_eq!(context.console.take_news(), None);
        });
    }
}

#[test]
fn a_slider_stops_at_its_end_and_a_choice_goes_round() {
    on_page(Page::Sound, |menu, context| {
        press_all(&[Right; 9], menu, context);
        press_all(&[Left], menu, context);
        assert_eq!(context.console.settings().value("volume"), "0.95");
        menu.open(Page::Video);
        press_all(&[Right, Right], menu, context);
        assert_eq!(context.console.settings().value("quality"), "low");
    });
}

#[test]
fn the_pointer_drags_a_slider_on_a_screen_of_any_size() {
    for scale in [1, 4] {
        on_page(Page::Sound, |menu, context| {
            menu.show(context);
            let screen = Screen::new(UVec2::new(960, 540) * scale);
            let [track, beyond] = [Vec2::new(413.0, 165.0), Vec2::new(900.0, 20.0)]
                .map(|point| context.game.client.menu_spot(point * scale as f32, screen));
            menu.point(track, context);
            menu.click(track, context);
            menu.point(beyond, context);
            menu.let_go();
            menu.point(track, context);
            assert_eq!(["volume", "music_volume"].map(|name| context.console.settings().value(name)), ["0.8", "1"]);
        });
    }
}

#[test]
fn a_gamepad_alone_spells_a_name_and_rebinds_its_own_buttons() {
    on_page(Page::Player, |menu, context| {
        press_all(&[Accept, Erase, Erase, Right, Up, Up, Accept], menu, context);
        assert_eq!(context.console.settings().value("name"), "playc");

        menu.open(Page::Keys(Device::Gamepad));
        press_all(&[Accept], menu, context);
        menu.bind(Key::on_pad(PadButton::Y), context);
        let jumps = |context: &Context, device| context.console.settings().keys_for("+jump", device);
        assert_eq!(jumps(context, Device::Gamepad), [Key::on_pad(PadButton::Y)]);
        assert_eq!(jumps(context, Device::Keyboard).len(), 1);
        press_all(&[Up, Accept], menu, context);
        assert_eq!(context.console.settings().binds(), Settings::load(None, &[], |_| {}).binds());
    });
}

#[test]
fn hosting_begins_the_arena_with_bots_and_leaves_the_title() {
    on_page(Page::Host, |menu, context| {
        context.change([Setting::variable("host_open", "off")]);
        context.game.go_to_title();
        // One bot fewer, and then the first level that is offered.
        press_all(&[Down, Left, Up, Up, Accept, Accept], menu, context);
        for tick in 0..20 {
            context.console.advance(context.game, TICK * tick).unwrap();
            context.game.server.lock().tick();
        }
        assert!(context.game.take_departure() && !context.game.is_hosting());
        assert_eq!(context.game.level_name().unwrap(), "crucible");
        let scores: serde_json::Value = serde_json::from_str(&context.game.command("scores", &[]).unwrap()).unwrap();
        assert_eq!((scores["mode"].as_str(), scores["players"].as_array().unwrap().len()), (Some("deathmatch"), 3));
    });
}
