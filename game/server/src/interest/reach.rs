//! Everywhere that a player might soon be, and whether one such place could be seen from another.

use glam::{Vec2, Vec3};
use sconce_formats::Bounds;

use super::walls::{Memory, Standing};

const COMPASS_POINTS: usize = 8;
/// How far short of a wall a reach stops.
const CLEARANCE_UNITS: f32 = 1.0;
/// How far below the head a second line of sight is tried, for the sake of gaps under things.
const KNEE_UNITS: f32 = 40.0;

/// A star around an eye: how far it can go each way before it meets a wall.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    eye: Vec3,
    around: [f32; COMPASS_POINTS],
    up: f32,
    down: f32,
    /// Where it will be if it keeps its velocity.
    goal: Vec3,
    /// How far along a line from the eye to take a further point to look from. It is another each time.
    share: f32,
}

/// A star's limits, in units.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub around: f32,
    pub up: f32,
    pub down: f32,
}

impl Span {
    /// The same, for an eye that is carried this far besides.
    pub fn stretched(self, by: Vec3) -> Self {
        Self {
            around: self.around + by.truncate().length(),
            up: self.up + by.z.max(0.0),
            down: self.down - by.z.min(0.0),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self { around: self.around.max(other.around), up: self.up.max(other.up), down: self.down.max(other.down) }
    }
}

fn compass(point: usize) -> Vec3 {
    const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let way = if point.is_multiple_of(2) { Vec2::X } else { Vec2::splat(DIAGONAL) };
    [way, way.perp(), -way, -way.perp()][point / 2].extend(0.0)
}

impl Reach {
    pub fn new(eye: Vec3, span: Span, walls: Standing) -> Self {
        let room = |way, limit: f32| (walls.room(eye, way, limit + CLEARANCE_UNITS) - CLEARANCE_UNITS).max(0.0);
        let around = std::array::from_fn(|point| room(compass(point), span.around));
        Self { eye, around, up: room(Vec3::Z, span.up), down: room(Vec3::NEG_Z, span.down), goal: eye, share: 0.5 }
    }

    /// The same, for an eye that is likeliest to move by `drift`.
    pub fn drifting(self, drift: Vec3, share: f32, walls: Standing) -> Self {
        let (way, length) = drift.normalize_and_length();
        let goal = self.eye + way * (walls.room(self.eye, way, length + CLEARANCE_UNITS) - CLEARANCE_UNITS).max(0.0);
        Self { goal, share, ..self }
    }

    /// The same, no larger than a span.
    pub fn within(self, span: Span) -> Self {
        let (around, up, down) =
            (self.around.map(|it| it.min(span.around)), self.up.min(span.up), self.down.min(span.down));
        Self { around, up, down, ..self }
    }

    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    pub fn bounds(&self) -> Bounds {
        self.tips().chain(self.upright()).fold(Bounds::point(self.eye), |bounds, tip| bounds.union(Bounds::point(tip)))
    }

    /// Whether anything of `other` might be seen from anywhere in it.
    ///
    /// A line of sight through one opening can be swung about that opening until it meets an edge of one of the two
    /// stars. So it is enough to sweep each star from the tips of the other. One through several openings in a row
    /// cannot be swung, and is looked for along the way that the eye is going, and from points that differ each time.
    pub fn could_see(&self, other: &Self, walls: Standing, memory: &mut Memory) -> bool {
        let ahead = (other.eye - self.eye).with_z(0.0).normalize_or(Vec3::X);
        let ways = [Vec3::Z.cross(ahead), ahead.cross(Vec3::Z), ahead, -ahead];
        let ([left, right, front, back], theirs) =
            (ways.map(|way| self.farthest(way)), ways.map(|way| other.farthest(way)));
        let mut any_shows = |apexes: &[Vec3], lines: &[[Vec3; 2]]| {
            apexes.iter().any(|&apex| lines.iter().any(|&line| !walls.hide(apex, line, memory)))
        };
        let (head, knees) = (Vec3::Z * other.up, Vec3::NEG_Z * other.down.min(KNEE_UNITS));
        let arms =
            |centre: Vec3, [one, other]: [Vec3; 2], lift: Vec3| [one, other].map(|tip| [centre + lift, tip + lift]);
        let [middle, high, low] = [Vec3::ZERO, head, knees].map(|lift| arms(other.eye, [theirs[0], theirs[1]], lift));
        let lines = [middle[0], middle[1], other.upright(), high[0], high[1], low[0], low[1]];

        let lifts = [0.0, self.up, -self.down].map(|height| Vec3::Z * height);
        // Stooping shows little that a step does not, but a fall may show anything.
        lifts[..if self.down > KNEE_UNITS { 3 } else { 2 }].iter().any(|&lift| {
            any_shows(&[self.eye, left, right, front, back].map(|tip| tip + lift), &lines)
                || any_shows(
                    &[other.eye, other.eye + knees, theirs[0], theirs[1]],
                    &arms(self.eye, [left, right], lift),
                )
        }) || any_shows(&self.upright(), &[[theirs[2], other.eye], [other.eye, theirs[3]], low[0], low[1]])
            || any_shows(&[other.eye, other.eye + knees], &[self.upright()])
            || any_shows(&[self.goal, left, right].map(|tip| self.eye.lerp(tip, self.share)), &lines[..3])
            || any_shows(&[self.eye.lerp(self.goal, self.share)], &lines[3..])
            || any_shows(
                &[0, 1].map(|tip| other.eye.lerp(theirs[tip], other.share / 2.0)),
                &[[self.eye, left], [self.eye, right], [self.eye, self.goal]],
            )
            || any_shows(&[other.eye, other.goal, other.eye + knees], &[[self.eye, self.goal]])
    }

    fn upright(&self) -> [Vec3; 2] {
        [self.eye - Vec3::Z * self.down, self.eye + Vec3::Z * self.up]
    }

    fn tips(&self) -> impl Iterator<Item = Vec3> {
        self.around.iter().enumerate().map(|(point, &units)| self.eye + compass(point) * units)
    }

    fn farthest(&self, way: Vec3) -> Vec3 {
        self.tips().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or(self.eye)
    }
}
