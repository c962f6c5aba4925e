//! The syntax of a text grid.

use glam::IVec2;

use crate::error::Problem;
use crate::limits::{self, MAX_GRID_SIDE};
use crate::text;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    /// Blank, or past the edge. It is a wall where it has to be.
    Void,
    Wall,
    Floor,
    Start,
    Door,
    Exit,
}

pub struct Grid {
    rows: Vec<Vec<Cell>>,
    /// The line of each row.
    lines: Vec<usize>,
    pub size: IVec2,
}

impl Grid {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        for (line, written) in (1..).zip(text.lines()) {
            let uncommented = written.split("//").next().unwrap_or_default().split(';').next().unwrap_or_default();
            let cells = uncommented.trim_end_matches(text::is_blank).chars().take(MAX_GRID_SIDE + 1);
            let row = cells.map(|mark| Cell::of(mark).ok_or_else(|| not_a_grid(line, mark)));
            let row = row.collect::<Result<Vec<_>, _>>()?;
            if !row.is_empty() {
                limits::check(row.len().max(rows.len() + 1), MAX_GRID_SIDE, "rows or columns")
                    .map_err(|problem| Problem::at(line, problem.text))?;
                rows.push(row);
                lines.push(line);
            }
        }
        let margin = |row: &Vec<Cell>| row.iter().take_while(|&&cell| cell == Cell::Void).count();
        let margin = rows.iter().map(margin).min().unwrap_or_default();
        rows.iter_mut().for_each(|row| drop(row.drain(..margin)));
        let size = IVec2::new(rows.iter().map(Vec::len).max().unwrap_or_default() as i32, rows.len() as i32);
        let grid = Self { rows, lines, size };
        if !grid.cells().any(|cell| grid.is_open(cell)) {
            return Err(Problem::new("this is not a grid: it has no floor (`.`) or start (`@`)"));
        }
        Ok(grid)
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn at(&self, cell: IVec2) -> Cell {
        let row = self.rows.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or(Cell::Void)
    }

    pub fn line(&self, cell: IVec2) -> usize {
        self.lines[cell.y.clamp(0, self.size.y - 1) as usize]
    }

    pub fn is_open(&self, cell: IVec2) -> bool {
        !matches!(self.at(cell), Cell::Void | Cell::Wall)
    }

    pub fn lets_light_by(&self, cell: IVec2) -> bool {
        self.is_open(cell) && self.at(cell) != Cell::Door
    }
}

impl Cell {
    fn of(mark: char) -> Option<Self> {
        Some(match mark {
            '#' => Self::Wall,
            '.' => Self::Floor,
            '@' => Self::Start,
            'D' | 'd' => Self::Door,
            '>' => Self::Exit,
            _ if text::is_blank(mark) => Self::Void,
            _ => return None,
        })
    }
}

fn not_a_grid(line: usize, mark: char) -> Problem {
    let marks = "`#` wall, `.` floor, `@` start, `D` door and `>` exit";
    Problem::at(line, format!("this is not a grid: it has `{mark}`, and a grid has only {marks}"))
}
