//! A BSP's clusters and areas.

use super::lumps::{AREA_PORTALS, AREAS, LEAVES, Lumps, MODELS, NODES, span};
use super::tree;
use crate::Contents;
use crate::level::visibility::{Leaf, Visibility};

/// The most that Quake II's format can number. A row has a bit for each.
const MAX_CLUSTERS: usize = 1 << 16;

/// `None` if the level was compiled without them, or if they are unsound: it plays as well without. The world's tree
/// must have been walked, so that it is known to end.
pub fn read(lumps: &Lumps) -> Option<Visibility> {
    let rows = lumps.visibility();
    let mut words = rows.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) as usize);
    let cluster_count = words.next().filter(|count| (1..=MAX_CLUSTERS).contains(count))?;
    // Each cluster has a second row, of what it may hear.
    let row_starts: Vec<_> = words.step_by(2).take(cluster_count).collect();
    let mut world = lumps.get(MODELS, 0).ok()?;
    let _box_and_origin = world.bytes::<36>();
    if row_starts.len() < cluster_count || world.i32() != 0 {
        return None;
    }

    let node = |index| {
        let mut node = lumps.get(NODES, index).ok()?;
        Some((tree::plane(lumps, node.long()).ok()?, [node.i32(), node.i32()]))
    };
    let leaf = |index| {
        let mut leaf = lumps.get(LEAVES, index).ok()?;
        let (contents, cluster, area) = (Contents::from_bits_retain(leaf.u32()), leaf.short(), leaf.short());
        Some(match cluster < cluster_count {
            false => Leaf::Solid,
            true if contents.intersects(Contents::LIQUID) => Leaf::Liquid,
            true => Leaf::Open { cluster, area },
        })
    };
    let portals_of = |area| {
        let [count, first] = lumps.get(AREAS, area).ok()?.longs();
        let portal = |index| lumps.claim(AREA_PORTALS, index).ok().map(|mut it| (it.u32(), it.long()));
        span(first, count).map(portal).collect()
    };
    Some(Visibility {
        nodes: (0..lumps.count(NODES)).map(node).collect::<Option<_>>()?,
        leaves: (0..lumps.count(LEAVES)).map(leaf).collect::<Option<_>>()?,
        portals: (0..lumps.count(AREAS)).map(portals_of).collect::<Option<_>>()?,
        row_starts,
        rows: rows.into(),
    })
}
