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
    /// Leaves `range` alone if it has `count` places, and else exchanges it for one that has.
    pub fn fit(&mut self, range: &mut Range<usize>, count: usize) -> Result<()> {
        if range.len() != count {
            self.free(range);
            if count > 0 {
                *range = self.0.allocate_range(count).or(Err(TOO_MANY_LIGHTS))?;
            }
        }
        Ok(())
    }

    pub fn free(&mut self, range: &mut Range<usize>) {
        if !Range::is_empty(range) {
            self.0.free_range(std::mem::take(range));
        }
    }
}
