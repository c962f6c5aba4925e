//! What a wisp looks like. An effect is a function of its age, in the renderer's terms: metres, and Y up.

use std::f32::consts::TAU;

use sconce_module::client::effects::{Canvas, CueEffect};
use sconce_module::glam::{Quat, Vec3, vec3};
use sconce_module::scene::Effect;

pub const NAME: &str = "wisp";
/// It ends as it began, so that one follows another with no seam.
pub const SWARM: CueEffect = CueEffect::new(1.0, swarm);

const COLOR: Vec3 = vec3(0.2, 1.0, 0.6);
const MOTES: u16 = 9;

fn swarm(canvas: &mut Canvas) {
    let turn = TAU * canvas.age_seconds;
    let heart = canvas.origin + Vec3::Y * 0.04 * turn.sin();
    canvas.add(Effect::particle(heart, 0.12, COLOR * 12.0).with_light(COLOR * 6.0));
    for tilt in (0..MOTES).map(|mote| TAU * f32::from(mote) / f32::from(MOTES)) {
        let orbit = Quat::from_rotation_y(tilt) * Quat::from_rotation_x(0.9);
        let at = |turn: f32| heart + orbit * vec3(turn.cos(), 0.0, turn.sin()) * 0.35;
        canvas.add(Effect::beam(at(turn + 3.0 * tilt), at(turn + 3.0 * tilt - 0.35), 0.015, COLOR * 8.0));
    }
}
