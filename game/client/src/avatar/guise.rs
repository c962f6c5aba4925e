//! Which model each character wears.

use std::sync::Arc;

use sconce_shared::animation::{PLAYER_MODEL, Rig};
use sconce_shared::{BodyId, Guise, Member, Weapon};

use super::held::ARM_MODEL;
use crate::models::ModelName;
use crate::visit::Visit;

const BLUE_PLAYER_MODEL: &str = "models/player_blue.glb";
/// What a model's file is called in its folder of `players/`.
const FILE_NAMES: [&str; 3] = ["tris.md2", "tris.iqm", "tris.glb"];

/// Those that may be wanted at any moment.
pub(crate) fn ready_models() -> impl Iterator<Item = &'static str> {
    [PLAYER_MODEL, BLUE_PLAYER_MODEL, ARM_MODEL].into_iter().chain(Weapon::ALL.map(|weapon| weapon.model))
}

/// The models that a player or a monster might be shown as, the best first.
pub(crate) fn looks_of(visit: &Visit, id: BodyId) -> impl Iterator<Item = ModelName> {
    let (member, body) = (visit.society.members.get(&id), visit.solids.bodies().get(id, f64::INFINITY));
    let usual = member.map(|Member { team, guise, .. }| {
        let colour = if team.is_empty() { &guise.skin } else { team };
        ModelName::new(if colour == "blue" { BLUE_PLAYER_MODEL } else { PLAYER_MODEL }, "")
    });
    [body.and_then(ModelName::of), visit.society.costumes.get(&id).cloned(), usual].into_iter().flatten()
}

pub(crate) fn rig_of(visit: &Visit, id: BodyId) -> Arc<Rig> {
    looks_of(visit, id).next().map(|name| visit.rigs.get(&*visit.files, name.file())).unwrap_or_default()
}

impl Visit {
    /// Finds the model that a player has chosen, if this client has it. Teams must be told apart, so theirs is not shown.
    pub(crate) fn dress(&mut self, id: BodyId, member: &Member) {
        if self.society.members.get(&id).is_some_and(|old| (&old.guise, &old.team) == (&member.guise, &member.team)) {
            return;
        }
        let Guise { model, skin, .. } = Guise::new(&member.guise.model, &member.guise.skin);
        let mut files = FILE_NAMES.into_iter().map(|name| format!("players/{model}/{name}"));
        match files.find(|file| member.team.is_empty() && !model.is_empty() && self.files.version(file).is_some()) {
            Some(file) => self.society.costumes.insert(id, ModelName::new(&file, &skin)),
            None => self.society.costumes.remove(&id),
        };
    }
}
