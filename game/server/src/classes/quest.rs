//! What keeps count of the players' progress, in a level and from one to another.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::{fire, fires, has_flag};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::world::Tally;
use crate::{Class, Common, Me, Signal, TRIGGER};

/// Of a `target_help`.
const MAIN_TASK: u32 = 1;
/// The bits that the cross-level pair share.
const CROSS_LEVEL_FLAGS: [&str; 8] = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

#[derive(Serialize, Deserialize)]
pub(super) enum Milestone {
    Secret,
    Goal,
    Help { is_main: bool },
    Passed,
}

impl Class for Milestone {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("target_secret", "Counts a secret as found, and fires, when first triggered.")
                .key_or("message", Kind::Text, "You have found a secret.", "What it tells the player")
                .with(fires),
            Manual::point("target_goal", "Counts a goal as met, and fires, when first triggered.").with(fires),
            Manual::point("target_help", "When triggered, tells every player their task, which `progress` repeats.")
                .key("message", Kind::Text, "The task")
                .flag(MAIN_TASK, "It is the main one"),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(match keys.classname() {
            "target_secret" => Self::Secret,
            "target_goal" => Self::Goal,
            _ => Self::Help { is_main: has_flag(keys, MAIN_TASK) },
        })
    }

    fn start(&mut self, me: &mut Me) {
        self.tally(me).into_iter().for_each(|tally| tally.total = tally.total.saturating_add(1));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name != TRIGGER {
            return;
        }
        if let Some(tally) = self.tally(me) {
            tally.found = tally.found.saturating_add(1);
            *self = Self::Passed;
            fire(me);
        } else if let Self::Help { is_main } = *self {
            let task = me.common().message.clone();
            me.world.tell(None, &task);
            me.world.unit.help[usize::from(!is_main)] = task;
        }
    }
}

impl Milestone {
    fn tally<'a>(&self, me: &'a mut Me) -> Option<&'a mut Tally> {
        match self {
            Self::Secret => Some(&mut me.world.progress.secrets),
            Self::Goal => Some(&mut me.world.progress.goals),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct CrossLevel {
    flags: u32,
    /// It waits for them to be set. Otherwise it sets them.
    listens: bool,
}

impl Class for CrossLevel {
    fn manuals() -> Vec<Manual> {
        let sets = "When triggered, sets its flags for every level until the next `*`.";
        let listens = "Fires, once, if all of its flags are set when the players come into its level.";
        let manuals = [
            Manual::point("target_crosslevel_trigger", sets),
            Manual::point("target_crosslevel_target", listens)
                .number("delay", 1.0, "Seconds after they do")
                .with(fires),
        ];
        let flags = || (0..).map(|place| 1 << place).zip(CROSS_LEVEL_FLAGS);
        Vec::from(manuals.map(|manual| flags().fold(manual, |manual, (bit, name)| manual.flag(bit, name))))
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let flags = keys.spawnflags() % (1 << CROSS_LEVEL_FLAGS.len());
        Some(Self { flags, listens: keys.classname() == "target_crosslevel_target" })
    }

    fn start(&mut self, me: &mut Me) {
        if self.listens {
            me.think_after(ticks(me.common().delay_seconds));
        }
    }

    fn revisit(&mut self, me: &mut Me) {
        self.start(me);
    }

    fn think(&mut self, me: &mut Me) {
        if me.world.unit.flags & self.flags == self.flags {
            me.fire_targets_now();
            me.emit(TRIGGER);
            me.remove();
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER && !self.listens {
            me.world.unit.flags |= self.flags;
        }
    }
}
