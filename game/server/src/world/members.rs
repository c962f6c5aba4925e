//! Who the players are, what they say, and how they live and die.

use std::collections::BTreeSet;

use glam::DVec3;
use sconce_shared::animation::Carriage;
use sconce_shared::message::{Change, MAX_NAME_CHARACTERS, Order, as_line};
use sconce_shared::movement::Arms;
use sconce_shared::{ARMOUR, Member, Start};

use super::World;
use crate::EntityId;
use crate::classes::{FULL_HEALTH, PlayerStart};

const USUAL_NAME: &str = "player";
/// Of a name that needs a number after it.
const STEM_CHARACTERS: usize = MAX_NAME_CHARACTERS - 5;
/// No player can have it.
const HOST_NAME: &str = "(server)";

impl World {
    /// A player's line of the scores.
    pub fn member(&self, id: EntityId) -> Option<&Member> {
        self.members.get(&id)
    }

    /// Whether two players can shoot each other.
    pub fn are_rivals(&self, one: EntityId, other: EntityId) -> bool {
        self.member(one).zip(self.member(other)).is_some_and(|(one, other)| self.setting.mode.are_rivals(one, other))
    }

    pub(crate) fn change_member(&mut self, id: EntityId, change: impl FnOnce(&mut Member)) {
        let Some(member) = self.members.get_mut(&id) else { return };
        change(member);
        let change = Change::Member(self.entities[id].common.body_id(), member.clone());
        self.announce(None, change);
    }

    /// The pawn from a save that is waiting for the player of this name.
    pub(crate) fn take_vacant(&mut self, name: &str) -> Option<EntityId> {
        let place = self.vacant.iter().position(|&pawn| self.member(pawn).is_some_and(|it| it.name == name));
        self.vacant.remove(place?)
    }

    /// For a new pawn.
    pub(super) fn enlist(&mut self, id: EntityId) {
        self.members.insert(id, Member::default());
        self.rename(id, "");
        self.choose_team(id, "");
    }

    /// If another player has the name, a number is put after it.
    pub(crate) fn rename(&mut self, id: EntityId, wanted: &str) {
        let wanted = Some(as_line(wanted, MAX_NAME_CHARACTERS)).filter(|name| !name.is_empty());
        // A host kicks by name or by number, and must not take the one for the other.
        let wanted = wanted.map(|name| if name.parse::<u64>().is_ok() { format!("#{name}") } else { name });
        let wanted = wanted.as_deref().unwrap_or(USUAL_NAME);
        let others = self.members.iter().filter(|(other, _)| **other != id);
        let taken: BTreeSet<_> =
            others.map(|(_, member)| member.name.to_lowercase()).chain([HOST_NAME.into()]).collect();
        let mut names =
            [wanted.into()].into_iter().chain((2..).map(|number: u32| format!("{wanted:.STEM_CHARACTERS$} {number}")));
        let name = names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default();
        self.change_member(id, |member| member.name = name);
    }

    /// The one that is wanted, if the mode has it, or else the smallest.
    pub(crate) fn choose_team(&mut self, id: EntityId, wanted: &str) {
        let size = |team: &str| {
            self.members.iter().filter(|(other, it)| **other != id && it.team == team && !it.is_spectator).count()
        };
        let teams = self.setting.mode.teams().iter().copied();
        let team = teams.min_by_key(|team| (!team.eq_ignore_ascii_case(wanted), size(team))).unwrap_or_default();
        self.change_member(id, |member| member.team = team.into());
    }

    pub(crate) fn spectate(&mut self, id: EntityId) {
        self.forfeit(id);
        self.empty_hands(id);
        self.revive(id);
        self.order(id, &Order::Fly(true));
        self.change_member(id, |member| member.is_spectator = true);
    }

    /// Leaving a fight is no way out of it.
    fn forfeit(&mut self, id: EntityId) {
        if (1..FULL_HEALTH).contains(&self.entities[id].common.health) {
            self.count_death(id, None);
        }
    }

    /// For a spectator, or a player who changes teams. Nobody takes points from one team to another.
    pub(crate) fn join(&mut self, id: EntityId, team: &str) {
        let Some(before) = self.member(id).cloned() else { return };
        self.choose_team(id, if team.is_empty() && before.is_spectator { &before.team } else { team });
        let is_new_team = self.members[&id].team != before.team;
        if is_new_team || before.is_spectator {
            self.forfeit(id);
            let score = if is_new_team { 0 } else { before.score };
            self.change_member(id, |member| (member.is_spectator, member.score) = (false, score));
            self.order(id, &Order::Fly(false));
            self.respawn(id);
        }
    }

