//! The keys that only a level's look reads. They are here so that an editor offers them.
//!
//! The look takes several compilers' names for most of them. Only one of each is offered.

use crate::manual::{Kind, Manual};

pub(super) fn of_world(manual: Manual) -> Manual {
    manual
        .key(
            "_time_of_day",
            Kind::Text,
            "Such as 17:30. It gives a physical sky and sun, in place of sky and _sun_light",
        )
        .key_or("_latitude", Kind::Amount, 40, "With a time of day: degrees north")
        .key_or("_north", Kind::Amount, 90, "With a time of day: the yaw of north")
        .key_or("_haze", Kind::Amount, 1, "With a time of day: dust, from 0 to 100")
        .key("sky", Kind::Text, "An image under env/, or the start of the names of a box of six")
        .key_or("_sky_brightness", Kind::Amount, 1, "Multiplies that")
        .key("_sky_yaw", Kind::Amount, "Turns it by degrees")
        .key("skyrotate", Kind::Amount, "Keeps it turning, in degrees a second")
        .key_or("skyaxis", Kind::Vector, "0 0 1", "What it turns about")
        .key("_sun_light", Kind::Amount, "The sun's strength: 100 is a well-lit wall")
        .key("_sun_angle", Kind::Text, "The way that its light travels, if not straight down: such as 45 -30")
        .key_or("_sun_color", Kind::Color, "1 1 1", "Its hue")
        .key_or("_sun_radius", Kind::Amount, 0.57, "Its size in degrees, which softens its shadows")
        .key("_sun_ambient", Kind::Amount, "The strength of the light that sky faces shed")
        .key("_minlight", Kind::Amount, "A strength of light that everything seen gets")
        .key_or("_surflightscale", Kind::Amount, 1, "Multiplies the light of every glowing face")
        .key("_exposure", Kind::Amount, "Stops to brighten the picture by, from -10 to 10")
        .key("_fog_distance", Kind::Number, "Gives fog, which hides half of what is this many units away")
        .key("_fog_base", Kind::Amount, "The height at which it is that thick")
        .number("_fog_height", 256.0, "It is half as thick this many units higher")
        .key_or("_fog_color", Kind::Color, "1 1 1", "The share of light that it scatters. Dark is smoke")
        .key_or("_fog_anisotropy", Kind::Amount, 0.5, "Up to 0.95: how much more it glows against the light")
}

pub(super) fn of_light(manual: Manual) -> Manual {
    let manual = manual
        .key_or("_color", Kind::Color, "1 1 1", "Its hue")
        .key_or("_radius", Kind::Amount, 4, "Its size in units, which softens its shadows")
        .key("style", Kind::Amount, "From 1 to 11: Quake II's flickers and pulses")
        .key("pattern", Kind::Text, "A style of its own: ten letters a second, with a dark, m as built, z twice that");
    if manual.name == "light_spotlight" {
        return manual.key("intensity", Kind::Number, "Its strength at 128 units: 100 is a well-lit wall").number(
            "angle_width",
            20.0,
            "Degrees from its axis to its edge",
        );
    }
    manual
        .number("light", 300.0, "Its strength, which falls evenly to nothing at that many units")
        .number("wait", 1.0, "Divides its reach")
        .key("delay", Kind::Amount, "At 2 it weakens as real light does, and has its strength at 128 units")
        .key("target", Kind::Target, "Makes it a spot, aimed at that")
        .number("_cone", 10.0, "Degrees from that spot's axis to its edge")
}
