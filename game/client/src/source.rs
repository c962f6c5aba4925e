//! Where a client's levels come from, and how it gets from one to the next.

use std::sync::Arc;

use sconce_formats::Level;
use sconce_net::{Event, Link, MAX_QUEUED_DATAGRAMS};
use sconce_shared::LevelId;
use sconce_shared::message::{Arrival, Bulletin, MAX_CHAT_CHARACTERS, Message, Request, WireError, as_line};

use crate::demo::{Playback, Want};
use crate::loader::Due;
use crate::session::{Play, Session};
use crate::society::line_of;
use crate::visit::Visit;
use crate::{Client, Error};

const MAX_UNREAD_LINES: usize = 256;

#[derive(Default)]
pub(crate) enum Source {
    #[default]
    None,
    Server(Server),
    Demo(Playback),
}

pub(crate) struct Server {
    link: Box<dyn Link>,
    /// It has been told the player's name.
    pub is_introduced: bool,
    /// While there is a visit.
    pub session: Option<Box<Session>>,
}

/// A level that the client is about to enter, once the runtime has found its files.
#[derive(Default)]
pub(crate) enum Threshold {
    #[default]
    None,
    Wanted(LevelId, String),
    Found(LevelId, String),
    Loaded(Box<Level>),
}

impl Source {
    pub fn server(link: Box<dyn Link>) -> Self {
        Self::Server(Server { link, is_introduced: false, session: None })
    }
}

impl Server {
    pub fn ask(&mut self, request: &Request) {
        self.link.send_reliable(&request.encode());
    }
}

impl Threshold {
    pub fn wanted(&self) -> Option<(LevelId, &str)> {
        if let Self::Wanted(id, file) = self { Some((*id, file)) } else { None }
    }

    pub fn answer(&mut self) {
        if let Self::Wanted(id, file) = self {
            *self = Self::Found(*id, std::mem::take(file));
        }
    }
}

impl Client {
    pub(crate) fn leave_for(&mut self, source: Source) {
        self.end_visit();
        (self.source, self.threshold) = (source, Threshold::None);
    }

    /// Has the session act, if there is one.
    pub(crate) fn in_session<T>(&mut self, act: impl FnOnce(&mut Session, &mut Play) -> T) -> Option<T> {
        let Source::Server(Server { link, session: Some(session), .. }) = &mut self.source else { return None };
        let (visit, controls) = (self.visit.as_mut()?, &mut self.controls);
        Some(act(session, &mut Play { visit, controls, link: &mut **link, now: self.now }))
    }

    pub(crate) fn follow_source(&mut self) -> Result<(), Error> {
        if let Threshold::Found(id, file) = &self.threshold {
            let (id, level) = (*id, Level::load(&*self.files, file)?);
            if level.file != *file {
                return Err(Error::Protocol(WireError::Invalid("a name that is not a level's file")));
            }
            self.threshold = Threshold::Loaded(level.into());
            if let Source::Server(server) = &mut self.source {
                server.ask(&Request::Ready(id));
            }
        }
        self.receive()?;
        self.play_back()?;
        if self.in_session(Session::play).is_none() {
            // Outside a level, only what is still held matters.
            self.controls.command(self.now);
        }
        Ok(())
    }

