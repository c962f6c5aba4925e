//! What a player is told as they play. Lengths are in points.

mod arsenal;
mod chatter;
mod crosshair;
mod ending;
mod eye;
mod graph;
mod icons;
mod pain;
pub(crate) mod panels;
mod scores;
mod vitals;
mod words;

use epaint::{Vec2, vec2};
use sconce_shared::{Hint, Panel, TICKS_PER_SECOND, Tick};

use self::arsenal::Arsenal;
use self::ending::Ending;
use self::scores::Scores;
use self::vitals::Vitals;
use super::canvas::Canvas;
use crate::Client;
use crate::session::Gauge;
use crate::society::Line;
use crate::source::Source;
use crate::visit::HURT_TICKS;

/// A smaller screen has no room for what is in the corners.
const LEAST_SCREEN: Vec2 = vec2(480.0, 320.0);
const MARGIN: f32 = 26.0;
const MAX_VERB_CHARACTERS: usize = 128;
/// How long the name of a pick-up is shown.
const PICK_UP_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;

#[derive(PartialEq)]
pub(crate) struct Hud {
    pub message: Option<String>,
    /// The words before the key, the key, and the words after it.
    pub hint: Option<[String; 3]>,
    /// A spectator has neither.
    vitals: Option<Vitals>,
    arsenal: Option<Arsenal>,
    is_lit: Option<bool>,
    /// Its name, and how much of its time has gone.
    pick_up: Option<(String, f32)>,
    has_hit: bool,
    scores: Option<Scores>,
    ending: Option<Ending>,
    /// From 0 to 1.
    pain: f32,
    lines: Vec<Line>,
    panels: Vec<Panel>,
    pub labels: Vec<panels::Label>,
    gauge: Option<Gauge>,
    /// That the game is paused, how far a demo has played, or that the player is only watching.
    caption: Option<String>,
}

impl Hud {
    /// `None` outside a level.
    pub fn of(client: &Client) -> Option<Self> {
        let (visit, preferences) = (client.visit.as_ref()?, &client.controls.preferences);
        let is_spectator = visit.society.members.get(&visit.actor).is_some_and(|member| member.is_spectator);
        let (session, caption) = match &client.source {
            Source::Server(server) => (server.session.as_ref(), is_spectator.then(|| "Spectating".into())),
            Source::Demo(demo) => (None, Some([demo.time(), demo.length()].map(|it| clock(it.as_secs())).join(" / "))),
            Source::None => (None, None),
        };
        let (is_playing, outcome) = (!is_spectator && visit.health > 0, &visit.society.terms.outcome);
        let age = |since: Tick| visit.tick().0.saturating_sub(since.0) as f32 / PICK_UP_TICKS as f32;
        Some(Self {
            message: visit.message.as_ref().map(|(words, _)| words.clone()),
            hint: visit.hint.as_ref().map(|hint| wording(hint, preferences.use_key.as_deref())),
            vitals: (!is_spectator).then(|| Vitals::of(visit)),
            arsenal: (is_playing && !visit.pawn.arms().is_holstered()).then(|| Arsenal::of(visit)),
            is_lit: visit.is_lit.filter(|_| is_playing),
            pick_up: visit.taken.clone().map(|(name, since)| (name, age(since))).filter(|&(_, age)| age < 1.0),
            has_hit: visit.tick() < visit.hit_until,
            scores: (client.shows_scores && visit.crowd.near_units.is_none() || outcome.is_some())
                .then(|| Scores::of(visit)),
            ending: outcome.clone().zip(client.ended_at).map(|(words, since)| Ending {
                words,
                age: client.wall_time.saturating_sub(since),
                menu_key: preferences.menu_key,
            }),
            pain: (visit.hurt_until.0.saturating_sub(visit.tick().0) as f32 / HURT_TICKS as f32).min(1.0),
            lines: visit.society.lines().cloned().collect(),
            panels: visit.boards.0.values().cloned().collect(),
            labels: Vec::new(),
            gauge: session.filter(|_| preferences.shows_net_graph).map(|session| session.gauge.clone()),
            caption: client.pauses.is_paused().then(|| "Paused".into()).or(caption),
        })
    }

    /// While it `is_covered` by the console, which has the keys and the mouse, there is nothing to aim or use.
    pub(super) fn draw(&self, canvas: &mut Canvas, is_covered: bool) {
        if let Some(ending) = &self.ending {
            return ending.draw(canvas);
        }
        if self.pain > 0.0 {
            pain::draw(self.pain, canvas);
        }
        if canvas.screen.size().min(LEAST_SCREEN) == LEAST_SCREEN {
            self.draw_edges(canvas);
        }
        if let Some(scores) = &self.scores {
            return scores.draw(canvas);
        }
        self.message.iter().for_each(|message| words::message(message, canvas));
        if !is_covered {
            crosshair::draw(self.has_hit, canvas);
            self.hint.iter().for_each(|hint| words::hint(hint, canvas));
        }
    }

    fn draw_edges(&self, canvas: &mut Canvas) {
        panels::draw_names(&self.labels, canvas);
        panels::draw(&self.panels, canvas);
        self.vitals.iter().for_each(|vitals| vitals.draw(canvas));
        self.arsenal.iter().for_each(|arsenal| arsenal.draw(canvas));
        self.is_lit.iter().for_each(|&is_lit| eye::draw(is_lit, canvas));
        self.pick_up.iter().for_each(|(name, age)| words::pick_up(name, *age, canvas));
        chatter::draw(&self.lines, canvas);
        self.gauge.iter().for_each(|gauge| graph::draw(gauge, canvas));
        self.caption.iter().for_each(|caption| words::caption(caption, canvas));
    }
}

fn wording(hint: &Hint, key: Option<&str>) -> [String; 3] {
    let (lead, key) = match key {
        Some(key) => (if hint.is_held { "Hold " } else { "Press " }, key),
        None => ("Bind a key to ", "+use"),
    };
    [lead.into(), key.into(), format!(" to {:.MAX_VERB_CHARACTERS$}", hint.verb)]
}

/// Minutes and seconds.
fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
