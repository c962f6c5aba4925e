//! The front page, and the way into a new game.

use super::{Facts, Page, Purpose, UNSAVED, levels};
use crate::{
    play::{
        game::Situation,
        menu::row::{Deed, Row, words},
    },
    saves::{self, Slot},
};

/// By the value of `skill`.
const SKILLS: [(&str, &str); 3] = [
    ("Apprentice", "Easy. The machines are slow to strike, and strike softly."),
    ("Lamplighter", "Medium. The game as it is meant to be played."),
    ("Night warden", "Hard. They strike sooner and harder: keep to the dark."),
];

pub fn front(facts: &Facts) -> Vec<Row> {
    let situation = facts.game.situation();
    // There is something to lose only in a game of the player's own.
    let farewell = |verb, command| {
        let (loss, commands) = (UNSAVED.into(), vec![words([command])]);
        match situation {
            Situation::Local => Row::link(verb, Page::Confirm { verb, loss, commands }),
            _ => Row::button(verb, Deed::Run(commands)),
        }
    };
    let first = match situation {
        Situation::Title => continuation(),
        Situation::Ended => None,
        Situation::Local | Situation::Away => Some(Row::button("Resume", Deed::Back)),
    };
    let rows = [
        first,
        (situation == Situation::Local).then(|| Row::link("Save game", Page::Save)),
        facts.game.can_photograph().then(|| Row::button("Photo mode", Deed::Run(vec![words(["photo", "on"])]))),
        Some(Row::link("New game", Page::NewGame)),
        Some(Row::link("Load game", Page::Load)),
        Some(Row::link("Levels", Page::Levels(Purpose::Play))),
        Some(Row::link("Multiplayer", Page::Multiplayer)),
        Some(Row::link("Options", Page::Options)),
        (situation != Situation::Title).then(|| farewell("Leave game", "disconnect")),
        Some(farewell("Quit", "quit")),
    ];
    rows.into_iter().flatten().collect()
}

/// From the newest save that holds any progress.
fn continuation() -> Option<Row> {
    let (slot, _) = Slot::all().into_iter().find(|(slot, _)| slot.name != saves::AT_START)?;
    Some(Row::button("Continue", Deed::Run(vec![words(["load", &slot.name])])))
}

pub fn new_game(facts: &Facts) -> Vec<Row> {
    let row = |(skill, (name, note)): (usize, (&str, &str))| {
        let skill = skill.to_string();
        let start = levels::start(sconce_data::START_LEVEL, None, Purpose::Play, facts);
        let row = Row::button(name, Deed::Run([vec![words(["skill", &skill])], start].concat())).noting(note);
        Row { is_first_choice: facts.settings.value("skill") == skill, ..row }
    };
    SKILLS.into_iter().enumerate().map(row).collect()
}
