//! A figure's posture, from the bottom layer up: going, leaping, aiming, and last whatever it is doing.

use glam::{Affine3A, Quat};
use sconce_scene::{Playback, Posture};

use super::take::Take;
use super::{Deed, Mien, Rig};
use crate::{Figure, TICK_SECONDS};

/// How long a deed takes to fade in, and out.
const FADE_SECONDS: f64 = 0.12;
/// The spine takes this share of a look up or down. A whole one would fold the body in two.
const SPINE_PITCH_SHARE: f32 = 0.7;

impl Rig {
    /// How a figure's model stands.
    pub fn posture(&self, figure: &Figure) -> Posture {
        let (mien, [_, loft, poise]) = (&figure.mien, figure.mien.eased);
        let mut posture = self.going(mien);
        if let Some(jump) = self.jump.as_ref().filter(|_| loft > 0.0) {
            // A crouch in the air must still look like one, as the box is as low.
            posture.blend(&self.sample(jump, jump.seconds / 2.0), |_| loft * (1.0 - mien.eased[0]));
        }
        if let Some(aim) = self.aim.as_ref().filter(|_| poise > 0.0) {
            let mut upper = self.sample(aim, (mien.ticks * TICK_SECONDS) % aim.seconds);
            self.act(&mut upper, mien, |deed| deed == Deed::Fire);
            self.overlay(&mut posture, &upper, poise);
        }
        self.act(&mut posture, mien, |deed| deed != Deed::Fire);
        let pitch = Quat::from_rotation_z(-(figure.pitch as f32).to_radians() * SPINE_PITCH_SHARE * poise);
        self.turn_spine(&mut posture, |now| pitch * now);
        posture
    }

    fn going(&self, mien: &Mien) -> Posture {
        let (mut posture, mut total) = (Posture::new(&self.nodes, &self.clips, Playback::REST), 0.0);
        let mut add = |take: &Take, seconds: f64, weight: f64| {
            total += weight;
            let share = (weight / total) as f32;
            posture.blend(&self.sample(take, seconds), |_| share);
        };
        for (weight, (still, cycles)) in self.stances_of(mien) {
            let mut rest = 1.0;
            for share in cycles.mix(mien.velocity) {
                add(&share.cycle.take, mien.stride * share.cycle.take.seconds, weight * share.weight);
                rest -= share.weight;
            }
            if let Some(still) = still.as_ref().filter(|_| rest > 1e-6) {
                add(still, (mien.ticks * TICK_SECONDS) % still.seconds, weight * rest);
            }
        }
        posture
    }

    fn act(&self, posture: &mut Posture, mien: &Mien, is_wanted: impl Fn(Deed) -> bool) {
        for (deed, since) in mien.deeds.into_iter().flatten().filter(|&(deed, _)| is_wanted(deed)) {
            let Some(take) = &self.deeds[deed as usize] else { continue };
            let seconds = (mien.ticks - since.0 as f64) * TICK_SECONDS;
            let left = if deed == Deed::Die { f64::INFINITY } else { take.seconds - seconds };
            let weight = (seconds.min(left) / FADE_SECONDS.min(take.seconds / 8.0)).min(1.0) as f32;
            if weight > 0.0 {
                let mut doing = self.sample(take, seconds);
                // The dead take no commands, so nothing else would move them as they fall.
                self.root
                    .filter(|_| deed == Deed::Die)
                    .into_iter()
                    .for_each(|root| doing.shift(root, take.travel(seconds)));
                posture.blend(&doing, |_| weight);
            }
        }
    }

    /// The spine then faces as it does in `upper`, however the hips swing below it.
    fn overlay(&self, posture: &mut Posture, upper: &Posture, weight: f32) {
        posture.blend(upper, |node| if self.is_upper[node] { weight } else { 0.0 });
        if let Some(wanted) = self.spine.map(|spine| rotation_of(upper.places(&self.nodes)[spine])) {
            self.turn_spine(posture, |now| now.slerp(wanted, weight));
        }
    }

    /// `turned` is given the spine's rotation in the model's space, and returns what it is to be.
    fn turn_spine(&self, posture: &mut Posture, turned: impl FnOnce(Quat) -> Quat) {
        let Some(spine) = self.spine else { return };
        let places = posture.places(&self.nodes);
        let parent = self.nodes[spine]
            .parent
            .and_then(|parent| places.get(parent))
            .map_or(Quat::IDENTITY, |&it| rotation_of(it));
        let now = rotation_of(places[spine]);
        posture.turn(spine, parent.inverse() * turned(now) * now.inverse() * parent);
    }

    /// With its root motion taken out, since that moves the pawn.
    fn sample(&self, take: &Take, seconds: f64) -> Posture {
        let mut posture = Posture::new(&self.nodes, &self.clips, Playback::held(take.clip, seconds));
        self.root.into_iter().for_each(|root| posture.shift(root, -take.travel(seconds)));
        posture
    }
}

fn rotation_of(place: Affine3A) -> Quat {
    Some(place.to_scale_rotation_translation().1.normalize()).filter(|it| it.is_finite()).unwrap_or_default()
}
