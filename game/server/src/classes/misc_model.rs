//! A model as decoration. Its keys are `model`, `origin`, `angle` or `angles`, `scale`, `skin` and `animation`.

use sconce_formats::Entity as Keys;
use sconce_shared::{Body, MODEL_CLASS};

use crate::{Class, Common};

pub(crate) struct MiscModel;

impl Class for MiscModel {
    const NAMES: &'static [&'static str] = &[MODEL_CLASS];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let Some(body) = Body::at_start(keys) else {
            tracing::warn!("the {MODEL_CLASS} at {} has no \"model\" key, and is left out", common.origin);
            return None;
        };
        common.set_body(body);
        Some(Self)
    }
}
