//! What becomes of a .map's faces where brushes meet.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sconce_formats::{Look, space};

use crate::fixtures::*;

const GLASS: &str = "wall 0 0 0 1 1 0 16 0";
const WATER: &str = "wall 0 0 0 1 1 32 24 0";
const LAMP: &str = "wall 0 0 0 1 1 0 1 100";

fn look(brushes: &[String]) -> Look {
    level(&world(&brushes.concat())).1
}

fn area(look: &Look) -> f32 {
    triangles(look, 0).iter().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// The distance and material of every face of the world that lies under a point.
fn under(look: &Look, x: f32, y: f32) -> Vec<(f32, usize)> {
    hits(look, 0, Vec3::new(x, y, 1000.0), Vec3::NEG_Z)
        .iter()
        .map(|hit| (1000.0 - hit.distance.round(), hit.material))
        .collect()
}

#[test]
fn faces_that_touch_or_are_buried_are_dropped() {
    let buried = block([8; 3], [24; 3], WALL);
    assert_eq!(triangles(&look(&[cube(WALL), block([64, 0, 0], [128, 64, 64], WALL), buried]), 0).len(), 20);
    assert_eq!(triangles(&look(&[cube(WALL), cube(WALL), cube(WALL)]), 0).len(), 12);
}

#[test]
fn a_floor_is_not_cut_up_by_what_stands_on_it_unless_it_glows() {
    let crate_on = |floor| look(&[cube(floor), block([16, 16, 64], [32, 32, 80], WALL)]);
    assert_eq!(triangles(&crate_on(WALL), 0).len(), 12 + 10);
    assert_eq!(area(&crate_on(LAMP)), 6.0 * 64.0 * 64.0 + 4.0 * 16.0 * 16.0);
}

#[test]
fn of_two_faces_in_one_plane_the_later_shows_unless_it_can_be_seen_through() {
    let overlap = |later| look(&[cube(WALL), block([32, 0, 32], [96, 64, 64], later)]);
    assert_eq!(under(&overlap(LAMP), 40.3, 9.1)[..2], [(64.0, 1), (0.0, 0)]);
    assert_eq!(under(&overlap(LAMP), 20.3, 9.1)[0], (64.0, 0));
    assert_eq!(under(&overlap(GLASS), 40.3, 9.1), [(64.0, 0), (0.0, 0)]);
}

#[test]
fn what_is_behind_glass_a_fence_or_an_open_brush_stays() {
    let fence = png(4, |x, _| [255, 255, 255, 255 * (x % 2) as u8]);
    let mut open = box_faces([0, 0, 64], [64, 64, 80], "skip 0 0 0 1 1");
    open[3] = box_faces([0, 0, 64], [64, 64, 80], WALL).remove(3);
    let lid = |face| block([0, 0, 64], [64, 64, 80], face);
    for cover in [lid(GLASS), lid("{fence 0 0 0 1 1"), lid(WATER), brush(&open)] {
        let files = sconce_formats::MemoryFiles::new().with("textures/{fence.png", fence.clone());
        let (_, look) = level_with(files, &world(&(cube(WALL) + &cover)));
        assert_eq!(Vec::from_iter(under(&look, 9.1, 20.3).iter().map(|hit| hit.0)), [80.0, 64.0, 0.0], "{cover}");
    }
}

#[test]
fn water_has_no_faces_where_it_meets_more_water() {
    let pool = look(&[cube(WATER), block([0, 0, 64], [64, 64, 96], WATER), block([32, 0, 0], [128, 64, 96], WATER)]);
    assert_eq!(area(&pool), 2.0 * (128.0 * 64.0 + 128.0 * 96.0 + 64.0 * 96.0));
}

#[test]
fn an_entity_that_is_flush_with_the_world_is_drawn_just_proud_of_it_on_every_side() {
    let brushes = cube(WALL) + &block([0, 0, 128], [64, 64, 192], WALL);
    let (_, look) = level(&(world(&brushes) + &entity("func_wall", &[], &brushes)));
    for (z, way) in [(96.0, Vec3::NEG_Z), (96.0, Vec3::Z), (32.0, Vec3::X), (300.0, Vec3::NEG_Z)] {
        let from = Vec3::new(9.1, 20.3, z) - Vec3::X * way.x * 99.0;
        let [wall, panel] = [0, 1].map(|model| hits(&look, model, from, way)[0].distance);
        assert!((0.003..0.03).contains(&(wall - panel)), "{wall}, {panel}");
    }
}

#[test]
fn phong_smooths_the_turns_that_are_gentler_than_its_angle() {
    let mut faces = box_faces([0; 3], [64; 3], WALL);
    faces.push(format!("( 32 64 0 ) ( 64 32 0 ) ( 32 64 64 ) {WALL}"));
    let normals = |keys: &[(&str, &str)]| {
        let look = level(&(world("") + &entity("func_detail", keys, &brush(&faces)))).1;
        let at = look.meshes[0].positions.iter().map(|&it| space::point_to_game(it).round());
        let there = at.zip(&look.meshes[0].normals).filter(|(at, _)| *at == Vec3::new(64.0, 32.0, 64.0));
        Vec::from_iter(there.map(|(_, normal)| normal.angle_between(Vec3::X).to_degrees().round() as u32))
    };
    assert_eq!(normals(&[]), [0; 0]);
    let sorted = |keys| Vec::from_iter(std::collections::BTreeSet::from_iter(normals(keys)));
    assert!(matches!(sorted(&[("_phong", "1")])[..], [22 | 23, 90] | [22, 23, 90]));
    assert_eq!(sorted(&[("_phong", "1"), ("_phong_angle", "30")]), [0, 45, 90]);
}

#[test]
fn a_heap_or_a_lattice_of_brushes_is_drawn_as_built_with_a_warning() {
    let slab = |at: i32| {
        let [mut min, mut max] = [[0; 3], [2000; 3]];
        (min[at as usize % 3], max[at as usize % 3]) = (8 * at, 8 * at + 2);
        block(min, max, GLASS)
    };
    let lattice = look(&Vec::from_iter((0..150).map(slab)));
    assert_one_warning(&lattice.warnings, &["overlap"]);
    assert!(lattice.meshes[0].triangle_count() < 200_000);
    assert_one_warning(&look(&[cube(WALL).repeat(2000)]).warnings, &["maps/yard.map", "overlap"]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    /// Looking down on boxes of any two kinds, the first thing met is the highest top, once.
    #[test]
    fn carving_leaves_no_hole_and_no_doubled_face(
        boxes in prop::collection::vec(([0..6, 0..6, 0..3], [1..4, 1..4, 1..3], 0..3usize), 1..40),
    ) {
        let boxes = Vec::from_iter(boxes.iter().map(|&(min, size, kind)| (min, [0, 1, 2].map(|at| min[at] + size[at]), kind)));
        let written = boxes.iter().map(|&(min, max, kind)| block(min.map(|it| 16 * it), max.map(|it| 16 * it), [WALL, LAMP, GLASS][kind]));
        let look = look(&Vec::from_iter(written));
        for (x, y) in (0..81).map(|cell| (cell % 9, cell / 9)) {
            let over = boxes.iter().filter(|(min, max, _)| (min[0]..max[0]).contains(&x) && (min[1]..max[1]).contains(&y));
            let found = under(&look, 16.0 * x as f32 + 3.1, 16.0 * y as f32 + 7.7);
            prop_assert_eq!(found.first().map(|hit| hit.0), over.map(|(_, max, _)| 16.0 * max[2] as f32).reduce(f32::max));
            prop_assert!(found.len() < 2 || found[0].0 != found[1].0, "{:?} at {}, {}", found, x, y);
        }
    }
}
