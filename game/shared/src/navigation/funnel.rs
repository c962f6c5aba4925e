//! String pulling: the shortest line through a row of gaps.

use glam::DVec3;

/// Its corners after `start`, and then `end`. Each gap is given as its right and its left end.
///
/// From the last corner, the gaps so far leave a funnel of directions open. A gap that lies wholly to one side of that
/// makes a corner of the point which bounds the funnel there.
pub(super) fn pull(start: DVec3, mut gaps: Vec<[DVec3; 2]>, end: DVec3) -> Vec<DVec3> {
    gaps.push([end; 2]);
    let (mut corners, mut apex, mut next) = (Vec::new(), start, 0);
    // The right and the left side, each with the gap that it is an end of.
    let mut sides = [(apex, 0); 2];
    while let Some(gap) = gaps.get(next) {
        for (side, other, inwards) in [(0, 1, 1.0), (1, 0, -1.0)] {
            let turn = |from: DVec3| (from - apex).truncate().perp_dot((gap[side] - apex).truncate()) * inwards;
            if turn(sides[side].0) < 0.0 {
                continue;
            }
            if turn(sides[other].0) <= 0.0 {
                sides[side] = (gap[side], next);
            } else {
                (apex, next) = sides[other];
                sides = [sides[other]; 2];
                corners.push(apex);
                break;
            }
        }
        next += 1;
    }
    corners.push(end);
    corners
}
