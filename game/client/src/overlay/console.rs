//! The drop-down console: a dark pane with the scrollback above the line being typed. Lengths are in points.

use std::mem;
use std::time::Duration;

use epaint::text::FontsView;
use epaint::{Color32, FontId, Pos2, Rect, Shape, pos2, vec2};
use glam::Vec2;
use sconce_shared::{ConsoleEvent, Tone};

use super::palette::FLAME;
use super::scrollback::{Page, Scrollback};

const SHARE_OF_HEIGHT: f32 = 0.5;
/// A small window gives it more than its share, for the sake of a few rows.
const LEAST_HEIGHT: f32 = 220.0;
const SLIDE: Duration = Duration::from_millis(140);
const FONT: FontId = FontId::monospace(14.0);
const MARGIN: f32 = 14.0;
const PADDING: f32 = 7.0;
/// The thickness of the pane's edge, and of the cursor.
const STROKE: f32 = 2.0;
const SCROLLBAR_WIDTH: f32 = 4.0;
/// A long command wraps, and these rows of it show.
const MAX_PROMPT_ROWS: usize = 4;
const PROMPT: &str = "> ";
const INVITATION: &str = "Type a command, or help. Tab completes.";

const PANE: Color32 = Color32::from_rgba_premultiplied(11, 10, 12, 232);
const PROMPT_PANE: Color32 = Color32::from_rgba_premultiplied(26, 23, 22, 244);
const FAINT: Color32 = Color32::from_rgb(122, 114, 106);

#[derive(Default)]
pub(crate) struct Console {
    scrollback: Scrollback,
    /// The text before the cursor, and after it.
    typed: (String, String),
    is_open: bool,
    /// How far down it has come, from 0 to 1, and when that was.
    drop: (f32, Duration),
    /// The rows of scrollback that last fitted.
    page_rows: usize,
    has_changed: bool,
}

impl Console {
    pub fn take(&mut self, event: ConsoleEvent, now: Duration) {
        self.slide(now);
        match event {
            ConsoleEvent::Print(tone, text) => self.scrollback.print(tone, &text),
            ConsoleEvent::Clear => self.scrollback = Scrollback::default(),
            ConsoleEvent::Prompt(before, after) => (self.typed, self.is_open) = ((before, after), true),
            ConsoleEvent::Close => self.is_open = false,
            ConsoleEvent::ScrollRows(rows) => self.scrollback.scroll_back(rows as isize),
            // A row of the last page stays in view, for the eye to find its place by.
            ConsoleEvent::ScrollPages(pages) => {
                self.scrollback.scroll_back((pages as isize).saturating_mul(self.page_rows.max(2) as isize - 1));
            }
            _ => {}
        }
        self.has_changed |= self.is_showing();
    }

    /// Moves it on its way up or down.
    pub fn slide(&mut self, now: Duration) {
        let (before, then) = self.drop;
        let step = now.saturating_sub(then).div_duration_f32(SLIDE);
        self.drop = ((before + if self.is_open { step } else { -step }).clamp(0.0, 1.0), now);
        self.has_changed |= self.drop.0 != before;
    }

    pub(super) fn is_showing(&self) -> bool {
        self.drop.0 > 0.0
    }

    /// Whether it looks different since this was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    pub(super) fn shapes(&mut self, fonts: &mut FontsView, screen: Vec2) -> Vec<Shape> {
        if !self.is_showing() {
            return Vec::new();
        }
        let height = (SHARE_OF_HEIGHT * screen.y).max(LEAST_HEIGHT).min(screen.y);
        let bottom = (height * (1.0 - (1.0 - self.drop.0).powi(2))).round();
        let mut pen = Pen::new(fonts);
        let columns = (((screen.x - 2.0 * MARGIN) / pen.cell.x) as usize).max(PROMPT.len() + 2);

        let (typed, cursor) = prompt_rows(&self.typed, columns - PROMPT.len());
        let prompt_top = bottom - STROKE - 2.0 * PADDING - typed.len() as f32 * pen.cell.y;
        let band = |top, bottom| Rect::from_x_y_ranges(0.0..=screen.x, top..=bottom);
        let pane = band(bottom - height, prompt_top);
        pen.fill(pane, PANE);
        pen.fill(band(prompt_top, bottom), PROMPT_PANE);
        pen.fill(band(bottom - STROKE, bottom), FLAME);
        pen.prompt(pos2(MARGIN, prompt_top + PADDING), &typed, cursor);

