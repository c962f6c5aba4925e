//! Doors, lifts, buttons and trains, which are heard to start, run and stop. No server says so: their courses show it.

use glam::{DVec3, Vec3};
use sconce_formats::Entity;
use sconce_shared::{Body, BodyId, Pose, Shape, Sound, Stance};

use super::ear::Ear;
use super::noises::Noise;
use crate::visit::Visit;

const ATTENUATION: f32 = 1.6;
/// Loops fade sooner, so this carries about as far.
const RUNNING_ATTENUATION: f32 = 0.8;
/// The `sounds` key of a door or a button that makes none, as in Quake II.
const SILENT: f32 = 1.0;

pub(super) struct Movers(Vec<Mover>);

struct Mover {
    id: BodyId,
    start: Option<Sound>,
    run: Option<Sound>,
    stop: Option<Sound>,
    /// A button goes back here without a sound.
    quiet_end: Option<Vec3>,
    /// Where its last course led.
    goal: Stance,
    is_running: bool,
}

impl Movers {
    /// As they are now. Those that are already under way run on without a start.
    pub fn new(visit: &Visit) -> Self {
        let mover = |(id, keys)| Mover::new(id, keys, visit.solids.bodies().get(id, visit.body_ticks())?);
        Self((0..).map(BodyId).zip(&visit.level.entities).filter_map(mover).collect())
    }

    /// Adds the noises of those that have started or stopped, and the loops of those that are running.
    pub fn follow(&mut self, visit: &Visit, ear: &Ear, noises: &mut Vec<Noise>, loops: &mut Vec<Noise>) {
        let ticks = visit.body_ticks();
        for mover in &mut self.0 {
            let Some(body) = visit.solids.bodies().get(mover.id, ticks).filter(|body| body.is_present) else {
                continue;
            };
            let (id, course) = (mover.id, &body.course);
            let noise = |sound: &Sound| Noise::new(sound.clone(), Some(nearest_point(visit, body, ear))).made_by(id);
            // By its goal, a short journey is noticed even if the news comes after it is over.
            let has_set_off = std::mem::replace(&mut mover.goal, course.to) != course.to && course.from != course.to;
            if has_set_off && mover.quiet_end != Some(course.to.origin) {
                noises.extend(mover.start.as_ref().map(noise).map(Noise::varied));
            }
            let is_running = course.from != course.to && course.end().is_none_or(|end| ticks < end.0 as f64);
            if std::mem::replace(&mut mover.is_running, is_running) && !is_running {
                noises.extend(mover.stop.as_ref().map(noise).map(Noise::varied));
            }
            loops.extend(mover.run.as_ref().filter(|_| is_running).map(noise));
        }
    }
}

impl Mover {
    fn new(id: BodyId, keys: &Entity, body: &Body) -> Option<Self> {
        let once = |name: &str| Sound::new(name, 1.0, ATTENUATION);
        let looped = |name: &str| Sound::new(name, 1.0, RUNNING_ATTENUATION);
        let machine = |name| {
            let [start, run, stop] = ["start", "run", "stop"].map(|part| format!("movers/{name}_{part}"));
            [Some(once(&start)), Some(looped(&run)), Some(once(&stop))]
        };
        let ([start, run, stop], quiet_end) = match keys.classname() {
            "func_train" => ([None, Some(looped(keys.get("noise")?)), None], None),
            _ if keys.number("sounds") == Some(SILENT) => return None,
            "func_door" | "func_door_rotating" | "func_door_secret" => (machine("door"), None),
            "func_plat" => (machine("lift"), None),
            "func_button" => ([Some(once("movers/button")), None, None], Some(keys.origin())),
            _ => return None,
        };
        Some(Self { id, start, run, stop, quiet_end, goal: body.course.to, is_running: false })
    }
}

/// A lift is heard from under the feet of its rider, however wide or tall it is.
fn nearest_point(visit: &Visit, body: &Body, ear: &Ear) -> Vec3 {
    let pose = visit.solids.bodies().pose(body, visit.body_ticks());
    let within = match body.shape {
        Shape::Brushes { model } => {
            let bounds = visit.solids.bounds_of(model);
            Pose::default().carry(&pose, ear.place.as_dvec3()).max(bounds.min).min(bounds.max)
        }
        _ => DVec3::ZERO,
    };
    pose.carry(&Pose::default(), within).as_vec3()
}
