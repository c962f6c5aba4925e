//! Convex polygons, seen from above.

use glam::DVec2;

/// A corner this near to a cut lies on it: far above `f64`'s rounding, and far below anything built.
const SLACK: f64 = 1e-6;
/// What is thinner than this is a seam between brushes, and no place of its own.
const MIN_WIDTH: f64 = 0.01;

/// The points where `normal.dot(point) <= distance`. The normal may have any length, even none.
#[derive(Clone, Copy)]
pub(super) struct HalfPlane {
    pub normal: DVec2,
    pub distance: f64,
}

impl HalfPlane {
    fn excess(self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.distance
    }

    fn opposite(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }
}

/// Its corners go anticlockwise. There are at least three.
#[derive(Clone, Debug)]
pub(super) struct Outline(Vec<DVec2>);

impl Outline {
    pub fn rectangle(min: DVec2, max: DVec2) -> Option<Self> {
        min.cmplt(max).all().then(|| Self(vec![min, min.with_x(max.x), max, min.with_y(max.y)]))
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.0
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        (0..self.0.len()).map(|index| [self.0[index], *self.0.get(index + 1).unwrap_or(&self.0[0])])
    }

    pub fn area(&self) -> f64 {
        self.edges().map(|[from, to]| (from - self.0[0]).perp_dot(to - self.0[0])).sum::<f64>() / 2.0
    }

    pub fn middle(&self) -> DVec2 {
        self.0.iter().sum::<DVec2>() / self.0.len() as f64
    }

    /// The point of it that is nearest to another.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let faced = self.edges().filter(|&[from, to]| (to - from).perp_dot(point - from) < 0.0);
        let candidates = faced.map(|edge| nearest_on(edge, point));
        candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// The shares of a segment's length between which it is inside.
    pub fn span_of(&self, [start, end]: [DVec2; 2]) -> Option<[f64; 2]> {
        self.edges().try_fold([0.0f64, 1.0f64], |[entry, exit], [from, to]| {
            let [first, last] = [start, end].map(|point| (to - from).perp_dot(point - from));
            let span = match (first < 0.0, last < 0.0) {
                (true, true) => return None,
                (true, false) => [entry.max(first / (first - last)), exit],
                (false, true) => [entry, exit.min(first / (first - last))],
                (false, false) => [entry, exit],
            };
            (span[0] < span[1]).then_some(span)
        })
    }

    /// The part of it that is inside all of `sides`.
    pub fn within(&self, sides: &[HalfPlane]) -> Option<Self> {
        if sides.iter().any(|side| self.0.iter().all(|&corner| side.excess(corner) > 0.0)) {
            return None;
        }
        sides.iter().try_fold(self.clone(), |rest, &side| rest.clipped(side)).filter(Self::is_wide)
    }

    /// The rest of it, in convex parts, given the part that is [`within`](Self::within) `sides`.
    pub fn around(self, hole: &Self, sides: &[HalfPlane]) -> Vec<Self> {
        // A side that only grazes the hole would cut to no purpose.
        let borders = |side: &&HalfPlane| hole.0.iter().filter(|&&it| side.excess(it) > -2.0 * SLACK).count() >= 2;
        let (mut rest, mut parts) = (self, Vec::new());
        for &side in sides.iter().filter(borders) {
            if rest.0.iter().any(|&corner| side.excess(corner) > SLACK) {
                parts.extend(rest.clone().clipped(side.opposite()).filter(Self::is_wide));
                let Some(inside) = rest.clipped(side) else { break };
                rest = inside;
            }
        }
        parts
    }

    /// The two as one, if that is convex.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let mut points = [&self.0[..], &other.0].concat();
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        // Andrew's monotone chain: the lower half of the hull, and then the upper.
        let mut hull = Vec::new();
        for _ in 0..2 {
            let start = hull.len();
            for &point in &points {
                while matches!(hull[start..], [.., a, b] if DVec2::perp_dot(b - a, point - a) <= 0.0) {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            points.reverse();
        }
        let hull = Self(hull);
        (hull.area() < self.area() + other.area() + MIN_WIDTH).then(|| hull.tidied())?
    }

    /// Without the corners that lie on a straight edge.
    fn tidied(mut self) -> Option<Self> {
        for index in (0..self.0.len()).rev() {
            let [before, corner, after] = [self.0.len() - 1, 0, 1].map(|step| self.0[(index + step) % self.0.len()]);
            if nearest_on([before, after], corner).distance(corner) < MIN_WIDTH / 10.0 {
                self.0.remove(index);
            }
        }
        (self.0.len() >= 3).then_some(self)
    }

    fn is_wide(&self) -> bool {
        self.area() > MIN_WIDTH * self.edges().map(|[from, to]| from.distance(to)).sum::<f64>() / 2.0
    }

    fn clipped(self, side: HalfPlane) -> Option<Self> {
        if self.0.iter().all(|&corner| side.excess(corner) <= SLACK) {
            return Some(self);
        }
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for [from, to] in self.edges() {
            let (start, end) = (side.excess(from), side.excess(to));
            if start <= SLACK {
                kept.push(from);
            }
            if start.min(end) < -SLACK && start.max(end) > SLACK {
                kept.push(from.lerp(to, start / (start - end)));
            }
        }
        (kept.len() >= 3).then_some(Self(kept))
    }
}

/// The point of a segment that is nearest to another.
pub(super) fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}
