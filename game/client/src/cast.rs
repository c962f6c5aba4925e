//! Which model each body shows. Bodies come, go and change their models while a level runs.

use std::collections::BTreeMap;

use sconce_scene::Model;
use sconce_shared::{Body, BodyId, Shape};

use crate::models::{ModelName, Models};

/// Every frame poses each copy of a model, so a small level and a small model could otherwise ask for billions.
const MAX_PIECES: usize = 1 << 20;

/// Each body that asks for a model, with the shape that it had then. One that cannot be shown has no role.
#[derive(Default)]
pub(crate) struct Cast(BTreeMap<BodyId, (Shape, Option<Role>)>);

pub(crate) struct Role {
    pub model: ModelName,
    pub clip: usize,
}

impl Cast {
    /// Gives the bodies their roles, among the models that are loaded.
    pub fn new<'a>(
        bodies: impl Iterator<Item = (BodyId, &'a Body)>,
        models: &Models,
        warnings: &mut Vec<String>,
    ) -> Self {
        let mut pieces = 0;
        let mut role = |body: &Body| {
            let (name, Shape::Model { animation, .. }) = (ModelName::of(body)?, &body.shape) else { return None };
            let model = &models.loaded.get(&name).filter(|_| pieces <= MAX_PIECES)?.model;
            pieces += piece_count(model);
            let clip = if animation.is_empty() { Some(0) } else { model.clip_named(animation) };
            if clip.is_none() {
                let known = Vec::from_iter(model.clips.iter().take(32).map(|clip| clip.name())).join(", ");
                let text = format!("{}: it has no animation `{animation:.80}`; it has: {known}", name.file());
                warnings.push(text.escape_debug().to_string());
            }
            (pieces <= MAX_PIECES).then_some(Role { model: name, clip: clip.unwrap_or_default() })
        };
        let cast = Self(with_models(bodies).map(|(id, body)| (id, (body.shape.clone(), role(body)))).collect());
        if pieces > MAX_PIECES {
            warnings.push(models.past_limit(&format!("{MAX_PIECES} nodes, joints, morph targets and channels")));
        }
        cast
    }

    /// Whether it was made for just these bodies, which are in order of id.
    pub fn suits<'a>(&self, bodies: impl Iterator<Item = (BodyId, &'a Body)>) -> bool {
        with_models(bodies).map(|(id, body)| (id, &body.shape)).eq(self.0.iter().map(|(&id, (shape, _))| (id, shape)))
    }

    pub fn role(&self, id: BodyId) -> Option<&Role> {
        self.0.get(&id)?.1.as_ref()
    }

    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        self.0.values().filter_map(|(_, role)| role.as_ref())
    }
}

fn with_models<'a>(bodies: impl Iterator<Item = (BodyId, &'a Body)>) -> impl Iterator<Item = (BodyId, &'a Body)> {
    bodies.filter(|(_, body)| matches!(body.shape, Shape::Model { .. } | Shape::Character { .. }))
}

/// How many things one copy of a model has that a frame must pose.
fn piece_count(model: &Model) -> usize {
    let of_nodes = model.nodes.iter().map(|node| {
        let joints = node.skin.map_or(0, |skin| model.skins[skin].joints.len());
        1 + joints + node.mesh.map_or(0, |mesh| model.meshes[mesh].morph_targets.len())
    });
    of_nodes.sum::<usize>() + model.clips.iter().map(|clip| clip.channels().len()).max().unwrap_or_default()
}
