//! Mistakes in a level's entities that do not stop it from loading.

use std::collections::BTreeMap;

use sconce_formats::{Contents, Entity as Keys, Level};
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::Pawn;
use sconce_shared::{Angles, MODEL_CLASS, Start};

use crate::class::Classes;
use crate::signal::Wire;

/// One for each kind of mistake, placed at the first entity that makes it.
pub(crate) fn problems(level: &Level, classes: &Classes, solids: &Solids) -> Vec<String> {
    let mut mistakes = BTreeMap::new();
    for keys in &level.entities {
        if let Some(text) = mistake(keys, classes, solids) {
            mistakes.entry(text).or_insert((keys, 0)).1 += 1;
        }
    }
    let remarks = mistakes.into_iter().map(|(text, (first, count))| match count {
        1 => level.remark(first, &text),
        _ => level.remark(first, &format!("{text} (the first of {count})")),
    });
    let has_start = level.entities.iter().any(|keys| Start::of(keys).is_some());
    let no_start = format!("{}: it has no start: add an info_player_start, or `@` to a grid", level.label);
    (!has_start).then_some(no_start).into_iter().chain(remarks).collect()
}

fn mistake(keys: &Keys, classes: &Classes, solids: &Solids) -> Option<String> {
    let (class, origin) = (keys.classname(), keys.origin().as_dvec3());
    let is_lamp = class.starts_with("light") && keys.get("_sun").is_none();
    let is_stuck = |pawn: Pawn| solids.overlaps(pawn.hull(), pawn.origin(), Contents::BLOCKS_PLAYERS);
    Some(if !classes.knows(class) {
        format!("the class \"{class:.64}\" is unknown, and does nothing")
    } else if class == MODEL_CLASS && keys.get("model").is_none() {
        format!("a {MODEL_CLASS} has no \"model\" key, and is left out")
    } else if is_lamp && keys.get("origin").is_none() {
        "a light has no \"origin\" key".into()
    } else if is_lamp && solids.overlaps(Aabb::cube(0.0), origin, Contents::SOLID) {
        "a light is inside a solid brush".into()
    } else if Start::of(keys).is_some() && is_stuck(Pawn::new(origin, Angles::default(), solids)) {
        "a start is inside a brush, so a player there cannot move".into()
    } else {
        Wire::all_in(keys).find_map(Result::err)?
    })
}
