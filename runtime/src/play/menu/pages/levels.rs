//! The levels that ship, the game folders that are remembered, and the way to another.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use directories::BaseDirs;
use sconce_formats::{Files, Level, SearchPath};
use sconce_shared::MenuControl;

use super::{Facts, Page, Purpose, capitalised, short_name};
use crate::{
    content,
    play::menu::row::{Blank, Deed, Row, words},
    recent,
};

/// In the order that they are listed. Any other follows them.
const SHIPPED: [(&str, &str); 4] =
    [("foundry", "Part one"), ("cistern", "Part two"), ("observatory", "Part three"), ("crucible", "Arena")];
const MAX_BROWSED: usize = 1000;

pub fn all(purpose: Purpose, facts: &Facts) -> Vec<Row> {
    let mut shipped = Vec::from_iter(levels_in(&SearchPath::new(sconce_data::FILES)));
    let place = |level: &str| SHIPPED.iter().position(|&(known, _)| known == level);
    shipped.sort_by_key(|level| place(level).unwrap_or(SHIPPED.len()));
    let is_contest = matches!(purpose, Purpose::Host) && facts.settings.value("host_mode") != "coop";
    let shipped = shipped.iter().map(|level| {
        let remark = place(level).map_or("", |place| SHIPPED[place].1);
        let deed = Deed::Run(start(level, None, purpose, facts));
        let row = Row::new(capitalised(level), MenuControl::Remark(remark.into()), deed);
        Row { is_first_choice: is_contest && remark == "Arena", ..row }
    });
    let folders = recent::FOLDERS
        .list()
        .into_iter()
        .map(|folder| Row::link(&short_name(Path::new(&folder)), Page::Folder(folder.clone(), purpose)).noting(folder));
    let home = BaseDirs::new().map_or_else(|| "/".into(), |folders| folders.home_dir().to_owned());
    let add = Row::link("Add a folder...", Page::Browse(home))
        .noting("A game folder holds maps/, or archives that do, as Quake II's baseq2 does.");
    [Row::heading("Sconce")]
        .into_iter()
        .chain(shipped)
        .chain([Row::heading("Game folders")])
        .chain(folders)
        .chain([add])
        .collect()
}

pub fn in_folder(folder: &str, purpose: Purpose, facts: &Facts) -> Vec<Row> {
    let mut files = SearchPath::default();
    let problem = files.add_folder(folder).err().map(|_| "It cannot be read");
    let level = |name: String| Row::button(&name, Deed::Run(start(&name, Some(folder), purpose, facts))).noting(folder);
    let mut rows = Vec::from_iter(levels_in(&files).into_iter().map(level));
    rows.push(Row::heading(problem.unwrap_or(if rows.is_empty() { "It has no levels" } else { "This folder" })));
    rows.push(Row::button("Forget it", Deed::Forget(folder.into())).noting("Nothing is deleted."));
    rows
}

pub fn browse(folder: &Path) -> Vec<Row> {
    let listing = fs::read_dir(folder);
    let problem = listing.as_ref().err().map(|error| format!("It cannot be read: {error}."));
    let entries = listing.into_iter().flatten().flatten().map(|entry| entry.path());
    let (mut inner, files): (Vec<PathBuf>, Vec<_>) = entries.partition(|path| path.is_dir());
    inner.retain(|path| !short_name(path).starts_with('.'));
    inner.sort_by_key(|path| short_name(path).to_lowercase());
    let is_games = inner.iter().any(|path| short_name(path).eq_ignore_ascii_case("maps"))
        || files.iter().any(|path| content::has_extension(path, &["pak", "pkz"]));

    let path = folder.display().to_string();
    let verdict = if is_games { "This is a game folder." } else { "Go to one that holds maps/, or a .pak or .pkz." };
    let note = format!("{path}\n\n{}", problem.as_deref().unwrap_or(verdict));
    let add = Row { is_first_choice: true, ..Row::button("Add this folder", Deed::Remember(folder.into())) };
    let rows = [
        Some(Row::field("Path", path, Blank::Folder)),
        is_games.then_some(add),
        folder.parent().map(|parent| Row::link("Up a folder", Page::Browse(parent.into()))),
        (!inner.is_empty()).then(|| Row::heading("Folders in it")),
    ];
    let inner = inner.iter().take(MAX_BROWSED).map(|path| Row::link(&short_name(path), Page::Browse(path.clone())));
    rows.into_iter().flatten().chain(inner).map(|row| row.noting(&note)).collect()
}

/// The commands that begin a game on a level.
pub fn start(level: &str, folder: Option<&str>, purpose: Purpose, facts: &Facts) -> Vec<Vec<String>> {
    let (map, value) = (["map", level].into_iter().chain(folder).map(Into::into), |name| facts.settings.value(name));
    let is_astray = folder.is_none() && facts.game.has_borrowed_folder();
    let commands = match purpose {
        Purpose::Play => vec![
            (facts.game.has_company() || is_astray).then(|| words(["disconnect"])),
            Some(words(["once", "mode", "single"])),
            Some(map.collect()),
        ],
        Purpose::Host => {
            let (is_open, is_hosting) = (facts.settings.choices().hosting.is_open, facts.game.is_hosting());
            vec![
                ((is_hosting && !is_open) || is_astray).then(|| words(["disconnect"])),
                Some(words(["once", "mode", &value("host_mode")])),
                Some(map.collect()),
                Some(words(["bots", &value("host_bots")])),
                (is_open && (!is_hosting || is_astray)).then(|| words(["host"])),
            ]
        }
    };
    commands.into_iter().flatten().collect()
}

/// A text file beside a level is far more often its notes than a level itself.
fn levels_in(files: &SearchPath) -> BTreeSet<String> {
    let names = files.list("maps");
    let is_level =
        |path: &&Path| content::has_extension(path, Level::EXTENSIONS) && !content::has_extension(path, &["txt"]);
    names.iter().map(Path::new).filter(is_level).filter_map(|path| Some(path.file_stem()?.to_str()?.into())).collect()
}
