//! Keeps the stage in step with the level that the player is in, with its bodies, and with edits to its files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::thread;

use sconce_formats::Library;
use sconce_scene::Stage;
use sconce_shared::Prop;

use crate::content::Order;
use crate::effects::Effects;
use crate::gunfire::MARK_MODEL;
use crate::models::MAX_WARNINGS;
use crate::scenery::{Moment, Scenery};
use crate::visit::Visit;
use crate::{LevelContent, avatar};

const SUDDEN_MODELS: [&str; 5] =
    [MARK_MODEL, Prop::DEBRIS.file, Prop::LIT_SCONCE.file, Prop::BROKEN_LAMP.file, Prop::LIT_RECEIVER.file];

#[derive(Default)]
pub(crate) struct Loader {
    pub scenery: Scenery,
    /// What the stage lacks.
    pub due: Option<Due>,
    library: Library,
    /// What was wrong at the level's first load, and at its last, each by its [`unplaced`] form.
    first_problems: BTreeSet<String>,
    problems: BTreeMap<String, String>,
    /// What has been said of the models that bodies took on since then.
    later_problems: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Due {
    Edit,
    Level,
}

impl Loader {
    /// Loads what is due. While a new level loads, `show_progress` is called with each new percentage.
    pub fn catch_up(
        &mut self,
        visit: &Visit,
        effects: &Effects,
        stage: &mut dyn Stage,
        show_progress: impl FnMut(&mut dyn Stage, u8),
    ) {
        let Some(due) = self.due.take() else { return };
        // These are wanted all of a sudden, when a wait would show most.
        let ready = Vec::from_iter(avatar::ready_models().chain(SUDDEN_MODELS).chain(effects.models()));
        let content = if due == Due::Level {
            std::mem::take(self).scenery.staged.remove_from(stage);
            self.load_behind_progress(visit, &ready, stage, show_progress)
        } else {
            visit.rigs.forget();
            self.load(visit, &ready, &|_| {})
        };

        let problems = content.problems().map(|problem| (unplaced(problem), problem.clone())).collect();
        let last = std::mem::replace(&mut self.problems, problems);
        if due == Due::Level {
            self.first_problems = self.problems.keys().cloned().collect();
            // The server has told of the level's own.
            let untold = content.summary().into_iter().filter(|problem| !visit.level.warnings.contains(problem));
            untold.for_each(|problem| tracing::warn!("{problem}"));
        } else {
            let untold = self.problems.iter().filter(|(key, _)| !last.contains_key(*key));
            untold.for_each(|(_, problem)| tracing::warn!("{problem}"));
        }
        self.scenery.show(content, stage);
    }

    /// Has the stage hold the models of the bodies as they are at a moment, and those that the players have chosen.
    pub fn follow(&mut self, visit: &Visit, moment: &Moment, stage: &mut dyn Stage) {
        let (library, files) = (&self.library, &*visit.files);
        let of_players = self.scenery.add_models(visit.society.costumes.values().cloned(), library, files, stage);
        for problem in self.scenery.recast(moment, library, files, stage).into_iter().chain(of_players) {
            let is_news = self.later_problems.len() < MAX_WARNINGS && !self.problems.contains_key(&unplaced(&problem));
            if is_news && self.later_problems.insert(problem.clone()) {
                tracing::warn!("{problem}");
            }
        }
    }

    /// What edits have broken and not yet mended.
    pub fn new_problems(&self) -> impl Iterator<Item = &String> {
        self.problems.iter().filter(|(key, _)| !self.first_problems.contains(*key)).map(|(_, problem)| problem)
    }

    fn load(&self, visit: &Visit, other_models: &[&str], progress: &(dyn Fn(f32) + Sync)) -> LevelContent {
        let order = Order {
            level: &visit.level,
            bodies: visit.solids.bodies().at(f64::MAX).map(|(id, body)| (id, body.clone())).collect(),
            other_models,
        };
        order.load(&self.library, &*visit.files, progress)
    }

    fn load_behind_progress(
        &self,
        visit: &Visit,
        other_models: &[&str],
        stage: &mut dyn Stage,
        mut show_progress: impl FnMut(&mut dyn Stage, u8),
    ) -> LevelContent {
        let (sender, shares) = mpsc::channel();
        thread::scope(|scope| {
            let loading =
                scope.spawn(move || self.load(visit, other_models, &|share| _ = sender.send((share * 100.0) as u8)));
            let mut shown = None;
            for percent in [0].into_iter().chain(shares).map(Some) {
                if percent > shown {
                    shown = percent;
                    show_progress(stage, percent.unwrap_or_default());
                }
            }
            loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// A message without its line's number. A line added above an old problem moves it, and does not make it new.
fn unplaced(problem: &str) -> String {
    let (place, text) = problem.split_once(": ").unwrap_or_default();
    [place.trim_end_matches(|mark: char| mark.is_ascii_digit()), text].concat()
}
