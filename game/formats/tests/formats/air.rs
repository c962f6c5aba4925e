//! The time of day, fog and water, as a level's author sets them.

use glam::Vec3;
use sconce_formats::{Look, MemoryFiles, space};

use crate::fixtures::*;

fn look(keys: &[(&str, &str)]) -> Look {
    level(&entity("worldspawn", keys, &cube(WALL))).1
}

fn to_sun(keys: &[(&str, &str)]) -> Vec3 {
    space::point_to_game(look(keys).sky.atmosphere.unwrap().to_sun).normalize()
}

#[test]
fn the_sun_rises_along_x_stands_in_the_south_at_noon_and_follows_the_compass() {
    assert_near(to_sun(&[("_time_of_day", "6")]), Vec3::X);
    assert_near(to_sun(&[("_time_of_day", "12:00"), ("_latitude", "45")]), Vec3::new(0.0, -1.0, 1.0).normalize());
    assert_near(to_sun(&[("_time_of_day", "18:00"), ("_north", "0")]), Vec3::Y);
    assert_near(to_sun(&[("_time_of_day", "17:30")]), to_sun(&[("_time_of_day", "17.5")]));
}

#[test]
fn a_time_of_day_replaces_the_compilers_sun() {
    assert_eq!(look(&[("_sun_light", "200")]).lights.len(), 1);
    assert!(look(&[("_sun_light", "200"), ("_time_of_day", "9")]).lights.is_empty());
}

#[test]
fn fog_hides_half_at_its_distance_and_is_half_as_thick_at_its_height() {
    assert!(look(&[]).fog.is_none());
    let keys = [("_fog_distance", "640"), ("_fog_base", "-64"), ("_fog_height", "96"), ("_fog_color", "255 51 0")];
    let fog = look(&keys).fog.unwrap();
    let halves = Vec3::new(-fog.density * 20.0, -3.0 / fog.scale_height, 0.0).exp();
    assert_near(halves.with_z(fog.base), Vec3::new(0.5, 0.5, -2.0));
    assert_near(fog.color, Vec3::new(1.0, 0.2, 0.0));
}

#[test]
fn a_value_that_is_no_use_is_ignored_with_a_warning_that_names_it() {
    let good = [("_time_of_day", "9"), ("_fog_distance", "640")];
    let plain = look(&good);
    let bad = [("_latitude", "91"), ("_haze", "nan"), ("_fog_height", "0"), ("_fog_color", "red"), ("_north", "1e99")];
    for (key, value) in bad {
        let look = look(&[good[0], good[1], (key, value)]);
        assert_eq!((look.fog, look.sky), (plain.fog, plain.sky));
        assert_one_warning(&look.warnings, &[key, value]);
    }
    for (key, value) in [("_time_of_day", "25:00"), ("_time_of_day", "5 pm"), ("_fog_distance", "-1")] {
        let look = look(&[(key, value), ("_sun_light", "200")]);
        assert!(look.fog.is_none() && look.sky.atmosphere.is_none());
        assert_one_warning(&look.warnings, &[key, value]);
    }
}

#[test]
fn a_key_that_needs_another_says_which() {
    for (key, needed) in [("_haze", "_time_of_day"), ("_fog_height", "_fog_distance")] {
        assert_one_warning(&look(&[(key, "20")]).warnings, &[key, needed]);
        assert_one_warning(&look(&[(key, "20"), (needed, " ")]).warnings, &[key, needed]);
    }
    for (guess, meant) in [("time_of_day", "_time_of_day"), ("_fog_density", "_fog_distance")] {
        assert_one_warning(&look(&[(guess, "9")]).warnings, &[guess, meant]);
    }
}

#[test]
fn the_top_of_a_water_brush_has_waves_and_takes_on_its_textures_hue_with_depth() {
    let files = MemoryFiles::new().with("textures/wall.png", png(4, |_, _| [0, 255, 0, 255]));
    let (_, look) = level_with(files, &world(&cube(&format!("{WALL} 32 16 0"))));
    let wavy: Vec<_> =
        look.meshes[0].parts.iter().filter(|part| look.materials[part.material].waves.is_some()).collect();
    assert_eq!((wavy.len(), wavy[0].triangles.len()), (1, 2));
    let volume = look.materials[wavy[0].material].volume.unwrap();
    assert!(volume.liquid && volume.absorption.y < 0.2 * volume.absorption.z.min(volume.absorption.x));
}
