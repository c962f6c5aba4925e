//! Things that take time: casting, gathering and crafting. One does one at once, and must stay put for it.

use glam::DVec3;
use sconce_server::EntityId;

use crate::turn::Turn;
use crate::words::{Answer, refuse_unless};

const FIDGET_UNITS: f64 = 48.0;

/// What someone is busy with.
pub(crate) struct Effort {
    pub what: String,
    from: DVec3,
    /// What its timer knows it by.
    number: u64,
}

impl Turn<'_> {
    /// `what` is as in "You begin casting light".
    pub fn begin_effort(
        &mut self,
        who: EntityId,
        what: String,
        seconds: f32,
        finish: impl FnOnce(&mut Turn) -> Answer + Send + 'static,
    ) -> Answer {
        let (number, from) = (self.number(), self.origin(who));
        let effort = &mut self.person_mut(who)?.effort;
        if let Some(running) = effort {
            refuse_unless!(running.from.distance(from) > FIDGET_UNITS, "You are busy {}.", running.what);
        }
        *effort = Some(Effort { what: what.clone(), from, number });
        self.tell(who, format!("You begin {what}."));
        self.after(seconds, move |turn| {
            let Some(person) = turn.people.get_mut(&who) else { return };
            if person.effort.take_if(|running| running.number == number).is_some() {
                let has_stayed = !person.is_dead && turn.origin(who).distance(from) <= FIDGET_UNITS;
                let answer = if has_stayed { finish(turn) } else { Err(format!("You have left off {what}.").into()) };
                turn.answer(who, answer);
            }
        });
        Ok(())
    }
}
