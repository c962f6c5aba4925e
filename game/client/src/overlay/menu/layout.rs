//! Where the parts of a menu's page are. Lengths are in points.

use std::ops::Range;

use epaint::emath::Rangef;
use epaint::{Pos2, Rect, Vec2, pos2, vec2};
use sconce_shared::{MenuBackdrop, MenuControl, MenuPage};

const MARGIN_SHARE: f32 = 0.08;
/// From the foot of the screen to the middle of the prompts, and to the end of the rows.
const PROMPTS_RISE: f32 = 34.0;
const ROWS_RISE: f32 = 58.0;
/// The most of the screen's width that the rows take, and the most in points.
const ROWS_SHARE: f32 = 0.53;
const ROWS_WIDTH: f32 = 480.0;
/// A row reaches this far left of its label, to hold the flame that marks it.
pub const INDENT: f32 = 30.0;
/// The shares of a row's width at which its control begins and ends.
const CONTROL: [f32; 2] = [0.54, 0.86];
const ASIDE_GAP: f32 = 36.0;
const ASIDE_WIDTH: f32 = 304.0;
/// In a viewfinder: the margin, the width of the rows, and the room to their right in which the shade fades.
const VIEWFINDER: [f32; 3] = [36.0, 260.0, 30.0];
const VIEWFINDER_CONTROL: [f32; 2] = [0.48, 0.76];
const BACK: Vec2 = vec2(110.0, 28.0);

pub struct Layout {
    /// What is shaded.
    pub panel: Rect,
    /// The left end of the heading's foot.
    pub heading: Pos2,
    /// All of the rows that are in view, from where their labels begin.
    pub rows: Rect,
    pub shown: Range<usize>,
    /// Its rows are few words and nothing else, and are lettered large.
    pub is_plain: bool,
    /// The top edge of the picture and the note: beside the rows if that is free, or else under them.
    pub aside: Rect,
    pub prompts: Pos2,
    pitch: f32,
    control: [f32; 2],
}

impl Layout {
    /// It is scrolled as little from `first_row` as brings the chosen row into view.
    pub fn of(page: &MenuPage, screen: Rect, first_row: usize) -> Self {
        let is_plain = page.rows.iter().all(|row| row.control == MenuControl::Button);
        let (left, width, panel) = if page.backdrop == MenuBackdrop::Viewfinder {
            (VIEWFINDER[0], VIEWFINDER[1], screen.with_max_x(VIEWFINDER.iter().sum()))
        } else {
            ((MARGIN_SHARE * screen.width()).round(), (ROWS_SHARE * screen.width()).min(ROWS_WIDTH), screen)
        };
        let pitch = if is_plain { 33.0 } else { 29.0 };
        let (heading, top) = if page.heading.is_some() { (84.0, 122.0) } else { (128.0, 180.0) };
        let room = ((screen.bottom() - ROWS_RISE - top) / pitch).max(1.0) as usize;

        let chosen = page.chosen.min(page.rows.len().saturating_sub(1));
        // Its heading stays in view too. Any other row would be scrolled under a pointer that has just chosen this one.
        let highest = chosen.checked_sub(1).filter(|&above| page.rows[above].control == MenuControl::Heading);
        let first = first_row.min(highest.unwrap_or(chosen)).max((chosen + 1).saturating_sub(room));
        let first = first.min(page.rows.len().saturating_sub(room));
        let shown = first..page.rows.len().min(first + room);

        let rows = Rect::from_min_size(pos2(left, top), vec2(width, pitch * shown.len() as f32));
        let aside = if is_plain || matches!(page.backdrop, MenuBackdrop::Portrait | MenuBackdrop::Viewfinder) {
            Rect::from_min_size(rows.left_bottom() + Vec2::Y * ASIDE_GAP, vec2(width, 0.0))
        } else {
            let corner = rows.right_top() + vec2(ASIDE_GAP, 8.0);
            Rect::from_min_size(corner, vec2((screen.right() - left / 2.0 - corner.x).clamp(0.0, ASIDE_WIDTH), 0.0))
        };
        Self {
            panel,
            heading: pos2(left, heading),
            rows,
            shown,
            is_plain,
            aside,
            prompts: pos2(left, screen.bottom() - PROMPTS_RISE),
            pitch,
            control: if page.backdrop == MenuBackdrop::Viewfinder { VIEWFINDER_CONTROL } else { CONTROL },
        }
    }

    /// Each row that is in view, by its index.
    pub fn each_row(&self) -> impl Iterator<Item = (usize, Rect)> {
        let size = vec2(self.rows.width(), self.pitch);
        let row = move |place: usize| Rect::from_min_size(self.rows.min + Vec2::Y * self.pitch * place as f32, size);
        self.shown.clone().enumerate().map(move |(place, index)| (index, row(place)))
    }

    pub fn controls(&self) -> Rangef {
        let [min, max] = self.control.map(|share| self.rows.left() + share * self.rows.width());
        Rangef::new(min, max)
    }

    /// The first of the prompts is the way back.
    pub fn back(&self) -> Rect {
        Rect::from_min_size(self.prompts - Vec2::Y * BACK.y / 2.0, BACK)
    }
}
