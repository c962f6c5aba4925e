//! A BSP's tables, read with every index checked.
//!
//! QBSP is IBSP with each 16-bit field widened to 32 bits, so one reader serves both.

use std::cell::Cell;

use crate::error::Problem;
use crate::record::{Record, corrupt};
use crate::text::until_nul;

const VERSION: u32 = 38;
const LUMP_COUNT: usize = 19;
const HEADER_BYTES: usize = 8 + 8 * LUMP_COUNT;

/// A table's place in the header, and the size of its records in IBSP and in QBSP.
#[derive(Clone, Copy)]
pub struct Table {
    name: &'static str,
    lump: usize,
    record_bytes: [usize; 2],
}

pub const PLANES: Table = Table { name: "plane", lump: 1, record_bytes: [20, 20] };
pub const VERTICES: Table = Table { name: "vertex", lump: 2, record_bytes: [12, 12] };
pub const NODES: Table = Table { name: "node", lump: 4, record_bytes: [28, 44] };
pub const TEXINFOS: Table = Table { name: "texinfo", lump: 5, record_bytes: [76, 76] };
pub const FACES: Table = Table { name: "face", lump: 6, record_bytes: [20, 28] };
pub const LEAVES: Table = Table { name: "leaf", lump: 8, record_bytes: [28, 52] };
pub const LEAF_BRUSHES: Table = Table { name: "leaf brush", lump: 10, record_bytes: [2, 4] };
pub const EDGES: Table = Table { name: "edge", lump: 11, record_bytes: [4, 8] };
pub const FACE_EDGES: Table = Table { name: "face edge", lump: 12, record_bytes: [4, 4] };
pub const MODELS: Table = Table { name: "model", lump: 13, record_bytes: [48, 48] };
pub const BRUSHES: Table = Table { name: "brush", lump: 14, record_bytes: [12, 12] };
pub const BRUSH_SIDES: Table = Table { name: "brush side", lump: 15, record_bytes: [4, 8] };
pub const AREAS: Table = Table { name: "area", lump: 17, record_bytes: [8, 8] };
pub const AREA_PORTALS: Table = Table { name: "area portal", lump: 18, record_bytes: [8, 8] };

/// A file whose lumps are all known to lie inside it.
pub struct Lumps<'a> {
    lumps: Vec<&'a [u8]>,
    wide: bool,
    /// Bytes of records that may still be claimed.
    allowance: Cell<usize>,
}

impl<'a> Lumps<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Problem> {
        let header = bytes.get(..HEADER_BYTES).ok_or_else(|| Problem::new("this is too short to be a BSP"))?;
        let mut header = Record::new(header);
        let wide = match (&header.bytes::<4>(), header.u32()) {
            (b"IBSP", VERSION) => false,
            (b"QBSP", VERSION) => true,
            (b"IBSP" | b"QBSP", version) => {
                return Err(Problem::new(format!("this BSP is version {version}, and Quake II's is {VERSION}")));
            }
            _ => return Err(Problem::new("this is not a Quake II BSP: it starts with neither IBSP nor QBSP")),
        };
        let lumps = (0..LUMP_COUNT).map(|lump| {
            let (start, length) = (header.u32() as usize, header.u32() as usize);
            let found = if length == 0 { Some(&[][..]) } else { bytes.get(start..start.saturating_add(length)) };
            found
                .ok_or_else(|| Problem::new(format!("the file is cut short or corrupt: lump {lump} runs past its end")))
        });
        Ok(Self { lumps: lumps.collect::<Result<_, _>>()?, wide, allowance: Cell::new(2 * bytes.len()) })
    }

    pub fn format(&self) -> &'static str {
        if self.wide { "QBSP" } else { "IBSP" }
    }

    /// The entities' text.
    pub fn entities(&self) -> &'a [u8] {
        until_nul(self.lumps[0])
    }

    /// A count of clusters, where each one's rows begin, and the rows.
    pub fn visibility(&self) -> &'a [u8] {
        self.lumps[3]
    }

    pub fn count(&self, table: Table) -> usize {
        self.lumps[table.lump].len() / table.record_bytes[usize::from(self.wide)]
    }

    /// A record that any number of others may share.
    pub fn get(&self, table: Table, index: usize) -> Result<Record<'a>, Problem> {
        let bytes = self.lumps[table.lump].chunks_exact(table.record_bytes[usize::from(self.wide)]).nth(index);
        let (name, count) = (table.name, self.count(table));
        let bytes = bytes.ok_or_else(|| corrupt(format!("it names {name} {index}, and has only {count}")))?;
        Ok(Record::new(bytes).widened(self.wide))
    }

    /// A record that has one owner. A sound file's claims add up to less than its size, so this ends one whose
    /// ranges overlap or whose tree loops before it takes more time or memory than its size warrants.
    pub fn claim(&self, table: Table, index: usize) -> Result<Record<'a>, Problem> {
        let record = self.get(table, index)?;
        let left = self.allowance.get().checked_sub(record.remaining());
        self.allowance.set(left.ok_or_else(|| corrupt("its tables refer to the same records over and over"))?);
        Ok(record)
    }
}

/// The indices that a first index and a count stand for.
pub fn span(first: usize, count: usize) -> std::ops::Range<usize> {
    first..first.saturating_add(count)
}
