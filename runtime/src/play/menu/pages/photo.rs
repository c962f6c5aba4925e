//! Photo mode's lens, sun and film.

use sconce_scene::Focus;
use sconce_shared::MenuControl;

use crate::{
    play::menu::row::{Deed, Range, Row, words},
    settings::Settings,
};

const APERTURES_MM: &[f32] = &[5.0, 10.0, 15.0, 20.0, 30.0, 40.0, 55.0, 70.0, 100.0, 140.0, 200.0, 300.0];
#[rustfmt::skip]
const FOCUS_METRES: &[f32] = &[
    0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.0, 1.2, 1.4, 1.7, 2.0, 2.4, 2.8, 3.3, 4.0, 5.0, 6.0, 8.0, 10.0, 14.0, 20.0, 35.0, 99.0,
];
const FOV_DEGREES: &[f32] = &[10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0, 105.0, 120.0];
const EXPOSURE: Range = Range { least: -4.0, most: 4.0, step: 0.2, show: |stops| format!("{stops:+.1}") };
const SUN_TURN: Range = Range { least: -180.0, most: 180.0, step: 5.0, show: |degrees| format!("{degrees:+.0}°") };
const SUN_RAISE: Range = Range { least: -90.0, most: 90.0, step: 2.0, show: SUN_TURN.show };
const SIZES: [(&str, &str); 5] =
    [("auto", "Window"), ("1920x1080", "1080p"), ("3840x2160", "4K"), ("7680x4320", "8K"), ("2160x2700", "Portrait")];
const SAMPLES: [(&str, &str); 5] = [("16", "16"), ("64", "64"), ("256", "256"), ("1024", "1024"), ("4096", "4096")];
const SUN_NOTE: &str = "It moves the sun, in a level that has one.";

pub fn rows(settings: &Settings) -> Vec<Row> {
    let slider = |label, variable, first: [&str; 2], numbers: &[f32], unit: &str| {
        let rest = numbers.iter().map(|number| (number.to_string(), format!("{number}{unit}")));
        Row::stops(label, settings, variable, &Vec::from_iter([first.map(String::from).into()].into_iter().chain(rest)))
    };
    let mut focus = slider("Focus", "photo_focus", ["auto", "Auto"], FOCUS_METRES, " m");
    if let Focus::Point(point) = settings.choices().photo.optics.focus
        && Focus::Point(point) != Focus::default()
    {
        focus.shown.control = MenuControl::Slider("Spot".into(), 0.0);
    }
    vec![
        slider("Aperture", "photo_aperture", ["0", "None"], APERTURES_MM, "")
            .noting("In mm. The wider, the more it blurs."),
        focus.noting("Or click on what is to be sharp."),
        slider("Field of view", "photo_fov", ["auto", "Game"], FOV_DEGREES, "°"),
        Row::slider("Exposure", settings, "photo_exposure", EXPOSURE),
        Row::slider("Turn the sun", settings, "photo_sun_turn", SUN_TURN).noting(SUN_NOTE),
        Row::slider("Raise the sun", settings, "photo_sun_raise", SUN_RAISE).noting(SUN_NOTE),
        Row::choice("Size", settings, "photo_size", &SIZES).noting("The variable photo_size takes any other."),
        Row::choice("Samples", settings, "photo_samples", &SAMPLES).noting("More take longer, and leave less grain."),
        Row::choice("Format", settings, "photo_format", &[("png", "PNG"), ("exr", "EXR")]),
        Row::button("Save the picture", Deed::Run(vec![words(["photo_save"])])),
        Row::button("Back to the game", Deed::Run(vec![words(["photo", "off"])])),
    ]
}
