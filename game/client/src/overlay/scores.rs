//! The table of scores, in the middle of the screen. Lengths are in points.

use epaint::text::{FontsView, LayoutJob, TextWrapping};
use epaint::{Color32, FontId, Pos2, Rect, Shape, pos2, vec2};
use glam::Vec2;
use sconce_shared::{Member, TICKS_PER_SECOND};

use super::ACCENT;
use super::hud::{CORNER_RADIUS, clock};
use crate::visit::Visit;

const WIDTH: f32 = 440.0;
const PADDING: f32 = 16.0;
const ROW: f32 = 22.0;
/// Of the title, the line under it and the columns' names together.
const HEAD: f32 = 78.0;
const FONT_SIZES: [f32; 3] = [22.0, 13.0, 15.0];
/// How far from the right each column of numbers ends.
const COLUMNS: [(&str, f32); 3] = [("Score", 130.0), ("Deaths", 60.0), ("Ping", 0.0)];
const PANEL: Color32 = Color32::from_black_alpha(205);
const OWN_ROW: Color32 = Color32::from_rgba_premultiplied(26, 26, 26, 26);
const FAINT: Color32 = Color32::from_gray(160);
const TEAMS: [(&str, Color32); 2] =
    [("red", Color32::from_rgb(255, 120, 105)), ("blue", Color32::from_rgb(120, 175, 255))];

#[derive(PartialEq)]
pub(super) struct Scores {
    title: String,
    subtitle: String,
    /// Each with whether it is the player's own.
    rows: Vec<(Member, bool)>,
}

impl Scores {
    pub fn of(visit: &Visit) -> Self {
        let (society, terms) = (&visit.society, &visit.society.terms);
        let teams =
            Member::team_scores(society.members.values()).into_iter().map(|(team, score)| format!("{team} {score}"));
        let limit = (terms.frag_limit > 0).then(|| format!("first to {}", terms.frag_limit));
        let left =
            terms.last_tick.filter(|_| terms.outcome.is_none()).map(|last| last.0.saturating_sub(visit.tick().0));
        let left = left.map(|ticks| format!("{} left", clock(ticks.div_ceil(TICKS_PER_SECOND.into()))));
        let facts = [terms.mode.clone()].into_iter().chain(teams).chain(limit).chain(left);
        Self {
            title: terms.outcome.clone().unwrap_or_else(|| visit.level.name().into()),
            subtitle: Vec::from_iter(facts).join("  ·  "),
            rows: society.ranking().into_iter().map(|(id, member)| (member.clone(), id == visit.actor)).collect(),
        }
    }

    pub fn shapes(&self, fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
        // Where they do not all fit, the player's own takes the last place.
        let room = ((screen.y - HEAD - 4.0 * PADDING) / ROW).max(1.0) as usize;
        let own = self.rows.iter().skip(room).find(|(_, is_own)| *is_own);
        let rows = Vec::from_iter(self.rows.iter().take(room - usize::from(own.is_some())).chain(own));
        let size = vec2(WIDTH.min(screen.x - 3.0 * PADDING), HEAD + ROW * rows.len() as f32);
        let table = Rect::from_min_size(((pos2(screen.x, screen.y) - size) / 2.0).round(), size);

        let mut shapes = vec![Shape::rect_filled(table.expand(PADDING), 2.0 * CORNER_RADIUS, PANEL)];
        // `side` is how much of its width lies left of `at`.
        let mut text = |words: &str, at: Pos2, side: f32, width: f32, font_size, color| {
            let mut job = LayoutJob::simple_singleline(words.into(), FontId::proportional(font_size), color);
            job.wrap = TextWrapping::truncate_at_width(width.max(font_size));
            let galley = fonts.layout_job(job);
            Shape::galley((at - vec2(galley.size().x * side, 0.0)).round(), galley, color)
        };
        let [title_size, small_size, row_size] = FONT_SIZES;
        shapes.push(text(&self.title, table.center_top(), 0.5, size.x, title_size, ACCENT));
        shapes.push(text(&self.subtitle, table.center_top() + vec2(0.0, 30.0), 0.5, size.x, small_size, FAINT));
        for (name, inset) in COLUMNS {
            shapes.push(text(name, table.right_top() + vec2(-inset, HEAD - ROW), 1.0, size.x, small_size, FAINT));
        }
        for (place, (member, is_own)) in rows.into_iter().enumerate() {
            let row = Rect::from_min_size(table.min + vec2(0.0, HEAD + ROW * place as f32), vec2(size.x, ROW));
            shapes.extend(is_own.then(|| Shape::rect_filled(row.expand2(vec2(6.0, 0.0)), CORNER_RADIUS, OWN_ROW)));
            let team = TEAMS.iter().find(|(name, _)| *name == member.team).map(|&(_, color)| color);
            let (color, row) = (
                if member.is_spectator { FAINT } else { team.unwrap_or(Color32::WHITE) },
                row.translate(vec2(0.0, 2.0)),
            );
            shapes.push(text(&member.name, row.min, 0.0, size.x - COLUMNS[0].1 - 70.0, row_size, color));
            let score = if member.is_spectator { "watching".into() } else { member.score.to_string() };
            for (words, (_, inset)) in
                [score, member.deaths.to_string(), member.ping_ms.to_string()].iter().zip(COLUMNS)
            {
                shapes.push(text(words, row.right_top() - vec2(inset, 0.0), 1.0, size.x, row_size, color));
            }
        }
        shapes
    }
}
