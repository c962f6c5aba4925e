//! What a level's file says about who can see what.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use sconce_formats::{Files, Level, Visibility};
use sconce_shared::{BodyId, Shape, Stance};

use super::mirrors::Mirror;
use super::walls::Walls;
use crate::World;

#[derive(Default)]
pub(crate) struct Layout {
    pub(super) visibility: Option<Visibility>,
    pub(super) walls: Walls,
    pub(super) mirrors: Vec<Mirror>,
    /// By brush model: the entity that has it, and where that was built.
    owners: Vec<Option<(BodyId, Vec3)>>,
    /// By area portal: the models of the doors that stand in it.
    doors: BTreeMap<u32, Vec<usize>>,
}

impl Layout {
    /// Only a mode that hides rivals `needs_walls`.
    pub fn new(level: &Level, files: &dyn Files, needs_walls: bool) -> Self {
        puffin::profile_function!();
        let (mut owners, mut doors_of) = (vec![None; level.models.len()], BTreeMap::<_, Vec<_>>::new());
        for (index, keys) in (0..).zip(&level.entities) {
            let Some(model) = keys.brush_model() else { continue };
            owners[model] = Some((BodyId(index), keys.origin()));
            if let Some(target) = keys.get("target").filter(|_| keys.classname().starts_with("func_door")) {
                doors_of.entry(target.to_lowercase()).or_default().push(model);
            }
        }
        let portals = level.entities.iter().filter(|keys| keys.classname() == "func_areaportal");
        let doors = portals.filter_map(|keys| {
            Some((keys.number("style")? as u32, doors_of.remove(&keys.get("targetname")?.to_lowercase())?))
        });

        let mut occluders = if needs_walls { level.occluders(files) } else { Vec::new() };
        for occluder in &mut occluders {
            let origin = owners[occluder.model].map_or(Vec3::ZERO, |(_, origin)| origin);
            occluder.corners.iter_mut().for_each(|corner| *corner += origin);
        }
        let (walls, mirrors) = (Walls::new(&occluders), Mirror::all_among(&occluders));
        Self { visibility: level.visibility.clone(), walls, mirrors, doors: doors.collect(), owners }
    }

    /// For each brush model, whether it is at rest where it was built. Only then does it hide anything.
    pub(super) fn models_in_place(&self, world: &World) -> Vec<bool> {
        let is_in_place = |model, (id, origin): (BodyId, Vec3)| {
            world.solids.bodies().get(id, f64::INFINITY).is_some_and(|body| {
                let is_at_rest = body.rides.is_none() && body.course.end().is_some_and(|end| end <= world.tick);
                let is_as_built = body.course.to == Stance { origin, angles: Vec3::ZERO };
                body.is_present && body.shape == Shape::Brushes { model } && is_at_rest && is_as_built
            })
        };
        let owners = self.owners.iter().enumerate();
        owners.map(|(model, owner)| model == 0 || owner.is_some_and(|owner| is_in_place(model, owner))).collect()
    }

    pub(super) fn shut_portals(&self, is_in_place: &[bool]) -> BTreeSet<u32> {
        let shut = self.doors.iter().filter(|(_, models)| models.iter().all(|&model| is_in_place[model]));
        shut.map(|(&portal, _)| portal).collect()
    }
}
