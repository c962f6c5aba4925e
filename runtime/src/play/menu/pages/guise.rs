//! The player's name, model and skin.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use sconce_formats::{Files, SearchPath};
use sconce_shared::{Guise, MenuControl};

use super::{Facts, capitalised, short_name};
use crate::{
    content,
    play::menu::row::{Blank, Deed, Row},
    recent,
    settings::Setting,
};

const OWN_SKINS: [(&str, &str); 3] = [("none", "Brass"), ("red", "Red"), ("blue", "Blue")];
/// Quake II's own, which are found even in an archive. Others must have a folder.
const STOCK_MODELS: [&str; 3] = ["cyborg", "female", "male"];
const IMAGES: &[&str] = &["pcx", "png", "tga", "jpg"];

pub fn rows(facts: &Facts) -> Vec<Row> {
    let (settings, models) = (facts.settings, models());
    let worn = &settings.choices().preferences.guise.model;
    let wear = |model: &str, skin: &str| vec![Setting::variable("model", model), Setting::variable("skin", skin)];
    let others = models.iter().filter_map(|(model, skins)| Some(wear(model, skins.first()?)));
    let model = Row::new(
        "Model",
        MenuControl::Choice(if worn.is_empty() { "Lamplighter".into() } else { capitalised(worn) }),
        Deed::Step {
            options: [wear("none", "none")].into_iter().chain(others).collect(),
            current: models.keys().position(|model| model == worn).map_or(0, |place| place + 1),
        },
    );
    let skins = match models.get(worn) {
        Some(skins) => skins.iter().map(|skin| (skin.as_str(), skin.as_str())).collect(),
        None => OWN_SKINS.to_vec(),
    };
    vec![
        Row::field("Name", settings.value("name"), Blank::Variable("name")).noting("What other players call you."),
        model.noting(
            "A model from players/ is seen in levels of its own game folder. Whoever lacks it sees a lamplighter.",
        ),
        Row::choice("Skin", settings, "skin", &skins).noting("In a game of teams, you wear your team's colour."),
    ]
}

/// Those in the remembered game folders that have a skin, each with all that it has.
fn models() -> BTreeMap<String, BTreeSet<String>> {
    let (mut files, mut names) = (SearchPath::default(), BTreeSet::from(STOCK_MODELS.map(String::from)));
    for folder in recent::FOLDERS.list().iter().filter(|folder| files.add_folder(folder).is_ok()) {
        let entries = fs::read_dir(Path::new(folder).join("players")).into_iter().flatten().flatten();
        names.extend(entries.map(|entry| short_name(&entry.path()).to_lowercase()));
    }
    names.retain(|name| is_safe(name) && files.version(&format!("players/{name}/tris.md2")).is_some());
    let models = names.into_iter().map(|name| (skins(&files.list(&format!("players/{name}"))), name));
    models.filter(|(skins, _)| !skins.is_empty()).map(|(skins, name)| (name, skins)).collect()
}

/// A skin has an icon beside it, which tells it from a weapon's. Where none has, any image may be one.
fn skins(files: &[String]) -> BTreeSet<String> {
    let images = files.iter().map(Path::new).filter(|file| content::has_extension(file, IMAGES));
    let stems = BTreeSet::from_iter(images.filter_map(|file| file.file_stem()?.to_str()).filter(|stem| is_safe(stem)));
    let with_icons = Vec::from_iter(stems.iter().copied().filter(|stem| stems.contains(&*format!("{stem}_i"))));
    let skins = if with_icons.is_empty() { Vec::from_iter(stems) } else { with_icons };
    skins.into_iter().map(Into::into).collect()
}

fn is_safe(name: &str) -> bool {
    Guise::new(name, "").model == name
}
