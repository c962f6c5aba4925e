//! How a match is won, and what comes after it.

use std::path::Path;

use sconce_shared::message::{Change, Terms};
use sconce_shared::{TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use super::World;
use crate::classes::Exit;

/// How long the final scores are shown.
const INTERMISSION_TICKS: u64 = 6 * TICKS_PER_SECOND as u64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Contest {
    began: Tick,
    /// How it ended, and until when that is shown.
    outcome: Option<(String, Tick)>,
    /// How many have been played on this run of the level. After the first, the next level has failed to load.
    played: usize,
    /// What clients were last told.
    #[serde(skip)]
    told: Terms,
}

impl Contest {
    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }
}

impl World {
    pub(crate) fn terms(&self) -> Terms {
        let (mut terms, mode, seconds) = (Terms::default(), &self.setting.mode, self.rules.time_limit_seconds);
        terms.mode = mode.name().into();
        if mode.is_contest() {
            terms.frag_limit = self.rules.frag_limit;
            terms.last_tick =
                (seconds > 0).then(|| self.contest.began.after(u64::from(seconds) * u64::from(TICKS_PER_SECOND)));
        }
        terms.outcome = self.contest.outcome.as_ref().map(|(words, _)| words.clone());
        terms
    }

    /// Ends a game that is no contest, for good.
    pub(crate) fn end_game(&mut self, last_words: &str) {
        if !self.setting.mode.is_contest() && !self.contest.is_over() {
            self.contest.outcome = Some((last_words.into(), Tick(u64::MAX)));
        }
    }

    pub(super) fn judge(&mut self) {
        if !self.setting.mode.is_contest() && !self.contest.is_over() {
            return;
        }
        match self.contest.outcome {
            None => self.contest.outcome = self.verdict().map(|words| (words, self.tick.after(INTERMISSION_TICKS))),
            Some((_, until)) if self.tick >= until => self.move_on(),
            Some(_) => {}
        }
        let terms = self.terms();
        if terms != self.contest.told {
            self.announce(None, Change::Terms(terms.clone()));
            self.contest.told = terms;
        }
    }

    fn verdict(&self) -> Option<String> {
        let players: Vec<_> = self.members.values().collect();
        let (standings, Terms { frag_limit, last_tick, .. }) = (self.setting.mode.standings(&players), self.terms());
        let best = standings.values().max().copied().unwrap_or_default();
        let is_won = frag_limit > 0 && i64::from(best) >= frag_limit.into();
        (is_won || last_tick.is_some_and(|last| self.tick >= last)).then(|| {
            match Vec::from_iter(standings.iter().filter(|&(_, &score)| score == best))[..] {
                [(winner, _)] => format!("{winner} wins"),
                _ => "A draw".into(),
            }
        })
    }

    /// Asks for the next level, and begins again here in case that cannot be had.
    fn move_on(&mut self) {
        let stem = |name: &str| Path::new(name).file_stem().map(|stem| stem.to_ascii_lowercase());
        let rotation = &self.rules.rotation;
        let next = rotation.iter().position(|name| stem(name) == stem(&self.setting.file)).map_or(0, |it| it + 1);
        let level =
            rotation.get(next.wrapping_add(self.contest.played) % rotation.len().max(1)).unwrap_or(&self.setting.file);
        self.exit = Some(Exit { level: level.clone(), entrance: String::new(), ends_unit: true });
        self.contest = Contest { began: self.tick, played: self.contest.played.wrapping_add(1), ..Contest::default() };
        for id in self.members.keys().copied().collect::<Vec<_>>() {
            self.change_member(id, |member| (member.score, member.deaths) = (0, 0));
        }
    }
}
