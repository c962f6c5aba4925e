//! What a player is told as they play: their health, what the use key would do, and the level's words. Lengths are in
//! points.

use epaint::text::{FontsView, LayoutJob, TextFormat, TextWrapping};
use epaint::{Color32, FontId, Rect, Shape, pos2, vec2};
use glam::Vec2;
use sconce_shared::Hint;

use super::scores::Scores;
use super::{ACCENT, chatter, graph, message, pain};
use crate::Client;
use crate::session::Gauge;
use crate::society::Line;
use crate::source::Source;
use crate::visit::HURT_TICKS;

/// A smaller screen has no room for the health.
const LEAST_SCREEN: Vec2 = Vec2::new(240.0, 160.0);
pub(super) const MARGIN: f32 = 20.0;
const PADDING: epaint::Vec2 = vec2(10.0, 4.0);
pub(super) const PANEL: Color32 = Color32::from_black_alpha(140);
pub(super) const CORNER_RADIUS: f32 = 4.0;

const HINT_FONT_SIZE: f32 = 16.0;
/// From the middle of the screen.
const HINT_DROP: f32 = 30.0;
const MAX_VERB_CHARACTERS: usize = 128;

const HEALTH_FONT_SIZE: f32 = 22.0;
/// The length and thickness of each bar of the cross beside the health.
const CROSS: epaint::Vec2 = vec2(12.0, 4.0);
const LOW_HEALTH: i32 = 25;
pub(super) const DANGER: Color32 = Color32::from_rgb(255, 96, 80);

#[derive(PartialEq)]
pub(crate) struct Hud {
    /// A spectator has none.
    health: Option<i32>,
    pub message: Option<String>,
    /// The words before the key, the key, and the words after it.
    pub hint: Option<[String; 3]>,
    pub(super) has_hit: bool,
    pub(super) scores: Option<Scores>,
    /// From 0 to 1.
    pain: f32,
    lines: Vec<Line>,
    gauge: Option<Gauge>,
    /// How far a demo has played, or that the player is only watching.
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
        Some(Self {
            health: (!is_spectator).then_some(visit.health),
            message: visit.message.as_ref().map(|(words, _)| words.clone()),
            hint: visit.hint.as_ref().map(|hint| wording(hint, preferences.use_key.as_deref())),
            has_hit: visit.tick() < visit.hit_until,
            scores: (client.shows_scores || visit.society.terms.outcome.is_some()).then(|| Scores::of(visit)),
            pain: (visit.hurt_until.0.saturating_sub(visit.tick().0) as f32 / HURT_TICKS as f32).min(1.0),
            lines: visit.society.lines().cloned().collect(),
            gauge: session.filter(|_| preferences.shows_net_graph).map(|session| session.gauge.clone()),
            caption,
        })
    }

    pub(super) fn shapes(&self, fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
        let mut shapes = Vec::from_iter((self.pain > 0.0).then(|| pain::shape(self.pain, screen)));
        if screen.cmpge(LEAST_SCREEN).all() {
            shapes.extend(self.health.into_iter().flat_map(|points| health(points, fonts, screen)));
            shapes.extend(chatter::shapes(&self.lines, fonts, screen));
            shapes.extend(self.gauge.iter().flat_map(|gauge| graph::shapes(gauge, fonts, screen)));
            shapes.extend(self.caption.iter().flat_map(|words| caption(words, fonts, screen)));
        }
        match &self.scores {
            Some(scores) => shapes.extend(scores.shapes(fonts, screen)),
            None => shapes.extend(self.message.iter().flat_map(|words| message::shapes(words, fonts, screen))),
        }
        shapes
    }

    pub(super) fn hint_shapes(&self, fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
        self.hint.iter().flat_map(|words| hint(words, fonts, screen)).collect()
    }
}

fn wording(hint: &Hint, key: Option<&str>) -> [String; 3] {
    let (lead, key) = match key {
        Some(key) => (if hint.is_held { "Hold " } else { "Press " }, key),
        None => ("Bind a key to ", "+use"),
    };
    [lead.into(), key.into(), format!(" to {:.MAX_VERB_CHARACTERS$}", hint.verb)]
}

fn hint(words: &[String; 3], fonts: &mut FontsView, screen: Vec2) -> [Shape; 2] {
    let mut job = LayoutJob { wrap: TextWrapping::truncate_at_width(screen.x - 2.0 * MARGIN), ..LayoutJob::default() };
    for (words, color) in words.iter().zip([Color32::WHITE, ACCENT, Color32::WHITE]) {
        job.append(words, 0.0, TextFormat::simple(FontId::proportional(HINT_FONT_SIZE), color));
    }
    let galley = fonts.layout_job(job);
    let text = Rect::from_min_size(pos2((screen.x - galley.size().x) / 2.0, screen.y / 2.0 + HINT_DROP), galley.size());
    [Shape::rect_filled(text.expand2(PADDING), CORNER_RADIUS, PANEL), Shape::galley(text.min, galley, Color32::WHITE)]
}

/// At the foot of the screen.
fn caption(words: &str, fonts: &mut FontsView, screen: Vec2) -> [Shape; 2] {
    let galley = fonts.layout_no_wrap(words.into(), FontId::proportional(HINT_FONT_SIZE), Color32::WHITE);
    let corner = pos2((screen.x - galley.size().x) / 2.0, screen.y - MARGIN - PADDING.y - galley.size().y).round();
    let panel = Rect::from_min_size(corner, galley.size()).expand2(PADDING);
    [Shape::rect_filled(panel, CORNER_RADIUS, PANEL), Shape::galley(corner, galley, Color32::WHITE)]
}

/// Minutes and seconds.
pub(super) fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A cross and a number, in the bottom left corner.
fn health(health: i32, fonts: &mut FontsView, screen: Vec2) -> [Shape; 4] {
    let color = if health <= LOW_HEALTH { DANGER } else { Color32::from_gray(235) };
    let galley = fonts.layout_no_wrap(health.max(0).to_string(), FontId::proportional(HEALTH_FONT_SIZE), color);
    let indent = vec2(CROSS.x + PADDING.x * 0.75, 0.0);
    let corner = pos2(MARGIN + PADDING.x, (screen.y - MARGIN - PADDING.y - galley.size().y).round());
    let content = Rect::from_min_size(corner, indent + galley.size());
    let middle = pos2(corner.x + CROSS.x / 2.0, content.center().y.round());
    let [across, upright] =
        [CROSS, CROSS.yx()].map(|bar| Shape::rect_filled(Rect::from_center_size(middle, bar), 0, color));
    let panel = Shape::rect_filled(content.expand2(PADDING), CORNER_RADIUS, PANEL);
    [panel, across, upright, Shape::galley(corner + indent, galley, color)]
}
