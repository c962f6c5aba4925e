//! A model that only clients know of.

use sconce_formats::Entity as Keys;
use sconce_shared::DECORATION_CLASS;
use serde::{Deserialize, Serialize};

use crate::manual::{Kind, Manual};
use crate::{Class, Common};

#[derive(Serialize, Deserialize)]
pub(super) struct Decoration;

impl Class for Decoration {
    fn manuals() -> Vec<Manual> {
        let help = "A model that each client shows for itself, in every mode. It costs the server and the line nothing, and nothing can touch, find or change it.";
        vec![
            Manual::point(DECORATION_CLASS, help)
                .key("model", Kind::File, "Its file")
                .number("scale", 1.0, "How many times its own size it is drawn")
                .key("skin", Kind::Text, "Which of its skins it wears")
                .key("animation", Kind::Text, "The clip that loops"),
        ]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        None
    }
}