    /// Reads a bounded number of events, so that a flood cannot hold up the frame.
    fn receive(&mut self) -> Result<(), Error> {
        for _ in 0..2 * MAX_QUEUED_DATAGRAMS {
            let Source::Server(server) = &mut self.source else { break };
            if !std::mem::replace(&mut server.is_introduced, true) {
                server.ask(&Request::name(&self.controls.preferences.name));
                server.ask(&Request::Guise(self.controls.preferences.guise.clone()));
            }
            match server.link.poll() {
                None => break,
                Some(Event::Reliable(bytes)) => match Bulletin::decode(&bytes).map_err(Error::Protocol)? {
                    Bulletin::Invitation(id, file) => {
                        self.end_visit();
                        self.threshold = Threshold::Wanted(id, file);
                    }
                    // A level is slow to load, so take no more than one in an update.
                    Bulletin::Arrival(arrival) => {
                        self.ticket.take().into_iter().for_each(|ticket| server.ask(&Request::Ticket(ticket)));
                        return self.arrive(*arrival);
                    }
                    Bulletin::Changes(tick, changes) => {
                        self.unread.extend(changes.iter().filter_map(line_of).map(|line| line.text()));
                        self.unread.drain(..self.unread.len().saturating_sub(MAX_UNREAD_LINES));
                        self.in_session(|it, play| it.follow(tick, changes, play));
                    }
                    Bulletin::Referral(address, ticket) => {
                        [self.referral, self.ticket] =
                            [address, ticket].map(|it| Some(as_line(&it, MAX_CHAT_CHARACTERS)));
                        break;
                    }
                    Bulletin::Farewell(reason) => return Err(Error::Dismissed(as_line(&reason, MAX_CHAT_CHARACTERS))),
                    _ => {}
                },
                Some(Event::Datagram(bytes)) => {
                    let outcome = self.in_session(|session, play| session.receive(&bytes, play));
                    self.corrections += u64::from(outcome.unwrap_or(Ok(false)).map_err(Error::Protocol)?);
                }
                Some(_) => return Err(Error::Disconnected),
            }
        }
        Ok(())
    }

    /// Loads the level's solids, unless they are ready. Its look waits until something is drawn.
    fn arrive(&mut self, arrival: Arrival) -> Result<(), Error> {
        let (angles, session) = (arrival.status.pawn.angles(), Session::new(&arrival, self.now));
        let unedited = self.end_visit().filter(|_| arrival.is_edit);
        let due = if unedited.is_some() { Due::Edit } else { Due::Level };
        // An editor may be half way through another save by now. When that is done, there will be another arrival.
        let load = || Level::load(&*self.files, &arrival.file).or_else(|error| unedited.ok_or(error));
        let level = match std::mem::take(&mut self.threshold) {
            Threshold::Loaded(level) if level.file == arrival.file => *level,
            _ => load()?,
        };
        let visit = self.visit.insert(Visit::begin(arrival, level, Arc::clone(&self.files)));
        self.loader.due = self.loader.due.max(Some(due));
        self.recorder.follow(visit);
        if due == Due::Edit {
            visit.eye.take_cut();
        } else {
            self.controls.command(self.now);
            self.controls.turn_at_once(angles);
        }
        if let Source::Server(server) = &mut self.source {
            server.session = Some(session.into());
        }
        Ok(())
    }

    fn play_back(&mut self) -> Result<(), Error> {
        // One round to begin anew for a seek, one for a new level on the way, and one to arrive.
        for _ in 0..3 {
            let (Source::Demo(playback), None) = (&mut self.source, self.threshold.wanted()) else { break };
            let Want::Visit(start) = playback.advance(self.now, self.visit.as_mut())? else { break };
            let is_same = |level: &Level| level.file == start.file;
            let level = match (self.end_visit().filter(is_same), std::mem::take(&mut self.threshold)) {
                (Some(level), _) => level,
                (None, Threshold::Loaded(level)) if is_same(&level) => {
                    self.loader.due = Some(Due::Level);
                    *level
                }
                _ => {
                    self.threshold = Threshold::Wanted(start.level, start.file);
                    break;
                }
            };
            self.visit = Some(Visit::begin(*start, level, Arc::clone(&self.files)));
        }
        Ok(())
    }

    fn end_visit(&mut self) -> Option<Level> {
        if let Source::Server(server) = &mut self.source {
            server.session = None;
        }
        let mut visit = self.visit.take()?;
        self.recorder.cut(&mut visit);
        Some(visit.level)
    }
}
