//! Which key or button does what.

use sconce_shared::MenuControl;

use crate::{
    play::menu::row::{Deed, Row},
    settings::{Device, Settings},
};

/// On a gamepad, a stick does these.
const WALKING: [(&str, &str); 4] =
    [("Forward", "+forward"), ("Back", "+back"), ("Step left", "+moveleft"), ("Step right", "+moveright")];
const PLAYING: [(&str, &str); 13] = [
    ("Jump", "+jump"),
    ("Crouch", "+crouch"),
    ("Use", "+use"),
    ("Fire", "+attack"),
    ("Next weapon", "weapnext"),
    ("Previous weapon", "weapprev"),
    ("Pistol", "weapon 1"),
    ("Shotgun", "weapon 2"),
    ("Rocket launcher", "weapon 3"),
    ("Flare gun", "weapon 4"),
    ("Scores", "+scores"),
    ("Quick save", "save quick"),
    ("Quick load", "load quick"),
];
const TYPING: [(&str, &str); 3] = [("Chat", "chat"), ("Chat with the team", "chat_team"), ("Screenshot", "screenshot")];

pub fn rows(device: Device, settings: &Settings) -> Vec<Row> {
    let actions = match device {
        Device::Keyboard => [&WALKING[..], &PLAYING, &TYPING].concat(),
        Device::Gamepad => PLAYING.into(),
    };
    let row = |(label, command): (&str, &'static str)| {
        let keys = settings.keys_for(command, device).into_iter().map(|key| key.label());
        Row::new(label, MenuControl::Keys(keys.collect()), Deed::Bind(command, device))
    };
    let reset = Row::button("Restore the defaults", Deed::Change(settings.way_to_default_binds(device)))
        .noting("Binds that were made in the console go too.");
    actions.into_iter().map(row).chain([reset]).collect()
}
