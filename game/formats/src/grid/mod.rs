//! Levels typed as text, a character to a cell. They become the brushes and entities that an editor would have saved.

mod cells;

use std::collections::HashSet;

use cells::{Cell, Grid};
use glam::{DVec2, DVec3, IVec2};

use crate::error::{Problem, Warnings};
use crate::level::Draft;
use crate::limits::{self, MAX_ENTITIES};
use crate::text::{self, Alignment, Attributes, BrushText, EntityText, FaceText};
use crate::{Entity, Files, SurfaceFlags, map};

/// The side of a cell, and the height of its ceiling, in units.
const CELL: f64 = 128.0;
/// Of floors, ceilings and doors.
const THICKNESS: f64 = 16.0;
/// An image of 512 texels covers one cell.
const UNITS_PER_TEXEL: f64 = 0.25;
/// Every cell is within this many steps of a lamp that it is not walled off from.
const LAMP_REACH_STEPS: u32 = 2;
const LAMP: Sign = Sign { texture: "grid/lamp", side: 32.0, value: 6000 };
const EXIT: Sign = Sign { texture: "grid/exit", side: 128.0, value: 60 };
/// East, north, west and south. Rows run south.
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y];

/// A square that glows.
struct Sign {
    texture: &'static str,
    side: f64,
    value: i32,
}

pub fn read(bytes: &[u8], file: &str, files: &dyn Files, warnings: &mut Warnings) -> Result<Draft, Problem> {
    Ok(Draft { format: "grid", ..map::build(&entities(bytes)?, file, files, warnings)? })
}

fn entities(bytes: &[u8]) -> Result<Vec<EntityText<'static>>, Problem> {
    puffin::profile_function!();
    let grid = Grid::parse(&text::decode(bytes))?;
    let mut brushes = grid.shell();
    brushes.extend(grid.lamps().into_iter().map(|cell| grid.sign(cell, &LAMP, CELL - 2.0)));
    let mut entities = Vec::new();
    for cell in grid.cells() {
        let (middle, line) = (corner(cell) + CELL / 2.0, grid.line(cell));
        let entity = |class| Entity::new(class).on_line(line);
        match grid.at(cell) {
            Cell::Start => {
                let start = entity("info_player_start").with("origin", format!("{} {} 24", middle.x, middle.y));
                entities
                    .push(EntityText { entity: start.with("angle", grid.best_yaw(cell).to_string()), brushes: vec![] });
            }
            Cell::Door => {
                // It stands across the passage, and slides into the wall.
                let ways_through =
                    |way: IVec2| [way, -way].into_iter().filter(|&it| grid.lets_light_by(cell + it)).count();
                let spans_x = ways_through(IVec2::Y) > ways_through(IVec2::X);
                let (half, yaw) = if spans_x { ([CELL, THICKNESS], "0") } else { ([THICKNESS, CELL], "90") };
                let half = DVec2::from(half) / 2.0;
                let slab = block((middle - half).extend(0.0), (middle + half).extend(CELL), "grid/door", line);
                entities.push(EntityText { entity: entity("func_door").with("angle", yaw), brushes: vec![slab] });
            }
            Cell::Exit => {
                brushes.push(grid.sign(cell, &EXIT, -1.0));
                let volume = block(corner(cell).extend(0.0), (corner(cell) + CELL).extend(CELL), "trigger", line);
                entities.push(EntityText { entity: entity("trigger_changelevel"), brushes: vec![volume] });
            }
            _ => {}
        }
    }
    limits::check(entities.len(), MAX_ENTITIES, "starts, doors and exits")?;
    entities.insert(0, EntityText { entity: Entity::new("worldspawn"), brushes });
    Ok(entities)
}

