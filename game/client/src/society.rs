//! Who is playing, how they stand, and what has been said. All of it is a stranger's text.

use std::collections::{BTreeMap, VecDeque};

use sconce_shared::message::{Change, MAX_CHAT_CHARACTERS, MAX_MEMBERS, MAX_NAME_CHARACTERS, Terms, as_line};
use sconce_shared::{BodyId, Member, TICKS_PER_SECOND, Tick};

use crate::models::ModelName;

/// How many lines are shown at once, and for how long.
const MAX_LINES: usize = 6;
const LINE_TICKS: u64 = 8 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub(crate) struct Society {
    pub members: BTreeMap<BodyId, Member>,
    /// The models of those who wear one from `players/`.
    pub costumes: BTreeMap<BodyId, ModelName>,
    pub terms: Terms,
    pub takes_commands: bool,
    /// The oldest first, each with when it is taken down.
    lines: VecDeque<(Line, Tick)>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Line {
    /// Who said it. Empty if it is a notice.
    pub speaker: String,
    pub words: String,
}

impl Line {
    pub fn text(&self) -> String {
        [&*self.speaker, &self.words].concat()
    }
}

pub(crate) fn line_of(change: &Change) -> Option<Line> {
    let (speaker, words) = match change {
        Change::Notice(text) => (String::new(), text),
        Change::Said { name, text, is_for_team } => {
            (format!("{}{}: ", as_line(name, MAX_NAME_CHARACTERS), if *is_for_team { " (team)" } else { "" }), text)
        }
        _ => return None,
    };
    Some(Line { speaker, words: as_line(words, MAX_CHAT_CHARACTERS) })
}

impl Society {
    pub fn take(&mut self, change: Change, now: Tick) {
        self.lines.extend(line_of(&change).map(|line| (line, now.after(LINE_TICKS))));
        if self.lines.len() > MAX_LINES {
            // In a busy fight, notices would sweep chat away unread.
            let notice = self.lines.iter().take(MAX_LINES).position(|(line, _)| line.speaker.is_empty());
            self.lines.remove(notice.unwrap_or_default());
        }
        match change {
            Change::Member(id, mut member) if self.members.len() < MAX_MEMBERS => {
                [member.name, member.team] = [&member.name, &member.team].map(|it| as_line(it, MAX_NAME_CHARACTERS));
                self.members.insert(id, member);
            }
            Change::TakesCommands => self.takes_commands = true,
            Change::Left(id) => _ = (self.members.remove(&id), self.costumes.remove(&id)),
            Change::Terms(mut terms) => {
                terms.mode = as_line(&terms.mode, MAX_NAME_CHARACTERS);
                terms.outcome = terms.outcome.map(|words| as_line(&words, MAX_CHAT_CHARACTERS));
                self.terms = terms;
            }
            _ => {}
        }
    }

    pub fn forget(&mut self, now: Tick) {
        self.lines.retain(|&(_, until)| until > now);
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().map(|(line, _)| line)
    }

    /// The players by team and then by score, and after them the spectators.
    pub fn ranking(&self) -> Vec<(BodyId, &Member)> {
        let mut ranking: Vec<_> = self.members.iter().map(|(&id, member)| (id, member)).collect();
        ranking.sort_by_key(|&(_, it)| (it.is_spectator, &it.team, std::cmp::Reverse(it.score), it.deaths));
        ranking
    }

    /// Whether they are in one team.
    pub fn are_mates(&self, ids: [BodyId; 2]) -> bool {
        let [one, other] = ids.map(|id| self.members.get(&id).map(|it| &it.team).filter(|team| !team.is_empty()));
        one.is_some() && one == other
    }

    pub fn summary(&self) -> impl Iterator<Item = Change> {
        let members = self.members.iter().map(|(&id, member)| Change::Member(id, member.clone()));
        members.chain([Change::Terms(self.terms.clone())]).chain(self.takes_commands.then_some(Change::TakesCommands))
    }
}
