//! A body's new course. Nothing of it is lost, since a client must move among bodies exactly as its server does.

use glam::Vec3;

use super::bits::{Reader, Sink, Tally};
use super::{WireError, require};
use crate::{BodyId, Course, Stance, Tick};

/// A body has been on this course since the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    /// Which.
    pub body: BodyId,
    /// The tick.
    pub since: Tick,
    /// The course.
    pub course: Course,
}

impl Steering {
    /// How much of a packet of this tick it takes.
    pub fn bits(&self, now: Tick) -> usize {
        1 + Tally::bits_of(|tally| self.write(tally, now))
    }

    pub(super) fn write(&self, out: &mut impl Sink, now: Tick) {
        let Course { start, from, to, ticks, ramps, is_endless, held_until, pivot } = self.course;
        out.unsigned(9, self.body.0.into());
        out.beside(1, now.0, self.since.0);
        if out.flag(start != self.since) {
            out.unsigned(8, start.0);
        }
        write_stance(out, 14, Stance::default(), from);
        write_stance(out, 7, from, to);
        out.unsigned(1, ticks.into());
        if out.flag((ramps, is_endless, held_until) != Default::default()) {
            ramps.into_iter().for_each(|ramp| out.unsigned(3, ramp.into()));
            out.flag(is_endless);
            out.unsigned(8, held_until.0);
        }
        out.flag(pivot.is_some());
        pivot.into_iter().for_each(|pivot| write_vector(out, 10, Vec3::ZERO, pivot));
    }

    pub(super) fn read(input: &mut Reader, now: Tick) -> Result<Self, WireError> {
        let (body, since) = (BodyId(input.narrow(9)?), Tick(input.beside(1, now.0)?));
        let start = if input.flag()? { Tick(input.unsigned(8)?) } else { since };
        let from = read_stance(input, 14, Stance::default())?;
        let mut course = Course::new(start, from, read_stance(input, 7, from)?, input.narrow(1)?);
        if input.flag()? {
            course.ramps = [input.narrow(3)?, input.narrow(3)?];
            (course.is_endless, course.held_until) = (input.flag()?, Tick(input.unsigned(8)?));
        }
        course.pivot = input.flag()?.then(|| read_vector(input, 10, Vec3::ZERO)).transpose()?;
        require(course.is_finite(), "a number that is not finite").map(|()| Self { body, since, course })
    }
}

fn write_stance(out: &mut impl Sink, order: u32, old: Stance, new: Stance) {
    write_vector(out, order, old.origin, new.origin);
    write_vector(out, order, old.angles, new.angles);
}

fn read_stance(input: &mut Reader, order: u32, old: Stance) -> Result<Stance, WireError> {
    Ok(Stance { origin: read_vector(input, order, old.origin)?, angles: read_vector(input, order, old.angles)? })
}

/// A number is the one that is expected, or so many of [`Stance::STEPS`] from it, or else is given whole.
fn write_vector(out: &mut impl Sink, order: u32, old: Vec3, new: Vec3) {
    for (old, new) in old.to_array().into_iter().zip(new.to_array()) {
        let steps = ((new - old) * Stance::STEPS) as i32;
        if out.flag(new != old) {
            match out.flag(stepped(old, steps) == new) {
                true => out.signed(order, steps.into()),
                false => out.bits(32, new.to_bits().into()),
            }
        }
    }
}

fn read_vector(input: &mut Reader, order: u32, old: Vec3) -> Result<Vec3, WireError> {
    let mut number = |old| match input.flag()? {
        false => Ok(old),
        true if input.flag()? => Ok(stepped(old, input.signed(order)? as i32)),
        true => Ok(f32::from_bits(input.bits(32)? as u32)),
    };
    Ok(Vec3::new(number(old.x)?, number(old.y)?, number(old.z)?))
}

fn stepped(from: f32, steps: i32) -> f32 {
    from + steps as f32 / Stance::STEPS
}
