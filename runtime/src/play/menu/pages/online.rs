//! Hosting and joining.

use super::{Page, Purpose};
use crate::{
    play::menu::row::{Blank, Deed, Range, Row, words},
    recent,
    settings::Settings,
};

const MODES: [(&str, &str); 3] = [("deathmatch", "Deathmatch"), ("teams", "Teams"), ("coop", "Co-op")];
const FRAG_LIMITS: [(&str, &str); 5] = [("0", "None"), ("10", "10"), ("20", "20"), ("30", "30"), ("50", "50")];
const TIME_LIMITS: [(&str, &str); 5] =
    [("0", "None"), ("5", "5 minutes"), ("10", "10 minutes"), ("15", "15 minutes"), ("30", "30 minutes")];
const BOTS: Range = Range { least: 0.0, most: 15.0, step: 1.0, show: |bots| format!("{bots:.0}") };

pub fn multiplayer() -> Vec<Row> {
    vec![
        Row::link("Host a game", Page::Host).noting("Play against bots, or with whoever joins this machine."),
        Row::link("Join a game", Page::Join).noting("Go to a server by its address."),
        Row::link("Player", Page::Player).noting("What others call you, and how they see you."),
    ]
}

pub fn host(settings: &Settings) -> Vec<Row> {
    vec![
        Row::choice("Mode", settings, "host_mode", &MODES),
        Row::slider("Bots", settings, "host_bots", BOTS),
        Row::choice("Score to win", settings, "frag_limit", &FRAG_LIMITS),
        Row::choice("Time limit", settings, "time_limit", &TIME_LIMITS),
        Row::switch("Let others join", settings, "host_open")
            .noting("The game listens on UDP port 27480. The console shows the addresses to give out."),
        password(settings).noting("Guests must give it. It lasts until you quit."),
        Row::heading("Ready"),
        Row::link("Choose a level and begin", Page::Levels(Purpose::Host)),
    ]
}

pub fn join(settings: &Settings) -> Vec<Row> {
    let address = Row::field("Address", String::new(), Blank::Server)
        .noting("Such as example.org or 192.0.2.1:27480. Entering it joins the server.");
    let mut rows = vec![address, password(settings).noting("If the server asks for one.")];
    let servers = recent::SERVERS.list();
    rows.extend((!servers.is_empty()).then(|| Row::heading("Recent servers")));
    rows.extend(servers.iter().map(|server| Row::button(server, Deed::Run(vec![words(["connect", server])]))));
    rows
}

fn password(settings: &Settings) -> Row {
    let shown = if settings.choices().online.password.is_empty() { "None" } else { "••••••" };
    Row::field("Password", shown.into(), Blank::Password)
}
