//! A connection in a level that has a service: what it passes on, and what it is told to do.

use sconce_shared::message::{Bulletin, Change, MAX_CHAT_CHARACTERS, Request, as_line};

use super::Connection;
use crate::World;
use crate::service::{Call, Dispatch};

impl Connection {
    /// Returns the request if it is not the service's business. A client may not choose its own name or side.
    pub(super) fn pass_on(&mut self, request: Request, world: &mut World) -> Option<Request> {
        let command = |text: &str| Call::Command(self.id, as_line(text, MAX_CHAT_CHARACTERS));
        world.call_service(match request {
            Request::Ready(_) => return Some(request),
            Request::Command(text) => command(&text),
            Request::Say { text, is_for_team } => {
                command(&format!("{} {text}", if is_for_team { "team" } else { "say" }))
            }
            Request::Ticket(ticket) => Call::Ticket(self.id, ticket),
            Request::Mail(channel, bytes) => Call::Mail(self.id, channel, bytes),
            _ => return None,
        });
        None
    }

    /// Does all that a service has asked of it in a tick. False if the connection is over.
    pub fn obey(&mut self, dispatches: impl Iterator<Item = Dispatch>, world: &mut World) -> bool {
        let (mut changes, mut farewell) = (Vec::<Change>::new(), None);
        for dispatch in dispatches {
            match dispatch {
                Dispatch::Change(change) => changes.push(*change),
                Dispatch::Bulletin(bulletin) => self.tell(&bulletin),
                Dispatch::Enlist => {
                    self.pawn.take().into_iter().for_each(|pawn| world.remove_pawn(pawn));
                    (self.stay, self.is_helper, self.member.name) = (None, true, "(helper)".into());
                }
                Dispatch::Dismiss(reason) => farewell = farewell.or(Some(reason)),
            }
        }
        if let Some((_, feed)) = self.stay.as_mut().filter(|_| !changes.is_empty()) {
            feed.send_changes(world.tick, changes, &mut *self.link);
        }
        let Some(reason) = farewell else { return true };
        self.tell(&Bulletin::Farewell(reason));
        self.leave(Some(world));
        false
    }
}
