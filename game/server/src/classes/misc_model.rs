//! A model as decoration. Its keys are `model`, `origin`, `angle` or `angles`, `scale`, `skin` and `animation`.

use sconce_formats::Entity as Keys;
use sconce_shared::MODEL_CLASS;

use crate::{Class, Common};

pub(crate) struct MiscModel;

impl Class for MiscModel {
    const NAMES: &'static [&'static str] = &[MODEL_CLASS];

    fn spawn(_: &Keys, common: &mut Common) -> Option<Self> {
        if common.body.is_none() {
            tracing::warn!("the {MODEL_CLASS} at {} has no \"model\" key, and is left out", common.origin);
            return None;
        }
        Some(Self)
    }
}
