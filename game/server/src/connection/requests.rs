//! What a client asks for, and how often it may.

use sconce_shared::message::{Change, MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS, Request, as_line};
use sconce_shared::{Guise, TICKS_PER_SECOND};

use super::{Allowance, Connection, Fault};
use crate::service::Call;
use crate::{EntityId, World};

/// Requests are paid for in ticks. Words take a second, and a change of sides, which heals and moves a player, so
/// long that two cannot be made at once.
const WORDS_TICKS: i32 = TICKS_PER_SECOND as i32;
const SIDES_TICKS: i32 = 6 * WORDS_TICKS;
/// A service takes commands too, which come faster than chat.
const SERVICE_TICKS: i32 = WORDS_TICKS / 4;
const SAVED_TICKS: i32 = 10 * WORDS_TICKS;
/// A client that goes on asking after it has been refused this often is dropped.
const REFUSALS: Allowance = Allowance::new(1, 100 * WORDS_TICKS);

pub(super) struct Desk {
    time: Allowance,
    refusals: Allowance,
    /// Its player has a name of their own, and the others have been told that they came.
    pub is_introduced: bool,
}

impl Default for Desk {
    fn default() -> Self {
        Self { time: Allowance::new(1, SAVED_TICKS), refusals: REFUSALS, is_introduced: false }
    }
}

impl Desk {
    pub fn earn(&mut self) {
        self.time.earn();
        self.refusals.earn();
    }

    /// Whether there is time for it.
    fn admit(&mut self, request: &Request, has_service: bool) -> Result<bool, Fault> {
        let ticks = match request {
            _ if has_service => SERVICE_TICKS,
            Request::Spectate | Request::Join(_) => SIDES_TICKS,
            _ => WORDS_TICKS,
        };
        match self.time.left >= ticks {
            true => Ok(self.time.spend(ticks) >= 0),
            false if self.refusals.spend(WORDS_TICKS) < 0 => Err(Fault::Flood),
            false => Ok(false),
        }
    }
}

impl Connection {
    pub(super) fn consider(&mut self, mut request: Request, mut world: Option<&mut World>) -> Result<(), Fault> {
        let is_awaited = |world: &World| self.stay.is_none() && request == Request::Ready(world.id);
        let is_free = self.is_local || self.is_helper || world.as_deref().is_some_and(is_awaited);
        let served = world.as_deref_mut().filter(|world| world.mailroom.is_some());
        let is_admitted = is_free || self.requests.admit(&request, served.is_some())?;
        match served {
            Some(world) if is_admitted => {
                let Some(left_over) = self.pass_on(request, world) else { return Ok(()) };
                request = left_over;
            }
            Some(world) => world.call_service(Call::Throttled(self.id)),
            None => {}
        }
        match (world.zip(self.pawn), request) {
            (Some((world, pawn)), request) if is_admitted => self.grant(request, world, pawn),
            (Some((world, pawn)), _) => {
                world.announce(Some(pawn), Change::Notice("Too fast: try again in a few seconds.".into()))
            }
            (None, Request::Name(name)) => self.member.name = as_line(&name, MAX_NAME_CHARACTERS),
            (None, Request::Guise(Guise { model, skin, .. })) => self.member.guise = Guise::new(&model, &skin),
            (None, _) => {}
        }
        Ok(())
    }

    fn grant(&mut self, request: Request, world: &mut World, mut pawn: EntityId) {
        if let (Request::Name(name), None) = (&request, &self.stay)
            && let Some(own) = world.take_vacant(name)
        {
            world.remove_pawn(std::mem::replace(&mut pawn, own));
            (self.pawn, world.presence(own).is_paced) = (Some(own), true);
        }
        let member = |world: &World| world.member(pawn).cloned().unwrap_or_default();
        let (before, teams) = (member(world), world.setting.mode.teams());
        match request {
            Request::Ready(level) if level == world.id && self.stay.is_none() => self.begin_stay(world, pawn, false),
            Request::Name(name) => {
                world.rename(pawn, &name);
                match (std::mem::replace(&mut self.requests.is_introduced, true), member(world).name) {
                    (false, name) => world.give_notice(format!("{name} joined")),
                    (true, name) if name != before.name => world.give_notice(format!("{} is now {name}", before.name)),
                    _ => {}
                }
            }
            Request::Say { text, is_for_team } => {
                let text = as_line(&text, MAX_CHAT_CHARACTERS);
                if !text.is_empty() {
                    world.say(Some(pawn), text, is_for_team);
                }
            }
            // Flying through walls would spoil a game that is played together.
            Request::Spectate if !world.setting.mode.is_contest() => {
                world.announce(Some(pawn), Change::Notice("Only a contest has spectators.".into()));
            }
            Request::Spectate => world.spectate(pawn),
            Request::Join(team) if !team.is_empty() && !teams.iter().any(|it| it.eq_ignore_ascii_case(&team)) => {
                let known = if teams.is_empty() {
                    "This mode has no teams".into()
                } else {
                    format!("The teams are {}", teams.join(" and "))
                };
                world.announce(Some(pawn), Change::Notice(known + "."));
            }
            Request::Guise(Guise { model, skin, .. }) => {
                world.change_member(pawn, |it| it.guise = Guise::new(&model, &skin))
            }
            Request::Join(team) => world.join(pawn, &team),
            _ => {}
        }
    }
}