        self.page_rows = ((pane.height() - PADDING) / pen.cell.y) as usize;
        pen.page(pane, &self.scrollback.page(columns, self.page_rows));
        pen.shapes
    }
}

/// The rows of what is typed that are in view, and the cursor's row and column among them.
fn prompt_rows((before, after): &(String, String), columns: usize) -> (Vec<String>, (usize, usize)) {
    let cursor = before.chars().count();
    let (row, column) = (cursor / columns, cursor % columns);
    let first_row = (row + 1).saturating_sub(MAX_PROMPT_ROWS);
    // The space gives a cursor at the end of a full row another to stand in.
    let characters = before.chars().chain(after.chars()).chain([' ']);
    let characters: Vec<_> = characters.skip(first_row * columns).take(MAX_PROMPT_ROWS * columns).collect();
    (characters.chunks(columns).map(String::from_iter).collect(), (row - first_row, column))
}

/// Collects shapes on a grid of characters.
struct Pen<'a, 'f> {
    fonts: &'a mut FontsView<'f>,
    cell: epaint::Vec2,
    shapes: Vec<Shape>,
}

impl<'a, 'f> Pen<'a, 'f> {
    fn new(fonts: &'a mut FontsView<'f>) -> Self {
        let cell = vec2(fonts.glyph_width(&FONT, 'm'), fonts.row_height(&FONT).ceil() + 1.0);
        Self { fonts, cell, shapes: Vec::new() }
    }

    fn fill(&mut self, rect: Rect, color: Color32) {
        self.shapes.push(Shape::rect_filled(rect, 0, color));
    }

    fn write(&mut self, corner: Pos2, text: &str, color: Color32) {
        self.shapes.push(Shape::galley(corner, self.fonts.layout_no_wrap(text.into(), FONT, color), color));
    }

    /// Characters that the font lacks come from another, and may be wider than a cell.
    fn width_of(&mut self, text: String) -> f32 {
        self.fonts.layout_no_wrap(text, FONT, FAINT).size().x
    }

    fn prompt(&mut self, corner: Pos2, rows: &[String], (cursor_row, cursor_column): (usize, usize)) {
        self.write(corner, PROMPT, FLAME);
        let cell = self.cell;
        let start_of = |row: usize| corner + cell * vec2(PROMPT.len() as f32, row as f32);
        for (number, row) in rows.iter().enumerate() {
            self.write(start_of(number), row, Color32::WHITE);
        }
        if rows == [" "] {
            self.write(start_of(0) + vec2(2.0 * STROKE, 0.0), INVITATION, FAINT);
        }
        let left = self.width_of(rows[cursor_row].chars().take(cursor_column).collect()) - STROKE / 2.0;
        self.fill(Rect::from_min_size(start_of(cursor_row) + vec2(left, 0.0), vec2(STROKE, cell.y - 1.0)), FLAME);
    }

    fn page(&mut self, pane: Rect, Page { rows, above, below }: &Page) {
        for (number, &(tone, indent, text)) in rows.iter().enumerate() {
            let offset = self.cell * vec2(indent as f32, -1.0 - number as f32);
            self.write(pos2(MARGIN, pane.bottom() - PADDING) + offset, text, color_of(tone));
        }
        if above + below > 0 {
            let track = pane.shrink2(vec2((MARGIN - SCROLLBAR_WIDTH) / 2.0, PADDING));
            let length = (track.height() * rows.len() as f32 / (above + rows.len() + below) as f32).max(self.cell.y);
            let top = track.top() + (track.height() - length) * *above as f32 / (above + below) as f32;
            let thumb = Rect::from_min_size(pos2(track.right() - SCROLLBAR_WIDTH, top), vec2(SCROLLBAR_WIDTH, length));
            self.shapes.push(Shape::rect_filled(thumb, STROKE, if *below > 0 { FLAME } else { FAINT }));
        }
    }
}

fn color_of(tone: Tone) -> Color32 {
    match tone {
        Tone::Typed => FLAME,
        Tone::Remark => Color32::from_rgb(160, 172, 184),
        Tone::Warning => Color32::from_rgb(245, 225, 90),
        Tone::Error => Color32::from_rgb(255, 112, 100),
        _ => Color32::from_rgb(232, 228, 220),
    }
}
