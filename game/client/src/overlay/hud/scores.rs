//! The table of scores, in the middle of the screen. Lengths are in points.

use epaint::emath::Align2;
use epaint::{Color32, Rect, Vec2, vec2};
use sconce_shared::{Member, TICKS_PER_SECOND};

use super::clock;
use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{ASH, BRASS, DULL_BRASS, EMBER, IVORY, SOOT, veil};
use crate::visit::Visit;

const WIDTH: f32 = 420.0;
const PADDING: f32 = 22.0;
const ROW: f32 = 23.0;
/// Of the title, the line under it and the columns' names together.
const HEAD: f32 = 90.0;
const SMALL_SIZE: f32 = 13.0;
const ROW_SIZE: f32 = 15.0;
/// How far from the right each column of numbers ends.
const COLUMNS: [(&str, f32); 3] = [("Score", 130.0), ("Deaths", 60.0), ("Ping", 0.0)];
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

    pub fn draw(&self, canvas: &mut Canvas) {
        // Where they do not all fit, the player's own takes the last place.
        let room = ((canvas.screen.height() - HEAD - 4.0 * PADDING) / ROW).max(1.0) as usize;
        let own = self.rows.iter().skip(room).find(|(_, is_own)| *is_own);
        let rows = Vec::from_iter(self.rows.iter().take(room - usize::from(own.is_some())).chain(own));
        let size = vec2(WIDTH.min(canvas.screen.width() - 3.0 * PADDING).max(0.0), HEAD + ROW * rows.len() as f32);
        let table = Rect::from_center_size(canvas.screen.center(), size);
        canvas.fill(table.expand(PADDING), veil(SOOT, 0.88));
        canvas.frame(table.expand(PADDING));

        let mut style = Lettering::brass(18.0);
        style.height *= style.width_of(&self.title).map_or(1.0, |wanted| (size.x / wanted).clamp(0.4, 1.0));
        let down = |points: f32| table.center_top() + Vec2::Y * points;
        canvas.letter(&self.title, down(12.0), Align2::CENTER_CENTER, style);
        canvas.write(&self.subtitle, down(40.0), Align2::CENTER_CENTER, SMALL_SIZE, ASH);
        canvas.rule(down(58.0), size.x, DULL_BRASS);
        for (name, inset) in COLUMNS {
            let end = table.right_top() + vec2(-inset, HEAD - ROW / 2.0);
            canvas.write(name, end, Align2::RIGHT_CENTER, SMALL_SIZE, BRASS);
        }
        for (place, (member, is_own)) in rows.into_iter().enumerate() {
            let row = Rect::from_min_size(table.min + Vec2::Y * (HEAD + ROW * place as f32), vec2(size.x, ROW));
            if *is_own {
                canvas.band(row.expand2(Vec2::X * PADDING), veil(EMBER, 0.16));
            }
            draw_member(member, row, canvas);
        }
    }
}

fn draw_member(member: &Member, row: Rect, canvas: &mut Canvas) {
    let team = TEAMS.iter().find(|(name, _)| *name == member.team).map(|&(_, color)| color);
    let color = if member.is_spectator { ASH } else { team.unwrap_or(IVORY) };
    let name = canvas.line(&member.name, ROW_SIZE, row.width() - COLUMNS[0].1 - 70.0);
    canvas.set(name, row.left_center(), Align2::LEFT_CENTER, color);
    let score = if member.is_spectator { "watching".into() } else { member.score.to_string() };
    for (words, (_, inset)) in [score, member.deaths.to_string(), member.ping_ms.to_string()].iter().zip(COLUMNS) {
        canvas.write(words, row.right_center() - Vec2::X * inset, Align2::RIGHT_CENTER, ROW_SIZE, color);
    }
}