impl Grid {
    /// The floor, the ceiling, and a brush for each run of wall that something open touches.
    fn shell(&self) -> Vec<BrushText<'static>> {
        let (low, high) = (corner(IVec2::new(-1, self.size.y)), corner(IVec2::new(self.size.x, -1)) + CELL);
        let slab = |z: f64, texture| block(low.extend(z), high.extend(z + THICKNESS), texture, self.line(IVec2::ZERO));
        let mut brushes = vec![slab(-THICKNESS, "grid/floor"), slab(CELL, "grid/ceiling")];
        let around = |cell: IVec2| (0..9).map(move |at| cell + IVec2::new(at % 3, at / 3) - 1);
        for y in -1..=self.size.y {
            let row: Vec<_> = (-1..=self.size.x).map(|x| IVec2::new(x, y)).collect();
            let is_wall = |cell: IVec2| !self.is_open(cell) && around(cell).any(|near| self.is_open(near));
            for run in row.split(|&cell| !is_wall(cell)).filter(|run| !run.is_empty()) {
                let (low, high) = (corner(run[0]), corner(run[run.len() - 1]) + CELL);
                brushes.push(block(low.extend(0.0), high.extend(CELL), "grid/wall", self.line(run[0])));
            }
        }
        brushes
    }

    /// Takes the first cell that is still dark, and hangs a lamp a step or two further on.
    fn lamps(&self) -> Vec<IVec2> {
        let (mut lit, mut lamps) = (HashSet::new(), Vec::new());
        for dark in self.cells().filter(|&cell| self.lets_light_by(cell)) {
            if !lit.contains(&dark) {
                let onwards = [IVec2::X, IVec2::Y].into_iter();
                let lamp =
                    onwards.fold(dark, |cell, way| if self.lets_light_by(cell + way) { cell + way } else { cell });
                let mut reached = vec![lamp];
                for _ in 0..LAMP_REACH_STEPS {
                    let next = reached.iter().flat_map(|&cell| WAYS.map(|way| cell + way));
                    reached.extend(next.filter(|&cell| self.lets_light_by(cell)).collect::<Vec<_>>());
                }
                lit.extend(reached);
                lamps.push(lamp);
            }
        }
        lamps
    }

    /// A plate two units thick in the middle of a cell, whose image fills it.
    fn sign(&self, cell: IVec2, sign: &Sign, bottom: f64) -> BrushText<'static> {
        let low = corner(cell) + (CELL - sign.side) / 2.0;
        let mut plate =
            block(low.extend(bottom), (low + sign.side).extend(bottom + 2.0), sign.texture, self.line(cell));
        let scale = UNITS_PER_TEXEL * sign.side / CELL;
        // The bottom and the top.
        for face in plate.faces.iter_mut().filter(|face| face.points.iter().all(|it| it.z == face.points[0].z)) {
            face.alignment = Alignment::Standard { offset: DVec2::new(-low.x, low.y) / scale, degrees: 0.0 };
            face.scale = DVec2::splat(scale);
            face.attributes = Some(Attributes { flags: SurfaceFlags::LIGHT, value: sign.value, ..Default::default() });
        }
        plate
    }

    /// The way with the longest view.
    fn best_yaw(&self, cell: IVec2) -> usize {
        let view = |way: IVec2| (1..).take_while(|&steps| self.is_open(cell + way * steps)).count();
        90 * (0..WAYS.len()).rev().max_by_key(|&way| view(WAYS[way])).unwrap_or_default()
    }
}

/// A cell's south-west corner.
fn corner(cell: IVec2) -> DVec2 {
    IVec2::new(cell.x, -cell.y - 1).as_dvec2() * CELL
}

fn block(low: DVec3, high: DVec3, texture: &'static str, line: usize) -> BrushText<'static> {
    let face = |points| {
        let (alignment, scale) = (Alignment::Standard { offset: DVec2::ZERO, degrees: 0.0 }, UNITS_PER_TEXEL);
        FaceText { line, points, texture, alignment, scale: DVec2::splat(scale), attributes: None }
    };
    let sides = (0..3).flat_map(|axis| {
        let (a, b) = (DVec3::AXES[(axis + 1) % 3], DVec3::AXES[(axis + 2) % 3]);
        [face([low, low + a, low + b]), face([high, high + b, high + a])]
    });
    BrushText { line, faces: sides.collect() }
}
