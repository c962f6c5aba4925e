//! Mistakes in a level's entities that do not stop it from loading.

use std::collections::{BTreeMap, BTreeSet};

use sconce_formats::{Contents, Entity as Keys, Level};
use sconce_shared::collision::Aabb;
use sconce_shared::movement::Pawn;
use sconce_shared::{Angles, MODEL_CLASS, Start};

use crate::manual::{Key, Kind, Manual, Port};
use crate::registry::Classes;
use crate::script::Hook;
use crate::signal::Wire;
use crate::{TRIGGER, World};

/// So many unknown classes, and broken wires, are named as a level begins.
const MAX_NAMED: usize = 12;

/// One for each kind of mistake, placed at the first entity that makes it. `world` is the level, just begun.
pub(crate) fn problems(level: &Level, world: &World) -> Vec<String> {
    let auditor = Auditor::new(level, world);
    let has_start = level.entities.iter().any(|keys| Start::of(keys).is_some());
    let no_start = format!("{}: it has no start: add an info_player_start, or `@` to a grid", level.label);
    let remarks = remarks(level, |keys| auditor.mistake(keys));
    (!has_start).then_some(no_start).into_iter().chain(remarks).chain(world.scripts.errors()).collect()
}

/// The first few of those that are about wires.
pub(crate) fn broken_wires(level: &Level, world: &World) -> Vec<String> {
    let auditor = Auditor::new(level, world);
    remarks(level, |keys| auditor.broken_wire(keys)).take(MAX_NAMED).collect()
}

fn remarks(level: &Level, mistake: impl Fn(&Keys) -> Option<String>) -> impl Iterator<Item = String> {
    let mut mistakes = BTreeMap::new();
    for keys in &level.entities {
        if let Some(text) = mistake(keys) {
            mistakes.entry(text).or_insert((keys, 0)).1 += 1;
        }
    }
    mistakes.into_iter().map(|(text, (first, count))| match count {
        1 => level.remark(first, &text),
        _ => level.remark(first, &format!("{text} (the first of {count})")),
    })
}

/// A warning that names them, if the level has any.
pub(crate) fn unknown_classes(level: &Level, classes: &Classes) -> Option<String> {
    let unknown: BTreeSet<_> = level.entities.iter().map(Keys::classname).filter(|it| !classes.knows(it)).collect();
    let named = unknown.iter().take(MAX_NAMED).map(|class| format!("{class:.64}")).collect::<Vec<_>>().join(", ");
    let more = if unknown.len() > MAX_NAMED { ", and more that `sconce check` lists" } else { "" };
    let text = format!("{}: entities of unknown classes do nothing: {named}{more}", level.label);
    (!unknown.is_empty()).then(|| sconce_formats::printable(&text))
}

fn is_between_words(mark: char) -> bool {
    !mark.is_alphanumeric() && mark != '_'
}

struct Auditor<'a> {
    world: &'a World,
    common: Manual,
    /// Every word in its scripts, in lower case. A script may make what one names, or emit it.
    words: BTreeSet<String>,
    /// By name in lower case, at any skill: the classes so named, or `None` for one that a script listens to.
    receivers: BTreeMap<String, BTreeSet<Option<&'a str>>>,
}

impl<'a> Auditor<'a> {
    fn new(level: &'a Level, world: &'a World) -> Self {
        let mut receivers = BTreeMap::<_, BTreeSet<_>>::new();
        for (keys, name) in level.entities.iter().filter_map(|keys| Some((keys, keys.get("targetname")?))) {
            let is_heard = keys.get("script").is_some() || world.level_script_has(Hook::Signal);
            receivers.entry(name.to_lowercase()).or_default().insert((!is_heard).then(|| keys.classname()));
        }
        let texts = world.scripts.sources().into_values().map(|text| String::from_utf8_lossy(&text).to_lowercase());
        let words = texts.flat_map(|text| Vec::from_iter(text.split(is_between_words).map(String::from)));
        let words = words.filter(|word| !word.is_empty()).collect();
        Self { world, common: Manual::common(), words, receivers }
    }

