//! The keys that only a level's look reads. They are here so that an editor offers them.

use crate::manual::Manual;

pub(super) fn of_world(manual: Manual) -> Manual {
    manual
}

pub(super) fn of_light(manual: Manual) -> Manual {
    manual
}
