//! A brush model where it stands, turned or not.

use glam::{DQuat, DVec3};
use sconce_formats::{Brush, Contents, SurfaceFlags};

use super::Aabb;
use super::brush::{self, Contact, Side};
use super::tree::BrushTree;
use crate::Pose;

#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(super) tree: &'a BrushTree,
    pub pose: Pose,
}

impl Placed<'_> {
    pub(super) fn bounds(self) -> Aabb {
        self.tree.bounds().turned(self.pose.rotation).moved(self.pose.origin)
    }

    /// `hull` is in the world.
    pub(super) fn first_contact(self, hull: Aabb, motion: DVec3, contents: Contents) -> Option<Contact> {
        let (start, mut first) = (hull.moved(-self.pose.origin), None::<Contact>);
        self.visit(start.union(start.moved(motion)), contents, &mut |_, solid| {
            let contact = brush::first_contact(self.sides(solid), solid.contents, start, motion);
            first = first.into_iter().chain(contact).min_by(|a, b| a.fraction.total_cmp(&b.fraction));
        });
        first
    }

    /// All that fills the brushes with any of `wanted` that `hull` is inside.
    pub fn contents_in(self, hull: Aabb, wanted: Contents) -> Contents {
        let (hull, mut found) = (hull.moved(-self.pose.origin), Contents::empty());
        self.visit(hull, wanted, &mut |_, solid| {
            if brush::overlaps(self.sides(solid), hull) {
                found |= solid.contents;
            }
        });
        found
    }

    fn visit(self, region: Aabb, contents: Contents, visitor: &mut impl FnMut(usize, &Brush)) {
        let is_upright = self.pose.rotation == DQuat::IDENTITY;
        self.tree.visit(
            if is_upright { region } else { region.turned(self.pose.rotation.conjugate()) },
            contents,
            visitor,
        );
    }

    /// A brush's bevels turn with it, and no longer lie along the axes. The box around it stands in for them: that is
    /// exact for a box that is turned about one axis, and a little large otherwise.
    fn sides(self, solid: &Brush) -> impl Iterator<Item = Side> {
        let rotation = Some(self.pose.rotation).filter(|&rotation| rotation != DQuat::IDENTITY);
        let own = solid.planes.iter().map(move |plane| {
            let normal = plane.normal.as_dvec3();
            Side {
                normal: rotation.map_or(normal, |it| it * normal),
                distance: plane.distance.into(),
                surface: plane.surface,
            }
        });
        let bevels = rotation.into_iter().flat_map(|rotation| {
            let bounds = Aabb::from(solid.bounds).turned(rotation);
            let ways = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            ways.map(move |normal| Side {
                normal,
                distance: normal.dot(bounds.farthest(normal)),
                surface: SurfaceFlags::empty(),
            })
        });
        own.chain(bevels)
    }
}
