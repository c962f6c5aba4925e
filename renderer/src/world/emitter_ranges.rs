//! Gives each emitting instance a run of the table of emitters, which it keeps while others come and go.

use std::ops::Range;

use range_alloc::RangeAllocator;

use super::lights::{MAX_LIGHTS, TOO_MANY_LIGHTS};
use crate::Result;

pub struct EmitterRanges(RangeAllocator<usize>);

impl Default for EmitterRanges {
    /// There is room for a full table to be replaced in one frame, and for gaps.
    fn default() -> Self {
        Self(RangeAllocator::new(0..4 * MAX_LIGHTS))
    }
}

impl EmitterRanges {
    pub fn allocate(&mut self, count: usize) -> Result<Range<usize>> {
        if count == 0 { Ok(0..0) } else { self.0.allocate_range(count).or(Err(TOO_MANY_LIGHTS)) }
    }

    /// It must not be empty.
    pub fn free(&mut self, range: Range<usize>) {
        self.0.free_range(range);
    }

    /// How many places are taken, and where the last one ends.
    pub fn count_and_end(&self) -> (usize, usize) {
        self.0.allocated_ranges().fold((0, 0), |(count, _), range| (count + range.len(), range.end))
    }
}
