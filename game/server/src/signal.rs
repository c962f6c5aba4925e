//! What entities tell each other, and the keys that wire them together.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use crate::EntityId;

/// The signal that an entity's `target` gets. Each class does the obvious thing with it.
pub const TRIGGER: &str = "trigger";

/// Of a name, a message or an argument. Each may be copied for every signal that is waiting.
const MAX_TEXT_BYTES: usize = 1024;
/// An entity's wires are gone through each time that it does anything.
const MAX_WIRES: usize = 256;

pub(crate) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_TEXT_BYTES)]
}

/// Something that an entity is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signal {
    /// In lower case.
    pub name: String,
    /// What goes with it. May be empty.
    pub argument: String,
    /// The entity that sent it, if one did.
    pub sender: Option<EntityId>,
}

impl Signal {
    /// A signal with no argument.
    pub fn new(name: &str) -> Self {
        Self { name: shortened(name).to_lowercase(), argument: String::new(), sender: None }
    }

    /// Sets its argument.
    pub fn with_argument(self, argument: impl ToString) -> Self {
        Self { argument: shortened(&argument.to_string()).into(), ..self }
    }

    /// Its argument, if that is a finite number.
    pub fn number(&self) -> Option<f32> {
        self.argument.trim().parse().ok().filter(|number: &f32| number.is_finite())
    }
}

/// One part of a key such as `"OnOpened" "lamp1.TurnOn 0.5; lamp2.Dim(0.3)"`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wire {
    /// The key, in lower case and without its `on`.
    pub output: String,
    pub target: String,
    pub signal: Signal,
    pub delay_seconds: f32,
}

impl Wire {
    /// An entity's wires. Where one cannot be read, the error is a sentence about it.
    pub fn all_in(keys: &Keys) -> impl Iterator<Item = Result<Self, String>> {
        let wiring = keys.keys().filter_map(|(key, value)| Some((key.strip_prefix("on")?, value)));
        let wires = wiring.flat_map(|(output, value)| {
            value.split(';').map(str::trim).filter(|text| !text.is_empty()).map(move |text| {
                Self::parse(output, text).ok_or_else(|| {
                    format!("\"on{output:.64}\" holds \"{text:.64}\", not NAME.SIGNAL[(ARGUMENT)] [DELAY]")
                })
            })
        });
        wires.take(MAX_WIRES + 1).enumerate().map(|(count, wire)| match count {
            MAX_WIRES => Err(format!("it has more than {MAX_WIRES} wires")),
            _ => wire,
        })
    }

    fn parse(output: &str, text: &str) -> Option<Self> {
        let (address, argument, delay) = match text.split_once('(') {
            Some((address, rest)) => rest.rsplit_once(')').map(|(argument, delay)| (address, argument, delay))?,
            None => {
                text.split_once(char::is_whitespace).map_or((text, "", ""), |(address, delay)| (address, "", delay))
            }
        };
        let (target, name) = address.trim().rsplit_once('.').filter(|(to, name)| !to.is_empty() && !name.is_empty())?;
        let delay_seconds = match delay.trim() {
            "" => 0.0,
            delay => delay.parse().ok().filter(|seconds| (0.0..f32::INFINITY).contains(seconds))?,
        };
        let signal = Signal::new(name).with_argument(argument.trim());
        Some(Self { output: output.into(), target: shortened(target).into(), signal, delay_seconds })
    }
}
