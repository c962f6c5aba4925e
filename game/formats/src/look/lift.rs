//! How far to brighten a level's WALs.
//!
//! One factor serves for them all, so that snow stays as much brighter than brick as its painter made it. It is as
//! large as the brightest that the level uses much of will bear, and its lights make up the rest.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use crate::paint::{MAX_CHOSEN_MEAN, Paint, WAL_LIFT};
use crate::{Level, SurfaceFlags};

/// This share of the area that WALs cover may be too bright to take the whole lift.
const CLIPPED_SHARE: f32 = 0.03;
/// With less, models of real paint would glare against the walls.
const LEAST_LIFT: f32 = 2.5;

/// Sets the lift of each WAL, and gives what the level's light must be multiplied by.
pub fn apply(level: &Level, paints: &mut HashMap<Arc<str>, Arc<Paint>>) -> f32 {
    let faces = level.faces.iter().flatten();
    let lit = faces.filter(|face| !face.surface.flags.intersects(SurfaceFlags::SKY | SurfaceFlags::LIGHT));
    let wals = lit.map(|face| (&paints[&face.surface.texture], face)).filter(|(paint, _)| paint.is_plain_wal);
    let mut areas: Vec<_> = wals.map(|(paint, face)| (paint.mean.max_element(), face.area())).collect();
    areas.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut left = CLIPPED_SHARE * areas.iter().map(|(_, area)| area).sum::<f32>();
    let brightest = areas.into_iter().find_map(|(mean, area)| {
        left -= area;
        (left < 0.0).then_some(mean)
    });
    let bearable = |mean: f32| (MAX_CHOSEN_MEAN / mean).clamp(1.0, WAL_LIFT);
    let lift = brightest.map_or(WAL_LIFT, bearable).max(LEAST_LIFT);
    for paint in paints.values_mut().filter(|paint| paint.is_plain_wal).map(Arc::make_mut) {
        paint.material.base_color = Vec3::splat(lift.min(bearable(paint.mean.max_element()))).extend(1.0);
    }
    WAL_LIFT / lift
}
