//! Data files as people write them, and commands as they type them.

use sconce_formats::Files;
use sconce_net::Link;
use sconce_shared::message::{Message, Request};

use crate::village::*;

fn text_of(file: &str) -> String {
    String::from_utf8(shipped().read(file).unwrap()).unwrap()
}

#[test]
fn a_wrong_data_file_is_named_with_its_cause() {
    let mut village = Village::new(Database::file());
    village.servers.clear();
    for (file, from, to, cause) in [
        ("items.toml", "price = 4", "prise = 4", "items.toml:9: unknown field `prise`"),
        ("items.toml", "[coin]", "[Coin]", "[Coin] must be named by words in lower case"),
        ("items.toml", "[coin]", "[cash]", "it must have [coin]"),
        ("recipes.toml", "ore = 2", "oar = 2", "[ingot] names \"oar\", which is not in items.toml"),
        ("recipes.toml", "seconds = 2", "seconds = nan", "from 0 to 1000000"),
        ("breeds.toml", "\"patrol\"", "\"patroll\"", "not in behaviours.lua"),
        ("spawns.toml", "count = 12", "count = 99999", "more than 4096"),
        ("weather.toml", "day_minutes = 48", "day_minutes = 0", "a minute or more"),
        ("behaviours.lua", "local behaviours = {}", "while true do end", "it ran too long"),
        ("behaviours.lua", "local behaviours = {}", "local = ", "line:"),
    ] {
        let file = format!("realm/{file}");
        village.files = shipped().with(&file, text_of(&file).replacen(from, to, 1)).into();
        let error = village.add_server().unwrap_err().to_string();
        assert!(error.starts_with(&file) && error.contains(cause), "{error}");
    }
}

#[test]
fn data_files_may_be_saved_as_windows_saves_them() {
    let files = shipped().list("realm").into_iter().fold(shipped(), |files, name| {
        files.with(
            &name,
            format!("\u{feff}{}", text_of(&name).replace('\n', "\r\n").replace("at_start = 20", "at_start = 21")),
        )
    });
    let mut village = Village::of(Database::file(), files);
    let ada = village.newcomer("Ada");
    assert_eq!(village.inventory(ada), "bread 2, coin 21");
}

#[test]
fn no_jumble_of_commands_breaks_the_realm_or_makes_money() {
    const WORDS: &str =
        "Ada Bob ada coin coin bread bread 1 2 5 0 -1 4294967296 1e9 nan ' \"; %s $1 \\ ǅß 💥 red leader light";
    const COMMANDS: &str = "trade trade accept accept accept offer offer confirm confirm withhold cancel decline drop take \
        take invite leave group duel yield attack stop cast ignore tell createguild guildinvite rank expel leaveguild \
        disbandguild guild roster create play help return home give teleport hour who craft gather";
    let (words, commands) = (Vec::from_iter(WORDS.split(' ')), Vec::from_iter(COMMANDS.split_whitespace()));
    let (mut village, mut dice) = (Village::new(Database::file()), fastrand::Rng::with_seed(2));
    let both = ["Ada", "Bob"].map(|name| village.newcomer(name));
    for _ in 0..1200 {
        let line = Vec::from_iter((0..dice.usize(..3)).map(|_| *dice.choice(&words).unwrap())).join(" ");
        village.send(both[dice.usize(..2)], &format!("/{} {line}", dice.choice(&commands).unwrap()));
    }
    village.say(both[0], "/ignore", "You ignore");
    while village.say(both[0], "/take", "i").contains("You pick up") {}
    let rows = both.map(|who| village.page(who, "/inventory")).concat();
    let total = |item: &str| rows.iter().filter_map(|row| row.strip_prefix(item)?.parse::<u32>().ok()).sum::<u32>();
    assert_eq!((total("coin "), total("bread ")), (40, 4));
}

#[test]
fn any_mail_from_a_stranger_only_has_them_dropped() {
    let (mut village, mut dice) = (Village::new(Database::file()), fastrand::Rng::with_seed(3));
    for _ in 0..200 {
        let bytes = Vec::from_iter((0..dice.usize(..24)).map(|_| if dice.bool() { dice.u8(..3) } else { dice.u8(..) }));
        let mut link = village.link(0);
        link.send_reliable(&Request::Mail("npcs".into(), bytes).encode());
        village.run_seconds(0.1);
        assert!(sconce_shared::ServerGame::clients(&village.servers[0]).is_empty());
    }
}
