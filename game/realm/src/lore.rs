//! The data files under `realm/`, which are read once, and checked against each other.

use std::collections::BTreeMap;

use sconce_formats::{Files, decode_text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::Error;
use crate::bag::Bag;
use crate::npcs::{BEHAVIOURS, Minds};
use crate::people::Stats;
use crate::words::{self, Answer};

/// What merchants take and give.
pub(crate) const MONEY: &str = "coin";
pub(crate) const MAX_NPCS: u32 = 4096;
const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 24;

pub(crate) type Table<T> = BTreeMap<String, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Item {
    pub about: String,
    pub model: Option<String>,
    /// What a merchant asks for one. They pay half.
    pub price: u32,
    /// Of all that someone carries, the best for each counts.
    pub damage: u16,
    pub armour: u16,
    /// Using one uses it up, and restores so much health.
    pub heals: u16,
    /// How many a new character has.
    pub at_start: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spell {
    pub about: String,
    pub mana: u32,
    pub seconds: Amount,
    /// With this, it is cast at a foe.
    pub damage: u16,
    pub heals: u16,
    /// How long its armour and its aura last.
    pub lasts: Amount,
    pub armour: u16,
    pub aura: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    pub station: String,
    pub takes: Bag,
    pub makes: Bag,
    pub seconds: Amount,
    pub skill: String,
    #[serde(default)]
    pub level: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resource {
    pub gives: Bag,
    pub seconds: Amount,
    pub skill: String,
    pub regrows: Amount,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Breed {
    /// One of these: a model's file, or a look such as a character has.
    pub model: Option<String>,
    pub look: String,
    pub stats: Stats,
    /// It is what the killer gets.
    pub carries: Bag,
    pub sells: Vec<String>,
    /// Players may attack it, and it them.
    pub is_wild: bool,
    pub behaviours: Vec<String>,
    pub lines: Vec<String>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spawn {
    pub level: String,
    pub breed: String,
    /// The names of `realm_site`s: the first is its home, and a patrol walks them all. With none, it is the start.
    #[serde(default)]
    pub sites: Vec<String>,
    pub count: u32,
    #[serde(default)]
    pub radius: Amount,
    pub returns: Amount,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sky {
    /// How often it comes, against the others.
    pub weight: u16,
    pub cloud: Amount,
    pub rain: Amount,
    pub fog: Amount,
    pub strikes_a_minute: Amount,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Climate {
    pub day_minutes: u16,
    /// How long each sky lasts.
    pub spell_minutes: u16,
    pub skies: Table<Sky>,
}

/// Seconds, units or a share: a number from nothing to a million.
#[derive(Clone, Copy, Default)]
pub(crate) struct Amount(pub f32);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Some(f32::deserialize(deserializer)?).filter(|number| (0.0..=1e6).contains(number));
        number.map(Self).ok_or_else(|| serde::de::Error::custom("it must be from 0 to 1000000"))
    }
}

pub(crate) struct Lore {
    pub items: Table<Item>,
    pub spells: Table<Spell>,
    pub recipes: Table<Recipe>,
    pub resources: Table<Resource>,
    pub breeds: Table<Breed>,
    pub spawns: Table<Spawn>,
    pub climate: Climate,
    /// Lua, for the programs that drive NPCs.
    pub behaviours: String,
}

impl Lore {
    pub fn read(files: &dyn Files) -> Result<Self, Error> {
        let lore = Self {
            items: table(files, "items")?,
            spells: table(files, "spells")?,
            recipes: table(files, "recipes")?,
            resources: table(files, "resources")?,
            breeds: table(files, "breeds")?,
            spawns: table(files, "spawns")?,
            climate: parse(files, "weather")?,
            behaviours: text(files, BEHAVIOURS)?,
        };
        lore.check(&Minds::new(&lore.behaviours)?).map(|()| lore)
    }

    fn check(&self, minds: &Minds) -> Result<(), Error> {
        let known = |file: &str, entry: &str, item: &str| {
            require(
                self.items.contains_key(item),
                file,
                format!("[{entry}] names {item:?}, which is not in items.toml"),
            )
        };
        let all_known =
            |file: &str, entry: &str, bag: &Bag| bag.iter().try_for_each(|(item, _)| known(file, entry, item));
        require(self.items.contains_key(MONEY), "items", format!("it must have [{MONEY}]"))?;
        for (name, recipe) in &self.recipes {
            [&recipe.takes, &recipe.makes].into_iter().try_for_each(|bag| all_known("recipes", name, bag))?;
        }
        self.resources.iter().try_for_each(|(name, resource)| all_known("resources", name, &resource.gives))?;
        for (name, breed) in &self.breeds {
            all_known("breeds", name, &breed.carries)?;
            breed.sells.iter().try_for_each(|item| known("breeds", name, item))?;
            for it in &breed.behaviours {
                require(minds.has(it), "breeds", format!("[{name}] names {it:?}, which is not in behaviours.lua"))?;
            }
        }
        for (name, Spawn { breed, count, .. }) in &self.spawns {
            require(
                self.breeds.contains_key(breed),
                "spawns",
                format!("[{name}] names {breed:?}, which is not in breeds.toml"),
            )?;
            require(*count <= MAX_NPCS, "spawns", format!("[{name}] has more than {MAX_NPCS}"))?;
        }
        let Climate { day_minutes, spell_minutes, skies } = &self.climate;
        require(*day_minutes.min(spell_minutes) > 0, "weather", "a day and a spell must last a minute or more".into())?;
        require(skies.values().any(|sky| sky.weight > 0), "weather", "some sky must have a weight".into())?;
        skies.iter().try_for_each(|(name, sky)| {
            let are_shares = [sky.cloud, sky.rain, sky.fog].iter().all(|share| share.0 <= 1.0);
            require(are_shares, "weather", format!("the cloud, rain and fog of {name} must be from 0 to 1"))
        })
    }
}

/// The entry that a player means: by its name, its plural, or a part that only it has.
pub(crate) fn find<'a, T>(table: &'a Table<T>, kind: &str, typed: &str) -> Answer<(&'a str, &'a T)> {
    let exact = table.get_key_value(typed).or_else(|| table.get_key_value(typed.strip_suffix('s')?));
    let matches = exact.map_or_else(|| Vec::from_iter(table.iter().filter(|it| it.0.contains(typed))), |it| vec![it]);
    match matches[..] {
        [(name, entry)] => Ok((name, entry)),
        [] => Err(format!("There is no {kind} called {typed:.32}.").into()),
        _ => Err(format!("Which {kind}: {}?", words::list(matches.iter().map(|it| it.0).take(8))).into()),
    }
}

fn require(is_so: bool, file: &str, problem: String) -> Result<(), Error> {
    if is_so { Ok(()) } else { Err(Error::Data { file: format!("realm/{file}.toml"), problem }) }
}

fn table<T: DeserializeOwned>(files: &dyn Files, file: &str) -> Result<Table<T>, Error> {
    let table: Table<T> = parse(files, file)?;
    for name in table.keys() {
        let is_plain = name.split(' ').all(|word| !word.is_empty() && word.chars().all(char::is_lowercase));
        let rule = format!("[{name:.64}] must be named by words in lower case, of {MAX_NAME_BYTES} bytes at most");
        require(is_plain && name.len() <= MAX_NAME_BYTES, file, rule)?;
    }
    Ok(table)
}

fn parse<T: DeserializeOwned>(files: &dyn Files, file: &str) -> Result<T, Error> {
    let file = format!("realm/{file}.toml");
    let text = text(files, &file)?;
    toml::from_str(&text).map_err(|error| {
        let line = text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
        Error::Data { file: format!("{file}:{}", line + 1), problem: error.message().into() }
    })
}

fn text(files: &dyn Files, file: &str) -> Result<String, Error> {
    let error = |problem: String| Error::Data { file: file.into(), problem };
    let bytes = files.read(file).map_err(|cause| error(cause.to_string()))?;
    let text = (bytes.len() <= MAX_FILE_BYTES).then(|| decode_text(&bytes));
    text.ok_or_else(|| error(format!("it is over {MAX_FILE_BYTES} bytes")))
}
