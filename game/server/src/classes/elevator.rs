//! Calls a train to the floor of whichever button was pressed.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

#[derive(Serialize, Deserialize)]
pub(super) struct Elevator;

impl Class for Elevator {
    fn manuals() -> Vec<Manual> {
        let help =
            "Sends a train that is at rest to the path_corner in the `pathtarget` key of whatever triggers this.";
        vec![Manual::point("trigger_elevator", help).key("target", Kind::Target, "The func_train")]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self)
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if let Some(caller) = signal.sender.and_then(|id| me.world().entity(id)).filter(|_| signal.name == TRIGGER) {
            let call = Signal::new("goto").with_argument(caller.common().key("pathtarget"));
            me.send(&me.common().target.clone(), &call, 0.0);
        }
    }
}
