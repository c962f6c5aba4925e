//! What a class says of itself: its keys, flags, signals and outputs.
//!
//! The editor's definitions and the reference are made from this, a key's default is taken from it, and a level's
//! wires are checked against it. So none of them can drift from the code.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::Prop;

/// All that a level's author needs to know of one `classname`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manual {
    /// The `classname`, in lower case.
    pub name: &'static str,
    /// What it is for, in a sentence or two.
    pub help: &'static str,
    /// How it is placed.
    pub form: Form,
    /// Those that it reads, beside the [common](Self::common) ones. It may say more of one of those.
    pub keys: Vec<Key>,
    /// The bits of its `spawnflags`.
    pub flags: Vec<Flag>,
    /// What it can be told, such as `Open` or `Dim(BRIGHTNESS)`.
    pub signals: Vec<Port>,
    /// The keys that wire it to others, such as `OnOpened`.
    pub outputs: Vec<Port>,
}

/// How an entity is placed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// It is made of brushes.
    Brushes,
    /// It stands at its `origin`.
    Point {
        /// The lowest and highest corners of the box that an editor shows.
        corners: [Vec3; 2],
        /// What it looks like, unless its `model` key says otherwise.
        model: Option<&'static str>,
    },
    /// Only the game makes it.
    Made,
}

/// One key.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// In lower case.
    pub name: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// What it is if a level does not say. May be empty.
    pub default: String,
    /// What it means.
    pub help: &'static str,
}

/// What a key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A number for which zero, as in Quake II, means the default.
    Number,
    /// A number that may be zero.
    Amount,
    /// 1 or 0.
    Switch,
    /// Three numbers.
    Vector,
    /// Red, green and blue.
    Color,
    /// Any words.
    Text,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// The entity's own name.
    Name,
    /// The name of other entities.
    Target,
    /// A file on the search path.
    File,
}

/// One bit of `spawnflags`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// Its value: a power of two.
    pub bit: u32,
    /// What it means, in a few words.
    pub help: &'static str,
}

/// A signal or an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// As people write it, with any argument in brackets.
    pub usage: &'static str,
    /// What it does, or when it is sent.
    pub help: &'static str,
}

impl Port {
    /// Its name alone.
    pub fn name(&self) -> &'static str {
        self.usage.split_once('(').map_or(self.usage, |(name, _)| name)
    }
}

impl Manual {
    /// Of a class that is placed in this way.
    pub fn new(name: &'static str, form: Form, help: &'static str) -> Self {
        let (keys, flags, signals, outputs) = Default::default();
        Self { name, help, form, keys, flags, signals, outputs }
    }

    /// Of a class that is made of brushes.
    pub fn brushes(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Form::Brushes, help)
    }

    /// Of a class that stands at a point, and wears its [`Prop`] if it has one.
    pub fn point(name: &'static str, help: &'static str) -> Self {
        let prop = Prop::of(name);
        let corners = prop.map_or([Vec3::splat(-8.0), Vec3::splat(8.0)], |prop| prop.corners);
        Self::new(name, Form::Point { corners, model: prop.map(|prop| prop.file) }, help)
    }

    /// What every entity has. It has no name.
    pub fn common() -> Self {
        Self::new("", Form::Made, "What every entity has.")
            .key("targetname", Kind::Name, "The name by which others refer to it")
            .key("target", Kind::Target, "Those that it triggers when it fires")
            .key("killtarget", Kind::Target, "Those that it removes when it fires")
            .key("message", Kind::Text, "What it tells the player who made it fire")
            .key("delay", Kind::Amount, "Seconds between its firing and those three")
            .key("movewith", Kind::Target, "A mover that it is fixed to")
            .key("script", Kind::File, "A Lua file whose hooks are called for it")
            .key("use", Kind::Choice(&["none", "press", "toggle", "hold"]), "How the use key works it, if it is solid")
            .key("hint", Kind::Text, "The words after 'Press E to'")
            .flag(256, "Not in easy")
            .flag(512, "Not in medium")
            .flag(1024, "Not in hard")
            .flag(2048, "Not in deathmatch")
            .flag(4096, "Not in co-op")
            .signal("Kill", "Removes it, unless it is a player")
            .signal("Hurt(DAMAGE)", "Harms it, if it has health")
            .output("OnUse", "A player has pressed the use key at it")
            .output("OnUseOn", "A toggle has been switched on, or a hold has begun")
            .output("OnUseOff", "A toggle has been switched off, or a hold has ended")
            .output("OnDamaged", "It has lost health")
            .output("OnDie", "It has lost the last of its health")
    }

    /// Adds a key with no default.
    pub fn key(self, name: &'static str, kind: Kind, help: &'static str) -> Self {
        self.key_or(name, kind, "", help)
    }

    /// Adds a key with one.
    pub fn key_or(mut self, name: &'static str, kind: Kind, default: impl ToString, help: &'static str) -> Self {
        self.keys.push(Key { name, kind, default: default.to_string(), help });
        self
    }

    /// Adds a [`Kind::Number`].
    pub fn number(self, name: &'static str, default: f32, help: &'static str) -> Self {
        self.key_or(name, Kind::Number, default, help)
    }

    /// Adds a flag.
    pub fn flag(mut self, bit: u32, help: &'static str) -> Self {
        self.flags.push(Flag { bit, help });
        self
    }

    /// Adds a signal.
    pub fn signal(mut self, usage: &'static str, help: &'static str) -> Self {
        self.signals.push(Port { usage, help });
        self
    }

    /// Adds an output.
    pub fn output(mut self, usage: &'static str, help: &'static str) -> Self {
        self.outputs.push(Port { usage, help });
        self
    }

    /// Adds what several classes share.
    pub fn with(self, part: impl FnOnce(Self) -> Self) -> Self {
        part(self)
    }

    /// An entity's keys, with a default for each that it leaves unsaid.
    pub(crate) fn completed(&self, keys: &Keys) -> Keys {
        let mut completed = keys.clone();
        for Key { name, kind, default, .. } in self.keys.iter().filter(|key| !key.default.is_empty()) {
            let is_said = match kind {
                Kind::Number => keys.number(name).is_some_and(|number| number != 0.0),
                Kind::Amount | Kind::Switch => keys.number(name).is_some(),
                _ => keys.get(name).is_some(),
            };
            if !is_said {
                completed.set(name, default);
            }
        }
        completed
    }
}
