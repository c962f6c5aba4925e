//! Proof that the tests would notice a missing barrier, even on a driver that runs everything in order.

use glam::UVec2;

use super::Bench;
use crate::gpu::Format;
use crate::{Error, Result, passes};

/// One shader writes an image, and the next reads it.
fn two_passes(omit_barriers: bool) -> Result<()> {
    let (mut bench, size) = (Bench::new(), UVec2::splat(8));
    let outcome = bench.run(size, |graph, _, []| {
        // Making an image takes a barrier of its own, so all are made first and lent again.
        let first = graph.zeroed(Format::R32G32B32A32_SFLOAT, size)?;
        drop([graph.image_like(&first)?, graph.image_like(&first)?]);
        graph.commands.omit_barriers = omit_barriers;
        let second = passes::resample(graph, &first, size)?;
        passes::resample(graph, &second, size).map(drop)
    });
    outcome.map(drop)
}

#[test]
fn a_missing_barrier_between_two_shaders_is_an_error() {
    two_passes(false).unwrap();
    let outcome = two_passes(true);
    assert!(matches!(&outcome, Err(Error::Validation(text)) if text.contains("READ_AFTER_WRITE")), "{outcome:?}");
}
