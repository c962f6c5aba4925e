//! Where a player can walk, found by walking a real pawn everywhere. It knows nothing of the navigation mesh.

use std::collections::HashMap;

use glam::{DVec3, IVec3};
use sconce_formats::{Contents, Level};
use sconce_server::World;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::Pawn;
use sconce_shared::{Angles, Body, BodyId, Button, Command, Course, Stance};

/// Places within one of these are taken for the same.
const CELL: DVec3 = DVec3::new(20.0, 20.0, 32.0);
/// No fall is longer, unless it is out of the level.
const MAX_STEP_TICKS: usize = 200;
/// Landing any faster hurts.
const SAFE_LANDING_SPEED: f64 = 547.0;
/// The flag of a door that its author has barred to monsters.
const NO_MONSTERS: u32 = 8;
const MAX_CELLS: usize = 200_000;
/// A door or a lift with any of these may not move for whoever comes.
const WORKING_KEYS: [&str; 6] = ["targetname", "health", "use", "locked", "toggle", "approach"];

/// Which cells lead to which.
pub struct Flood {
    /// With the lifts down, and with them up.
    solids: [Solids; 2],
    /// How far each lift rises.
    lifts: HashMap<BodyId, DVec3>,
    hurts: Vec<Aabb>,
    cells: HashMap<IVec3, usize>,
    places: Vec<DVec3>,
    exits: Vec<Vec<usize>>,
}

impl Flood {
    /// Of a level as it now stands, but that the doors which open for anyone are open.
    pub fn of(level: &Level, world: &World, seeds: &[DVec3]) -> Self {
        let (mut lifts, mut bodies) = (HashMap::new(), [Vec::new(), Vec::new()]);
        for (id, body) in world.solids().bodies().at(f64::INFINITY) {
            let mut raised = body.clone();
            if let Some(keys) = level.entities.get(id.0 as usize) {
                let team =
                    level.entities.iter().filter(|it| keys.get("team").is_some() && it.get("team") == keys.get("team"));
                let is_plain = team.chain([keys]).all(|it| WORKING_KEYS.iter().all(|key| it.get(key).is_none()));
                if matches!(keys.classname(), "func_door" | "func_door_rotating")
                    && is_plain
                    && keys.spawnflags() & NO_MONSTERS == 0
                {
                    continue;
                } else if keys.classname() == "func_plat" && is_plain {
                    raised.course = Course::at(Stance { origin: keys.origin(), ..Stance::default() });
                    lifts.insert(id, (keys.origin() - body.course.to.origin).as_dvec3());
                }
            }
            bodies[0].push((id, body.clone()));
            bodies[1].push((id, raised));
        }
        let hurts = world.entities().filter(|(_, entity)| entity.common().classname == "trigger_hurt");
        let mut flood = Self {
            solids: bodies.map(|bodies: Vec<(BodyId, Body)>| world.solids().with_bodies(bodies, world.now())),
            lifts,
            hurts: hurts.filter_map(|(id, _)| world.extent(id)).collect(),
            cells: HashMap::new(),
            places: Vec::new(),
            exits: Vec::new(),
        };
        for &seed in seeds {
            flood.footing(seed).map(|place| flood.cell_at(place));
        }
        while let Some(&from) = flood.places.get(flood.exits.len()) {
            assert!(flood.places.len() < MAX_CELLS, "{} is too large to flood", level.name());
            let exits = flood.moves(from).into_iter().map(|end| flood.cell_at(end)).collect();
            flood.exits.push(exits);
        }
        flood
    }

    /// Where a pawn that is put at a point comes to stand, if that is safe.
    pub fn footing(&self, point: DVec3) -> Option<DVec3> {
        let solids = &self.solids[0];
        let pawn = Pawn::new(point, Angles::default(), solids);
        let is_buried = solids.overlaps(pawn.hull(), pawn.origin(), Contents::BLOCKS_PLAYERS);
        self.move_until(pawn, Command::default(), solids, |_| true).filter(|_| !is_buried)
    }

    /// Which of the seeds can be walked to from one of them.
    pub fn reached_from(&self, from: DVec3, seeds: &[DVec3]) -> Vec<bool> {
        let cell_of = |&seed: &DVec3| self.cells.get(&key_of(self.footing(seed)?)).copied();
        let (mut is_reached, mut open) = (vec![false; self.places.len()], Vec::from_iter(cell_of(&from)));
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut is_reached[cell], true) {
                open.extend(&self.exits[cell]);
            }
        }
        seeds.iter().map(|seed| cell_of(seed).is_some_and(|cell| is_reached[cell])).collect()
    }

    fn cell_at(&mut self, place: DVec3) -> usize {
        *self.cells.entry(key_of(place)).or_insert_with(|| {
            self.places.push(place);
            self.places.len() - 1
        })
    }

    /// Where a step each way leads, and a ride on the lift underfoot.
    fn moves(&self, from: DVec3) -> Vec<DVec3> {
        let [lowered, raised] = self.solids.each_ref().map(|solids| {
            let floor = solids.sweep(Pawn::default().hull(), from, from - DVec3::Z, Contents::BLOCKS_PLAYERS);
            floor.body.and_then(|body| self.lifts.get(&body))
        });
        let solids = &self.solids[usize::from(raised.is_some())];
        let steps = [DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y].into_iter().filter_map(|way| {
            // Aiming for the middle of the next cell keeps steps from drifting along the walls.
            let aim = (key_of(from).as_dvec3() + way) * CELL - from;
            let angles = Angles::from_degrees(0.0, aim.y.atan2(aim.x).to_degrees());
            let is_done = |pawn: &Pawn| (pawn.origin() - from - aim).dot(way) > -4.0 || pawn.velocity().dot(way) < 10.0;
            self.move_until(
                Pawn::new(from, angles, solids),
                Command::looking(angles).holding(Button::Forward),
                solids,
                is_done,
            )
        });
        let has_room = |&top: &DVec3| !self.solids[1].overlaps(Pawn::default().hull(), top, Contents::BLOCKS_PLAYERS);
        steps.chain(lowered.map(|rise| from + rise).filter(has_room)).collect()
    }

    /// Where a pawn is on the ground when a move is done, if it has come to no harm.
    fn move_until(
        &self,
        mut pawn: Pawn,
        mut command: Command,
        solids: &Solids,
        is_done: impl Fn(&Pawn) -> bool,
    ) -> Option<DVec3> {
        for _ in 0..MAX_STEP_TICKS {
            let (stride, body) = (pawn.advance(&command, solids), pawn.hull().moved(pawn.origin()));
            let is_burnt = !solids.contents_in(body, Contents::LAVA | Contents::SLIME).is_empty();
            if is_burnt || stride.landing_speed > SAFE_LANDING_SPEED || self.hurts.iter().any(|it| it.touches(body)) {
                return None;
            } else if pawn.on_ground() && (command.is_idle() || is_done(&pawn) || stride.teleporter.is_some()) {
                return Some(pawn.origin());
            } else if !pawn.on_ground() && !command.is_idle() {
                // A walker steps off a ledge, and does not leap a gap.
                command = Command::default();
                if solids.fields_around(pawn.hull(), pawn.origin()).next().is_none() {
                    pawn.launch(pawn.velocity().clamp_length_max(50.0).with_z(0.0));
                }
            }
        }
        None
    }
}

fn key_of(place: DVec3) -> IVec3 {
    (place / CELL).round().as_ivec3()
}
