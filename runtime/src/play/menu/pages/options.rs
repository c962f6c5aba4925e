//! Video, sound and controls.

use super::{Facts, Page};
use crate::{
    play::menu::row::{Range, Row},
    settings::{Device, Settings},
};

const QUALITIES: [(&str, &str); 3] = [("low", "Low"), ("medium", "Medium"), ("high", "High")];
const SCALES: [(&str, &str); 6] =
    [("auto", "Automatic"), ("0.33", "33%"), ("0.5", "50%"), ("0.67", "67%"), ("0.75", "75%"), ("1", "100%")];
const FRAME_CAPS: [(&str, &str); 7] =
    [("0", "None"), ("30", "30"), ("60", "60"), ("90", "90"), ("120", "120"), ("144", "144"), ("240", "240")];
const BRIGHTNESS: Range = Range { least: -2.0, most: 2.0, step: 0.1, show: |stops| format!("{stops:+.1}") };
const FIELD_OF_VIEW: Range = Range { least: 70.0, most: 130.0, step: 5.0, show: |degrees| format!("{degrees:.0}°") };
const VOLUME: Range = Range { least: 0.0, most: 1.0, step: 0.05, show: percent };
const SENSITIVITY: Range = Range { least: 0.2, most: 10.0, step: 0.2, show: |speed| format!("{speed:.1}") };
const STICK_SPEED: Range = Range { least: 60.0, most: 480.0, step: 20.0, show: |degrees| format!("{degrees:.0}") };
const DEAD_ZONE: Range = Range { least: 0.0, most: 0.4, step: 0.01, show: percent };

pub fn all() -> Vec<Row> {
    vec![
        Row::link("Player", Page::Player),
        Row::link("Video", Page::Video),
        Row::link("Sound", Page::Sound),
        Row::link("Controls", Page::Controls),
    ]
}

pub fn video(&Facts { settings, gpus, .. }: &Facts) -> Vec<Row> {
    let gpus = Vec::from_iter([("auto", "The best")].into_iter().chain(gpus.iter().map(|name| (&**name, &**name))));
    vec![
        Row::choice("Quality", settings, "quality", &QUALITIES)
            .noting("How much work goes into the light of each pixel."),
        Row::choice("Resolution", settings, "scale", &SCALES)
            .noting("How much of the picture is traced. Automatic traces as much as holds a steady frame rate."),
        Row::switch("Full screen", settings, "fullscreen"),
        Row::switch("Vertical sync", settings, "vsync")
            .noting("Waits for the display, so that the picture never tears."),
        Row::choice("Frame cap", settings, "max_fps", &FRAME_CAPS).noting("The most frames to draw in a second."),
        Row::switch("Show frame rate", settings, "show_fps"),
        Row::choice("GPU", settings, "gpu", &gpus).noting("A change counts from the next time that Sconce starts."),
        Row::slider("Brightness", settings, "exposure", BRIGHTNESS)
            .noting("The dark is meant to be dark, but you should be able to make out the floor."),
        Row::slider("Field of view", settings, "fov", FIELD_OF_VIEW)
            .noting("From side to side on a 16:9 screen. A wider screen sees more."),
        Row::switch("View bob", settings, "bob").noting("The view and the weapon sway with each step."),
        Row::switch("Recoil", settings, "recoil").noting("The view leaps with each shot."),
        Row::switch("Damage kick", settings, "damage_kick").noting("The view is knocked when you are hurt."),
    ]
}

pub fn sound(settings: &Settings) -> Vec<Row> {
    vec![Row::slider("Volume", settings, "volume", VOLUME), Row::slider("Music", settings, "music_volume", VOLUME)]
}

pub fn controls(settings: &Settings) -> Vec<Row> {
    vec![
        Row::heading("Keyboard and mouse"),
        Row::link("Keys...", Page::Keys(Device::Keyboard)),
        Row::slider("Sensitivity", settings, "sensitivity", SENSITIVITY).noting("On the same scale as Quake II's."),
        Row::switch("Inverted look", settings, "invert_look").noting("Pushing the mouse or the stick away looks down."),
        Row::heading("Gamepad"),
        Row::link("Buttons...", Page::Keys(Device::Gamepad)),
        Row::slider("Turning speed", settings, "stick_speed", STICK_SPEED).noting("In degrees a second, at full tilt."),
        Row::slider("Dead zone", settings, "dead_zone", DEAD_ZONE)
            .noting("Raise it if you drift while the sticks are left alone."),
    ]
}

fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}
