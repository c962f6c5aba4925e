//! A model as decoration.

use sconce_formats::Entity as Keys;
use sconce_shared::{MODEL_CLASS, Solidity};
use serde::{Deserialize, Serialize};

use super::{switched, switches};
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal};

#[derive(Serialize, Deserialize)]
pub(crate) struct MiscModel;

impl Class for MiscModel {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point(
                MODEL_CLASS,
                "A model, which a trigger hides and shows. With a box it is solid, and fires when used.",
            )
            .key("model", Kind::File, "A glTF, IQM or MD2 file")
            .number("scale", 1.0, "How many times its own size it is")
            .key("skin", Kind::Text, "Which of its skins it wears")
            .key("animation", Kind::Text, "Which of its clips loops")
            .key("mins", Kind::Vector, "The lowest corner of its box, from its origin")
            .key("maxs", Kind::Vector, "The highest")
            .with(switches),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        match &mut common.body {
            Some(body) if body.solidity == Solidity::Loose => body.solidity = Solidity::Firm,
            None if keys.get("script").is_none() => {
                tracing::warn!("the {MODEL_CLASS} at {} has no \"model\" key, and is left out", common.origin);
                return None;
            }
            _ => {}
        }
        Some(Self)
    }

    fn used(&mut self, me: &mut Me, _: EntityId) {
        me.fire_targets();
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        switched(me.is_present(), signal).into_iter().for_each(|is_present| me.set_present(is_present));
    }
}
