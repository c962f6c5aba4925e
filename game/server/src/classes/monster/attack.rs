//! A monster in the middle of a deed. The clip says how far that carries it, and when it strikes.

use glam::DVec3;
use sconce_shared::animation::Deed;
use sconce_shared::movement::Pawn;
use sconce_shared::{Angles, Cue, Sound, Weapon};

use super::breed::Blow;
use super::{Monster, Quarry, legs};
use crate::Me;
use crate::classes::missile::{Launch, ROCKET_CLASS};
use crate::events::ticks;

/// At each skill: how hard it strikes, and how long it rests.
const SKILLS: [(f32, f32); 3] = [(0.5, 1.5), (1.0, 1.0), (1.4, 0.6)];
/// How far wide a missile may go, in radians.
const WOBBLE: f64 = 0.035;
/// A blow meets only what is this nearly ahead, so it can be dodged.
const SWING_DEGREES: f64 = 60.0;

impl Monster {
    pub(super) fn perform(&mut self, me: &mut Me, pawn: &Pawn, deed: Deed, age_ticks: u64) {
        let (rig, quarry) = (me.world.rig(me.id), self.quarry.filter(|_| deed == Deed::Attack));
        let way = quarry.map_or(pawn.angles().gaze(), |quarry| quarry.place - pawn.origin());
        let velocity = rig.root_velocity(deed, age_ticks);
        if deed == Deed::Attack && pawn.on_ground() {
            // Its feet could neither gather nor lose speed as fast as a lunge does.
            let ahead = Angles::from_degrees(0.0, pawn.angles().yaw_degrees()).gaze();
            me.world.change_pawn(me.id, |pawn| pawn.launch(ahead * velocity.y + ahead.cross(DVec3::Z) * velocity.x));
        }
        self.face(me, pawn, way, velocity);
        if let Some(quarry) =
            quarry.filter(|_| legs::degrees_to(pawn, way).abs() < SWING_DEGREES && rig.strikes_at(age_ticks))
        {
            let muzzle = me.world.figure(me.id).and_then(|figure| rig.attachment(&figure, "muzzle"));
            // A barrel that pokes through a wall does not fire from beyond it.
            self.strike(
                me,
                pawn,
                quarry,
                muzzle.filter(|&it| me.world.is_in_sight(pawn.origin(), it)).unwrap_or(pawn.eye()),
            );
        }
        if deed == Deed::Attack {
            self.rest_from_attack(me, 1.0);
        }
    }

    /// For a share of its usual rest, more or less, so that a squad does not fire as one.
    pub(super) fn rest_from_attack(&mut self, me: &mut Me, share: f32) {
        let seconds = self.breed().rest_seconds * skill(me).1 * share * (1.0 + 0.4 * me.random());
        self.attacks_from = me.now().after(ticks(seconds).into());
    }

    fn strike(&self, me: &mut Me, pawn: &Pawn, quarry: Quarry, muzzle: DVec3) {
        let damage = self.breed().damage * skill(me).0;
        match self.breed().blow {
            Blow::Blade { reach } => {
                if quarry.is_in_line && quarry.place.distance(pawn.origin()) < reach {
                    me.hurt(quarry.id, damage as i32);
                }
            }
            Blow::Missile { class, speed } => {
                let wobble = DVec3::from([(); 3].map(|()| f64::from(me.random()))) * WOBBLE;
                let way = ((quarry.place - muzzle).normalize_or(pawn.angles().gaze()) + wobble).normalize();
                Launch::new(class, muzzle, way).with("speed", speed).with("dmg", damage).by(me.world, me.id);
                me.show(Cue::new(Cue::FLASH, muzzle.as_vec3()).towards(way.as_vec3()));
                let weapon = if class == ROCKET_CLASS { Weapon::LAUNCHER } else { Weapon::PISTOL };
                me.play(Sound::new(weapon.sound, 0.8, 1.0));
            }
        }
    }
}

fn skill(me: &Me) -> (f32, f32) {
    SKILLS[usize::from(me.world.rules.skill).min(SKILLS.len() - 1)]
}
