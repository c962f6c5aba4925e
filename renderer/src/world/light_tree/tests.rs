//! What edits do to the tree's shape, which no picture shows. probes/lights.rs checks that it is sampled soundly.

use glam::{Vec3, vec3};

use super::*;
use crate::shaders::BRANCH_TO_LAMP;

/// Lamps by number, each with its bounds and branch.
#[derive(Default)]
struct Hall {
    tree: LightTree,
    lamps: Vec<(LightBounds, u32)>,
    draws: u64,
}

impl Hall {
    /// `count` lamps at random through 100 by 5 by 100 metres.
    fn of(count: usize) -> Self {
        let mut hall = Self::default();
        for number in 0..count {
            let place = hall.anywhere();
            hall.set(number, place, 1.0);
        }
        hall.settle();
        hall
    }

    fn anywhere(&mut self) -> Vec3 {
        self.draws += 1;
        let [x, y, z, _]: [u16; 4] = bytemuck::cast(xxhash_rust::xxh3::xxh3_64(&self.draws.to_le_bytes()));
        vec3(x.into(), y.into(), z.into()) / 65536.0 * vec3(100.0, 5.0, 100.0)
    }

    fn set(&mut self, number: usize, place: Vec3, intensity: f32) {
        self.lamps.resize(self.lamps.len().max(number + 1), (LightBounds::EMPTY, NONE));
        let bounds = LightBounds::lamp(place, 0.1, None, intensity, f32::INFINITY, 0.0);
        match std::mem::replace(&mut self.lamps[number].0, bounds).is_dark() {
            true if bounds.is_dark() => {}
            true => self.tree.add(vec![Bough { bounds, target: BRANCH_TO_LAMP | number as u32 }]),
            false => self.tree.change(self.lamps[number].1, bounds),
        }
    }

    /// Returns how many branches were rewritten.
    fn settle(&mut self) -> usize {
        let before = self.tree.branches.to_vec();
        for (target, branch) in self.tree.settle() {
            self.lamps[(target & BRANCH_INDEX_MASK) as usize].1 = branch;
        }
        let kept =
            before.iter().zip(&*self.tree.branches).filter(|(a, b)| bytemuck::bytes_of(*a) == bytemuck::bytes_of(*b));
        self.tree.branches.len() - kept.count()
    }

    /// Checks that every lamp hangs where it was told, within all the bounds above it. Returns the means of their
    /// depths and of those bounds' summed radii.
    fn depth_and_looseness(&self) -> (f32, f32) {
        let (mut count, mut depth, mut looseness) = (0.0, 0.0, 0.0);
        for (number, &(lamp, mut branch)) in (0..).zip(&self.lamps).filter(|(_, (lamp, _))| !lamp.is_dark()) {
            let mut target = BRANCH_TO_LAMP | number;
            while branch != NONE {
                let packed = self.tree.branches[branch as usize];
                assert_eq!(packed.target, target);
                assert!(packed.center.distance(lamp.positions.center()) <= packed.radius);
                assert!(packed.intensity >= lamp.intensity);
                (target, depth, looseness) = (branch / 4, depth + 1.0, looseness + packed.radius);
                branch = self.tree.parents[target as usize];
            }
            assert_eq!(target, 0);
            count += 1.0;
        }
        let total: f32 = self.lamps.iter().map(|(lamp, _)| lamp.intensity).sum();
        assert!((self.tree.nodes[ROOT].bounds().intensity / total - 1.0).abs() < 1e-3);
        (depth / count, looseness / count)
    }
}

#[test]
fn a_flash_among_thousands_of_lamps_touches_a_few_branches_and_leaves_no_trace() {
    let mut hall = Hall::of(4000);
    let before = hall.depth_and_looseness();
    for (place, intensity) in [(Vec3::splat(3.0), 1.0), (Vec3::splat(3.0), 1e5), (Vec3::splat(-900.0), 1.0)] {
        for intensity in [intensity, 0.0] {
            hall.set(4000, place, intensity);
            assert!(hall.settle() < 20);
            hall.depth_and_looseness();
        }
        assert_eq!(hall.depth_and_looseness(), before);
    }
}

#[test]
fn after_every_lamp_has_flown_or_been_replaced_the_tree_is_nearly_as_good_as_a_new_one() {
    let mut hall = Hall::of(2000);
    let (new_depth, new_looseness) = hall.depth_and_looseness();
    for frame in 0..400 {
        for number in 0..50 {
            let place = hall.lamps[number].0.positions.center() + Vec3::X;
            hall.set(number, place % 100.0, 1.0);
        }
        for (age, intensity) in [(0, 0.0), (1, 1.0)] {
            for number in (0..10).map(|number| 50 + (10 * (frame + 1 - age) + number) % 1950) {
                let place = hall.anywhere();
                hall.set(number, place, intensity);
            }
        }
        assert!(hall.settle() < 600);
    }
    let (depth, looseness) = hall.depth_and_looseness();
    assert!(depth < 1.2 * new_depth, "{depth} against {new_depth}");
    assert!(looseness < 1.2 * new_looseness, "{looseness} against {new_looseness}");
}

#[test]
fn lamps_lit_one_by_one_along_a_line_make_no_chain() {
    let mut hall = Hall::of(1000);
    for step in 0..900 {
        hall.set(1000 + step, Vec3::X * (100 + step) as f32, 1.0);
        hall.settle();
    }
    let (depth, _) = hall.depth_and_looseness();
    assert!(depth < 12.0, "{depth}");
}
