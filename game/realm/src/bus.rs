//! How managers meet without knowing each other: they subscribe to events by type, and to commands by name.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap};

use sconce_server::EntityId;
use sconce_server::service::Call;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::people::Role;
use crate::turn::Turn;
use crate::words::{Answer, Refusal, Words, refuse_unless};

/// The level has begun.
pub(crate) struct Begun;
/// A tick has, and the engine's [`Call`]s, which are events too, have been heard.
pub(crate) struct Ticked;
/// The level is about to end.
pub(crate) struct Ending;
/// All that this server held in the database is no longer its own.
pub(crate) struct Fenced;
/// A character or an NPC is now in play.
pub(crate) struct Entered(pub EntityId);
/// One is about to go. Their entity may have gone already.
pub(crate) struct Leaving(pub EntityId);
/// One has had their belongings change, and the database has it.
pub(crate) struct Kept(pub EntityId);
/// One has died, perhaps at another's hand.
pub(crate) struct Slain(pub EntityId, pub Option<EntityId>);
/// One is alive only because a rival has spared them.
pub(crate) struct Beaten(pub EntityId);
/// The first has said this in the hearing of the second.
pub(crate) struct Overheard(pub EntityId, pub EntityId, pub String);

/// One asks another to do something with them.
#[derive(Clone)]
pub(crate) struct Invitation {
    pub from: EntityId,
    pub to: EntityId,
    /// As in "Ada invites you to trade".
    pub what: String,
    /// What accepting does, given the two in that order.
    pub then: fn(&mut Turn, EntityId, EntityId) -> Answer,
}

/// A rumour can be missed, so what one tells of is also read from the database this often.
pub(crate) const RECHECK_SECONDS: f32 = 5.0;

/// An event that every server on the database hears.
pub(crate) trait Rumour: Any + Serialize + DeserializeOwned {
    const TOPIC: &str;
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope {
    /// The server that it came from.
    pub from: String,
    pub topic: String,
    pub rumour: serde_json::Value,
}

/// Who may give a command.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum For {
    Anyone,
    /// Those who have not logged in.
    Strangers,
    /// Those who have, and are not playing yet.
    Accounts,
    /// Characters and NPCs, alive or dead.
    People,
    TheLiving,
    /// Characters, and not NPCs.
    Players,
    Staff(Role),
}

pub(crate) struct Command {
    pub usage: &'static str,
    pub help: &'static str,
    pub who: For,
    /// What `/help` lists it under.
    pub heading: &'static str,
    run: fn(&mut Turn, EntityId, Words) -> Answer,
}

type Listener = Box<dyn Fn(&mut Turn, &dyn Any) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Bus {
    listeners: HashMap<TypeId, Vec<Listener>>,
    topics: HashMap<&'static str, fn(&mut Turn, serde_json::Value)>,
    pub commands: BTreeMap<&'static str, Command>,
    /// For the commands that are added next.
    pub heading: &'static str,
}

impl Bus {
    /// Listeners hear an event in the order that they subscribed.
    pub fn on<E: Any>(&mut self, listener: fn(&mut Turn, &E)) {
        let hear =
            move |turn: &mut Turn, event: &dyn Any| event.downcast_ref().into_iter().for_each(|it| listener(turn, it));
        self.listeners.entry(TypeId::of::<E>()).or_default().push(Box::new(hear));
    }

    pub fn on_call(&mut self, listener: fn(&mut Turn, &Call)) {
        self.on(listener);
    }

    pub fn on_rumour<R: Rumour>(&mut self, listener: fn(&mut Turn, &R)) {
        self.on(listener);
        self.topics
            .insert(R::TOPIC, |turn, json| serde_json::from_value::<R>(json).into_iter().for_each(|it| turn.emit(it)));
    }

    /// The first word of `usage` is its name.
    pub fn command(
        &mut self,
        who: For,
        usage: &'static str,
        help: &'static str,
        run: fn(&mut Turn, EntityId, Words) -> Answer,
    ) {
        let name = usage.split(' ').next().unwrap_or(usage);
        let earlier = self.commands.insert(name, Command { usage, help, who, heading: self.heading, run });
        assert!(earlier.is_none(), "two managers have the command {name}");
    }

    pub fn emit(&self, turn: &mut Turn, event: &dyn Any) {
        self.listeners.get(&event.type_id()).into_iter().flatten().for_each(|hear| hear(turn, event));
    }

    pub fn hear(&self, turn: &mut Turn, envelope: Envelope) {
        if let Some(hear) = self.topics.get(&*envelope.topic) {
            hear(turn, envelope.rumour);
        }
    }

    /// Runs what someone has typed after a slash. A refusal is in words that they can be told.
    pub fn obey(&self, turn: &mut Turn, who: EntityId, line: &str) -> Result<(), String> {
        let mut words = Words::new(line);
        let name = words.next().unwrap_or("help").to_lowercase();
        let command = self.commands.get(&*name).ok_or(format!("There is no command /{name:.24}. Try /help."))?;
        command.who.admit(turn, who).and_then(|()| (command.run)(turn, who, words)).map_err(|refusal| match refusal {
            Refusal::Usage => format!("Usage: /{}", command.usage),
            Refusal::Because(reason) => reason,
        })
    }
}

impl For {
    pub fn admit(self, turn: &Turn, who: EntityId) -> Answer {
        let (has_account, person) = (turn.account(who).is_some(), turn.people.get(&who));
        let first =
            if has_account { "Choose a character first: /play NAME." } else { "Log in first: /login NAME PASSWORD." };
        match self {
            Self::Anyone => {}
            Self::Strangers => refuse_unless!(turn.sessions.contains_key(&who) && !has_account, "You are logged in."),
            Self::Accounts => {
                refuse_unless!(person.is_none(), "You are playing already.");
                refuse_unless!(has_account, "{first}");
            }
            Self::People => refuse_unless!(person.is_some(), "{first}"),
            Self::TheLiving => refuse_unless!(!person.ok_or(first)?.is_dead, "The dead cannot do that."),
            Self::Players => refuse_unless!(person.is_some() && has_account, "{first}"),
            Self::Staff(role) => refuse_unless!(turn.role(who) >= role, "That is for {}s.", role.name()),
        }
        Ok(())
    }
}
