//! What the console has printed, wrapped into rows of a fixed-width font, and the place that is being read.

use std::collections::VecDeque;

use sconce_shared::Tone;

/// The oldest lines go when there is more than this. An empty line counts too.
const MAX_BYTES: usize = 512 << 10;
/// Enough for a screenful many times over.
const MAX_LINE_CHARACTERS: usize = 32 << 10;
const TAB_COLUMNS: usize = 4;

#[derive(Default)]
pub(super) struct Scrollback {
    lines: VecDeque<Line>,
    bytes: usize,
    /// What the lines are wrapped to: nothing until they are first shown.
    columns: Option<usize>,
    /// How many rows are hidden below the view.
    rows_back: usize,
}

struct Line {
    tone: Tone,
    text: String,
    rows: usize,
}

/// The rows in view, and how many lie beyond them.
pub(super) struct Page<'a> {
    /// From the bottom up, each with its indent in columns.
    pub rows: Vec<(Tone, usize, &'a str)>,
    pub above: usize,
    pub below: usize,
}

impl Scrollback {
    /// Someone who has scrolled back keeps their place.
    pub fn print(&mut self, tone: Tone, text: &str) {
        for text in text.split('\n').map(printable) {
            let rows = self.columns.map_or(1, |columns| wrap(&text, columns).len());
            self.rows_back = self.rows_back.saturating_add(if self.rows_back > 0 { rows } else { 0 });
            self.bytes += size_of::<Line>() + text.len();
            self.lines.push_back(Line { tone, text, rows });
            while let Some(oldest) = self.lines.pop_front_if(|_| self.bytes > MAX_BYTES) {
                self.bytes -= size_of::<Line>() + oldest.text.len();
            }
        }
    }

    pub fn scroll_back(&mut self, rows: isize) {
        self.rows_back = self.rows_back.saturating_add_signed(rows);
    }

    pub fn page(&mut self, columns: usize, height: usize) -> Page<'_> {
        if self.columns.replace(columns) != Some(columns) {
            self.lines.iter_mut().for_each(|line| line.rows = wrap(&line.text, columns).len());
        }
        let total: usize = self.lines.iter().map(|line| line.rows).sum();
        self.rows_back = self.rows_back.min(total.saturating_sub(height));

        let (mut lines, mut hidden) = (self.lines.iter().rev().peekable(), self.rows_back);
        while let Some(line) = lines.next_if(|line| line.rows <= hidden) {
            hidden -= line.rows;
        }
        let rows = lines.flat_map(|line| {
            wrap(&line.text, columns).into_iter().rev().map(|(indent, text)| (line.tone, indent, text))
        });
        let rows: Vec<_> = rows.skip(hidden).take(height).collect();
        Page { above: total - self.rows_back - rows.len(), below: self.rows_back, rows }
    }
}

/// A line with its control characters spelt out, and cut short if it is absurdly long.
fn printable(line: &str) -> String {
    let mut characters = line.strip_suffix('\r').unwrap_or(line).chars();
    let mut text = String::new();
    for character in characters.by_ref().take(MAX_LINE_CHARACTERS) {
        match character {
            '\t' => text.extend([' '; TAB_COLUMNS]),
            _ if character.is_control() => text.extend(character.escape_unicode()),
            _ => text.push(character),
        }
    }
    text.extend(characters.next().map(|_| '…'));
    text
}

/// Breaks a line after a space where it can. The rest of a table's row is indented to its second column.
fn wrap(line: &str, columns: usize) -> Vec<(usize, &str)> {
    let second_column = line.find("  ").map(|gap| line.chars().count() - line[gap..].trim_start().chars().count());
    let hanging = second_column.filter(|&column| column <= columns / 2).unwrap_or(0);
    let (mut rows, mut rest, mut indent) = (Vec::new(), line, 0);
    while let Some((limit, _)) = rest.char_indices().nth(columns.max(1) - indent) {
        let after_space = rest[..limit].rfind(' ').map(|space| space + 1).filter(|&end| end > limit / 2);
        let (row, after) = rest.split_at(after_space.unwrap_or(limit));
        rows.push((indent, row));
        (rest, indent) = (after, hanging);
    }
    rows.push((indent, rest));
    rows
}