    /// Tells everyone, unless that is one player, or a service has the say.
    pub(crate) fn give_notice(&mut self, text: String) {
        if self.members.len() > 1 && self.mailroom.is_none() {
            self.announce(None, Change::Notice(text));
        }
    }

    /// `speaker` is `None` for the host.
    pub(crate) fn say(&mut self, speaker: Option<EntityId>, text: String, is_for_team: bool) {
        let speaker = speaker.and_then(|id| self.member(id)).cloned();
        let name = speaker.as_ref().map_or(HOST_NAME.into(), |member| member.name.clone());
        let hears = |member: &Member| {
            !is_for_team
                || speaker.as_ref().is_some_and(|speaker| {
                    speaker.is_spectator == member.is_spectator
                        && (speaker.is_spectator || !self.setting.mode.are_rivals(speaker, member))
                })
        };
        let hearers: Vec<_> = self.members.iter().filter(|(_, member)| hears(member)).map(|(&id, _)| id).collect();
        let change = Change::Said { name, text, is_for_team };
        hearers.into_iter().for_each(|id| self.announce(Some(id), change.clone()));
    }

    pub(crate) fn count_death(&mut self, victim: EntityId, attacker: Option<EntityId>) {
        let killer = attacker.filter(|id| self.members.contains_key(id)).unwrap_or(victim);
        let Some((by, of)) = self.member(killer).zip(self.member(victim)) else { return };
        let points = self.setting.mode.points(by, of);
        let notice =
            if killer == victim { format!("{} died", of.name) } else { format!("{} killed {}", by.name, of.name) };
        self.change_member(killer, |member| member.score = member.score.saturating_add(points));
        self.change_member(victim, |member| member.deaths = member.deaths.saturating_add(1));
        self.give_notice(notice);
    }

    /// They begin again at a start, in the level as it is.
    pub(crate) fn respawn(&mut self, id: EntityId) {
        self.empty_hands(id);
        self.revive(id);
        if self.setting.mode.is_contest() {
            self.entities[id].common.give(ARMOUR, i32::MIN);
            self.change_pawn(id, |pawn| *pawn.arms_mut() = Arms::default());
        }
        let (origin, yaw) = self.starting_place(Some(id));
        self.teleport(id, origin, yaw);
    }

    pub(crate) fn revive(&mut self, id: EntityId) {
        let (common, gravity) = (&mut self.entities[id].common, self.setting.gravity.into());
        (common.health, common.carriage) = (FULL_HEALTH, Carriage::default());
        common.think.take().and_then(|ticket| self.events.cancel(ticket));
        self.change_pawn(id, |pawn| {
            pawn.set_dead(false);
            pawn.set_gravity(gravity);
        });
    }

    /// Where a player begins, and the way that they face.
    pub(super) fn starting_place(&mut self, player: Option<EntityId>) -> (DVec3, f32) {
        self.start_apart(player).map_or_else(|| self.plain_start(), |start| (start.origin.as_dvec3(), start.yaw))
    }

    pub(crate) fn plain_start(&self) -> (DVec3, f32) {
        self.start().map_or((self.setting.middle.as_dvec3(), 0.0), |start| (start.origin.as_dvec3(), start.yaw))
    }

    /// One of the mode's own starts, among the half that are farthest from anyone else.
    fn start_apart(&mut self, player: Option<EntityId>) -> Option<Start> {
        self.setting.mode.start_class()?;
        let (mode, others) = (&self.setting.mode, self.players().filter(|&(id, _)| Some(id) != player));
        let others: Vec<_> =
            others.filter(|(_, pawn)| !pawn.is_flying()).map(|(_, pawn)| pawn.origin().as_vec3()).collect();
        let class = mode.start_class().filter(|_| mode.is_contest() || !others.is_empty())?;
        let suitable = self.entities().map(|(_, entity)| entity).filter(|entity| {
            entity.common.classname == class
                && (mode.is_contest() || entity.common.targetname.eq_ignore_ascii_case(&self.entrance))
        });
        let room = |start: &Start| others.iter().map(|other| other.distance(start.origin)).fold(f32::MAX, f32::min);
        let starts = suitable.filter_map(|entity| entity.state().map(|PlayerStart(start)| (room(start), *start)));
        let mut starts: Vec<_> = starts.collect();
        starts.sort_by(|a, b| b.0.total_cmp(&a.0));
        starts.truncate(starts.len().div_ceil(2));
        self.random.choice(starts).map(|(_, start)| start)
    }
}
