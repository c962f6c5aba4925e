//! Where a character can be shot: a box for each joint, around the vertices that follow it most.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_formats::space;
use sconce_scene::Model;

use super::Rig;
use crate::Figure;
use crate::collision::Aabb;

/// Around each box, in metres. It closes the gaps between a machine's limbs, and forgives a graze.
const PADDING: f64 = 0.04;
/// Boxes are loose, so the head counts if it is no farther than this behind a shoulder's.
const HEAD_START_UNITS: f64 = 10.0;
/// How far a limb may reach outside its pawn's box, in units.
const REACH: f64 = 40.0;

#[derive(Clone, Debug)]
pub(super) struct HitBox {
    node: usize,
    /// In that node's space.
    bounds: Aabb,
    is_head: bool,
}

/// Where a line meets a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wound {
    /// How much of the way along the line that is.
    pub share: f64,
    /// It is in the head.
    pub is_in_head: bool,
}

impl HitBox {
    pub fn all_of(model: &Model, is_head: &[bool]) -> Vec<Self> {
        let mut boxes = BTreeMap::<usize, Aabb>::new();
        let skinned = model.nodes.iter().filter_map(|node| node.mesh.zip(node.skin)).collect::<BTreeMap<_, _>>();
        for (mesh, skin) in
            skinned.into_iter().filter_map(|(mesh, skin)| model.meshes.get(mesh).zip(model.skins.get(skin)))
        {
            for (&position, influence) in mesh.positions.iter().zip(&mesh.influences) {
                let strongest = influence.joints.into_iter().zip(influence.weights).max_by(|a, b| a.1.total_cmp(&b.1));
                let Some(joint) = strongest.and_then(|(joint, _)| skin.joints.get(usize::from(joint))) else {
                    continue;
                };
                let around = Aabb::cube(PADDING).moved(joint.joint_from_mesh.transform_point3(position).as_dvec3());
                boxes.entry(joint.node).and_modify(|bounds| *bounds = bounds.union(around)).or_insert(around);
            }
        }
        boxes
            .into_iter()
            .filter_map(|(node, bounds)| Some(Self { node, bounds, is_head: *is_head.get(node)? }))
            .collect()
    }
}

impl Rig {
    /// Where a line first meets a figure, in the pose that it has.
    pub fn wound(&self, figure: &Figure, from: DVec3, to: DVec3) -> Option<Wound> {
        if self.hit_boxes.is_empty() {
            return figure.bounds().entry(from, to).map(|share| Wound { share, is_in_head: false });
        }
        figure.bounds().grown(DVec3::splat(REACH)).entry(from, to)?;
        let (places, world_from_model) = (self.posture(figure).places(&self.nodes), self.world_from_model(figure));
        let ends = [from, to].map(|end| space::point_to_renderer(end.as_vec3()));
        let wounds = self.hit_boxes.iter().filter_map(|hit_box| {
            let node_from_world =
                Some((world_from_model * places[hit_box.node]).inverse()).filter(|it| it.is_finite())?;
            let [from, to] = ends.map(|end| node_from_world.transform_point3(end).as_dvec3());
            Some(Wound { share: hit_box.bounds.entry(from, to)?, is_in_head: hit_box.is_head })
        });
        let depth =
            |wound: &Wound| wound.share * from.distance(to) - if wound.is_in_head { HEAD_START_UNITS } else { 0.0 };
        wounds.min_by(|a, b| depth(a).total_cmp(&depth(b)))
    }
}
