//! The keys of a level's look, which the server's manuals offer though the server does not read them.

use sconce_formats::Level;
use sconce_game_tests::Layout;
use sconce_server::Server;

/// Keys that others need if they are to count.
const SETTINGS: [&[(&str, &str)]; 2] = [
    &[("skyrotate", "1"), ("_sun_light", "50"), ("_fog_distance", "900"), ("target", "mark")],
    &[("_time_of_day", "9")],
];
/// Each key takes one of these.
const VALUES: [&str; 6] = ["2", "0.25", "0.2 0.4 0.9", "30 -45", "mark", "az"];

/// As text, for a level with a glowing face, a sky face and an entity with these keys.
fn look<'a>(class: &str, keys: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let level = Layout::field().filled(0, 4).block([0.0, 0.0, 64.0], [8.0, 8.0, 72.0]);
    let level = level.entity("info_null", &[("targetname", "mark"), ("origin", "64 0 0")]).entity("light", &[]);
    let level = level.entity("light_spotlight", &[]).text().replace(" 1 1\n", " 1 1 0 1 100\n");
    let name = format!("\"classname\" \"{class}\"\n");
    let keys = String::from_iter(keys.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")));
    let files = Layout::default().files().with("maps/own.map", level.replace(&name, &format!("{name}{keys}")));
    let mut look = Level::load(&files, "own").unwrap().look(&files);
    // A sky that is missing shows only as a warning.
    look.warnings.retain(|warning| warning.contains("env/"));
    format!("{look:?}")
}

#[test]
fn each_key_offered_for_the_look_changes_it_and_its_default_does_not() {
    let server = Server::builder().build();
    for manual in server.manuals().filter(|it| ["worldspawn", "light", "light_spotlight"].contains(&it.name)) {
        for key in manual.keys.iter().filter(|key| !["message", "gravity"].contains(&key.name)) {
            let matters = |value: &str| {
                SETTINGS.iter().any(|setting| {
                    let others = || setting.iter().copied().filter(|&(name, _)| name != key.name);
                    look(manual.name, others()) != look(manual.name, others().chain([(key.name, value)]))
                })
            };
            assert!(VALUES.into_iter().any(matters), "{} of {} does nothing", key.name, manual.name);
            assert!(key.default.is_empty() || !matters(&key.default), "{} has another default", key.name);
        }
    }
}