    fn mistake(&self, keys: &Keys) -> Option<String> {
        let (class, origin, solids) = (keys.classname(), keys.origin().as_dvec3(), self.world.solids());
        let is_lamp = class.starts_with("light") && keys.get("_sun").is_none();
        let is_stuck = |pawn: Pawn| solids.overlaps(pawn.hull(), pawn.origin(), Contents::BLOCKS_PLAYERS);
        Some(if !self.world.setting.classes.knows(class) {
            format!("the class \"{class:.64}\" is unknown, and does nothing")
        } else if let Some(meant) = self.meant_by(class) {
            format!("the class \"{class:.64}\" is not Sconce's: is it {meant}?")
        } else if class == MODEL_CLASS && keys.get("model").is_none() && keys.get("script").is_none() {
            format!("a {MODEL_CLASS} has no \"model\" key, and is left out")
        } else if is_lamp && keys.get("origin").is_none() {
            "a light has no \"origin\" key".into()
        } else if is_lamp && solids.overlaps(Aabb::cube(0.0), origin, Contents::SOLID) {
            "a light is inside a solid brush".into()
        } else if Start::of(keys).is_some() && is_stuck(Pawn::new(origin, Angles::default(), solids)) {
            "a start is inside a brush, so a player there cannot move".into()
        } else if class.starts_with("monster_") && is_stuck(Pawn::new(origin, Angles::default(), solids)) {
            "a monster is inside a brush: it needs a player's room, with its origin 24 units above the floor".into()
        } else if class == "light_sconce" && keys.get("target").is_some() && keys.spawnflags() & 1 == 0 {
            "a light_sconce has a target but is lit already: give it the flag \"Starts cold\"".into()
        } else {
            self.broken_wire(keys).or_else(|| self.broken_key(keys))?
        })
    }

    /// The class that one is a slip of the finger away from. Such a one is still played as a light, an item or a monster.
    fn meant_by(&self, class: &str) -> Option<&'static str> {
        let names = || self.world.setting.classes.manuals().map(|manual| manual.name);
        let is_near = |name: &&str| strsim::osa_distance(name, &class[..class.floor_char_boundary(64)]) == 1;
        names().all(|name| name != class).then(|| names().find(is_near))?
    }

    fn broken_wire(&self, keys: &Keys) -> Option<String> {
        Wire::all_in(keys).find_map(|wire| wire.and_then(|wire| self.check_wire(keys, &wire)).err())
    }

    fn broken_key(&self, keys: &Keys) -> Option<String> {
        let own = &self.world.setting.classes.manual(keys.classname())?.keys;
        let common = self.common.keys.iter().filter(|key| own.iter().all(|it| it.name != key.name));
        own.iter().chain(common).find_map(|Key { name, kind, .. }| {
            let value = keys.get(name).map(str::trim).filter(|value| !value.is_empty())?;
            let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
            match kind {
                Kind::Target if !self.may_be_named(value) => {
                    Some(format!("\"{name}\" is \"{value:.64}\", which nothing is named"))
                }
                Kind::Choice(words) if !is_among(words) && value.parse::<f32>().is_err() => {
                    Some(format!("\"{name}\" is \"{value:.64}\", and not one of {}", words.join(", ")))
                }
                _ => None,
            }
        })
    }

    fn may_be_named(&self, name: &str) -> bool {
        name.starts_with('!') || self.receivers.contains_key(&name.to_lowercase()) || self.is_in_a_script(name)
    }

    /// A number at its end may have been counted out.
    fn is_in_a_script(&self, name: &str) -> bool {
        let is_there =
            |word: &str| self.words.contains(word) || self.words.contains(word.trim_end_matches(char::is_numeric));
        // What a stopped one would have done is not known.
        self.world.scripts.errors().next().is_some() || name.to_lowercase().split(is_between_words).all(is_there)
    }

    fn check_wire(&self, keys: &Keys, Wire { output, target, signal, .. }: &Wire) -> Result<(), String> {
        let (class, name) = (keys.classname(), &signal.name);
        let may_be_scripted = self.is_in_a_script(output) || self.is_in_a_script(&format!("on{output}"));
        let outputs = self.ports(class, |manual| &manual.outputs);
        if !may_be_scripted && !outputs.iter().any(|it| it.eq_ignore_ascii_case(&format!("on{output}"))) {
            return Err(format!("a {class:.64} has no output \"on{output:.64}\"; it has {}", outputs.join(", ")));
        }
        let Some(receivers) = self.receivers.get(&target.to_lowercase()) else {
            let may_appear = self.may_be_named(target);
            return may_appear.then_some(()).ok_or(format!("a wire leads to \"{target:.64}\", which nothing is named"));
        };
        let signals = |class| self.ports(class, |manual| &manual.signals);
        let takes_it = |class| name == TRIGGER || signals(class).iter().any(|it| it.eq_ignore_ascii_case(name));
        match receivers.first() {
            Some(Some(class)) if !receivers.iter().flatten().any(|class| takes_it(class)) => {
                Err(format!("a {class:.64} takes no signal \"{name:.64}\"; it takes {}", signals(class).join(", ")))
            }
            _ => Ok(()),
        }
    }

    fn ports(&self, class: &str, of: fn(&Manual) -> &Vec<Port>) -> Vec<&'static str> {
        let manuals = self.world.setting.classes.manual(class).into_iter().chain([&self.common]);
        manuals.flat_map(of).map(Port::name).collect()
    }
}
