//! The realm as the server sees it: a mode, with a service that turns what happens into events for the managers.

use std::sync::Arc;

use sconce_server::service::{Brief, Call, Hall, Service, Started};
use sconce_server::{EntityId, Mode};
use sconce_shared::CommandError;

use crate::bus::{Begun, Ending, Envelope, Fenced, Ticked};
use crate::lore::Lore;
use crate::managers::{self, sessions};
use crate::store::{News, Store};
use crate::turn::{Realm, Turn};

pub(crate) struct RealmMode;

impl Mode for RealmMode {
    fn name(&self) -> &'static str {
        crate::MODE
    }

    fn start_class(&self) -> Option<&'static str> {
        None
    }

    fn is_armed(&self) -> bool {
        false
    }

    fn is_crowded(&self) -> bool {
        true
    }

    fn service(&self, brief: &Brief<'_>) -> Option<Started> {
        Some(start(brief))
    }
}

fn start(brief: &Brief<'_>) -> Started {
    let hosting = |name: &str| brief.rules.hosting.get(name).map(String::as_str);
    let database = hosting("db").ok_or("a realm needs a server of its own: run `sconce serve LEVEL --mode realm`")?;
    let (lore, level) = (Lore::read(&**brief.files)?, brief.level.to_lowercase());
    let store = Store::open(database, &level)?;
    Ok(Box::new(Running { realm: Some(Realm::new(lore, managers::all(), store, &level)), has_begun: false }))
}

struct Running {
    /// Until it has stopped.
    realm: Option<Realm>,
    has_begun: bool,
}

impl Running {
    fn turn<'a>(&'a mut self, hall: Hall<'a>) -> Option<Turn<'a>> {
        let mut turn = Turn { hall, realm: self.realm.as_mut()? };
        if !std::mem::replace(&mut self.has_begun, true) {
            turn.emit(Begun);
        }
        while let Some(news) = turn.store.poll() {
            hear(&mut turn, news);
        }
        Some(turn)
    }
}

impl Service for Running {
    fn tick(&mut self, hall: Hall<'_>, calls: Vec<Call>) {
        puffin::profile_function!();
        let Some(mut turn) = self.turn(hall) else { return };
        for call in calls {
            match call {
                Call::Reminder(number) => turn.resume(number, None),
                other => turn.emit(other),
            }
        }
        turn.emit(Ticked);
    }

    fn command(&mut self, hall: Hall<'_>, arguments: &[&str]) -> Result<String, CommandError> {
        let mut turn = self.turn(hall).ok_or(CommandError::NoLevel)?;
        if arguments.is_empty() {
            return Ok(managers::status(&mut turn).to_string());
        }
        let (bus, line) = (Arc::clone(&turn.bus), arguments.join(" "));
        let outcome = bus.obey(&mut turn, EntityId::default(), line.trim_start_matches('/'));
        outcome.map(|()| String::new()).map_err(CommandError::Failed)
    }

    fn stop(&mut self, hall: Hall<'_>) {
        self.turn(hall).iter_mut().for_each(|turn| turn.emit(Ending));
        self.realm.take().into_iter().for_each(|realm| realm.store.close());
    }
}

fn hear(turn: &mut Turn, news: News) {
    match news {
        News::Done(number, product) => turn.resume(number, product),
        News::Rumour(text) => {
            let envelope = serde_json::from_str::<Envelope>(&text).ok().filter(|it| it.from != turn.voice);
            envelope.into_iter().for_each(|envelope| Arc::clone(&turn.bus).hear(turn, envelope));
        }
        News::Reach(_) => {}
        News::Stalled => sessions::dismiss_all(turn, "this server has stood still for too long; join again"),
        News::Fenced => turn.emit(Fenced),
    }
}
