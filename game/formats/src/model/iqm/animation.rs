//! An IQM's animations. A joint has ten numbers, and each frame stores 16 bits for each one that ever changes.

use std::ops::Range;

use sconce_scene::{Channel, Clip, Interpolation, Property};

use super::{FIRST_JOINT, Iqm};
use crate::error::Problem;
use crate::model::bytes::{Allowance, table};
use crate::record::corrupt;

const PROPERTIES: [(Property, Range<usize>); 3] =
    [(Property::Translation, 0..3), (Property::Rotation, 3..7), (Property::Scale, 7..10)];
/// The flag of an animation whose last frame leads back to its first.
const LOOPS: u32 = 1;
/// Of an animation that gives no rate.
const DEFAULT_FRAMES_PER_SECOND: f32 = 24.0;

/// One of a joint's numbers.
#[derive(Clone, Copy)]
struct Lane {
    offset: f32,
    scale: f32,
    /// Its place within a frame, if it changes.
    column: Option<usize>,
}

pub fn clips(iqm: &Iqm) -> Result<Vec<Clip>, Problem> {
    let joints = lanes(iqm)?;
    let [frame_count, frames_at] = iqm.frames;
    let stored = table(iqm.bytes, "frames", [frame_count.saturating_mul(iqm.frame_channels), frames_at], 2)?;
    let stored: Vec<_> = stored.map(|mut record| record.u16()).collect();
    let value = |lane: &Lane, frame: usize| {
        lane.offset
            + lane.column.map_or(0.0, |column| f32::from(stored[frame * iqm.frame_channels + column]) * lane.scale)
    };

    let mut allowance = Allowance::of(iqm.bytes);
    let clips = table(iqm.bytes, "animations", iqm.animations, 20)?.map(|mut record| {
        let (name, [first, count]) = (iqm.name(record.long()), record.longs());
        let rate = Some(record.f32()).filter(|rate| (0.01..=1e4).contains(rate)).unwrap_or(DEFAULT_FRAMES_PER_SECOND);
        if count == 0 || first + count > frame_count {
            return Err(corrupt(format!("the animation `{name}` has no frames, or names some that are not there")));
        }
        let keys = count + usize::from(record.u32() & LOOPS != 0);
        let mut channels = Vec::new();
        for (node, lanes) in (FIRST_JOINT..).zip(&joints) {
            for (property, lanes) in PROPERTIES.map(|(property, range)| (property, &lanes[range])) {
                let keys = if lanes.iter().any(|lane| lane.column.is_some()) { keys } else { 1 };
                allowance.spend(1, size_of::<Channel>() + keys * 4 * (1 + lanes.len()))?;
                let times = (0..keys).map(|key| key as f32 / rate).collect();
                let values = (0..keys).flat_map(|key| lanes.iter().map(move |lane| value(lane, first + key % count)));
                let channel = Channel::new(node, property, Interpolation::Linear, times, values.collect());
                channels.push(channel.ok_or_else(|| corrupt(format!("`{name}` holds a number that is not finite")))?);
            }
        }
        Ok(Clip::new(name, channels))
    });
    clips.collect()
}

fn lanes(iqm: &Iqm) -> Result<Vec<[Lane; 10]>, Problem> {
    let mut columns = 0..;
    let joints = table(iqm.bytes, "poses", iqm.poses, 88)?.map(|mut record| {
        let (_parent, changing) = (record.i32(), record.u32());
        let [offsets, scales] = [(); 2].map(|()| [(); 10].map(|()| record.f32()));
        std::array::from_fn(|lane| {
            let column = if changing >> lane & 1 == 1 { columns.next() } else { None };
            Lane { offset: offsets[lane], scale: scales[lane], column }
        })
    });
    let joints = joints.collect();
    if iqm.frames[0] > 0 && columns.start > iqm.frame_channels {
        return Err(corrupt("its frames are too small for its poses"));
    }
    Ok(joints)
}
