//! A clip, with what the game reads out of it: how far it goes, and what happens on the way.

use glam::Vec3;
use sconce_formats::space;
use sconce_scene::{Channel, Model, Property};

const EVENT_PREFIX: &str = "event.";
/// More than any clip means.
const MAX_EVENTS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Take {
    pub clip: usize,
    pub seconds: f64,
    root: Option<Channel>,
    /// Each with its time.
    events: Vec<(String, f64)>,
}

impl Take {
    /// The first of these clips that a model has.
    pub fn find(model: &Model, names: &[&str], root: Option<usize>) -> Option<Self> {
        let clip = names.iter().find_map(|name| model.clip_named(name))?;
        let moves = || model.clips[clip].channels().iter().filter(|it| it.property() == Property::Translation);
        let events = moves().flat_map(|channel| {
            let name = model.nodes.get(channel.node()).and_then(|node| node.name.strip_prefix(EVENT_PREFIX));
            name.into_iter().flat_map(move |name| rises(channel).map(move |seconds| (name.into(), seconds.into())))
        });
        Some(Self {
            clip,
            seconds: f64::from(model.clips[clip].duration_seconds()).max(f64::EPSILON),
            root: moves().find(|channel| Some(channel.node()) == root).cloned(),
            events: events.take(MAX_EVENTS).collect(),
        })
    }

    /// How far the root has gone over the ground by then, in the model's space.
    pub fn travel(&self, seconds: f64) -> Vec3 {
        let at = |seconds| self.root.as_ref().and_then(|root| root.vector(seconds)).unwrap_or_default();
        (at(seconds as f32) - at(0.0)).with_y(0.0)
    }

    /// How far it goes in all, in units.
    pub fn length(&self) -> f64 {
        (self.travel(self.seconds).length() * space::UNITS_PER_METRE).into()
    }

    /// When an event happens, in seconds.
    pub fn times_of(&self, event: &str) -> impl Iterator<Item = f64> {
        self.events.iter().filter(move |(name, _)| name == event).map(|&(_, seconds)| seconds)
    }
}

/// The keys at which an event's node has been switched on.
fn rises(channel: &Channel) -> impl Iterator<Item = f32> {
    let is_on = |seconds| channel.vector(seconds).is_some_and(|place| place.x > 0.5);
    channel.times_seconds().windows(2).filter(move |keys| !is_on(keys[0]) && is_on(keys[1])).map(|keys| keys[1])
}
