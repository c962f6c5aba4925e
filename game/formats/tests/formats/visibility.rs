//! A compiled level's word on what may be seen from where.

use std::collections::BTreeSet;

use glam::Vec3;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use sconce_formats::{Bounds, Contents, Level, MemoryFiles, Visibility};

use crate::bsp_writer::BspWriter;
use crate::fixtures::world;

const INSIDE: Vec3 = Vec3::splat(32.0);
const OUTSIDE: Vec3 = Vec3::splat(200.0);

fn room(wide: bool, contents: Contents) -> BspWriter {
    BspWriter::new(wide, &world("")).with_box(Vec3::ZERO, Vec3::splat(64.0), contents, "wall", [0, 0])
}

fn load(writer: BspWriter) -> Option<Visibility> {
    Level::load(&MemoryFiles::new().with("maps/room.bsp", writer.finish()), "room").unwrap().visibility
}

/// Whether the outside is in the set of a box, and whether portals lead there.
fn outside_from(visibility: &Visibility, bounds: Bounds, shut: &[u32]) -> (bool, bool) {
    let outlook = visibility.outlook(&visibility.region(bounds), &BTreeSet::from_iter(shut.iter().copied()));
    let outside = visibility.region(Bounds::point(OUTSIDE));
    (outlook.takes_in(&outside), outlook.leads_to(&outside))
}

#[test]
fn sets_and_portals_hide_what_they_say_in_both_widths_of_file() {
    let (inside, astride) = (Bounds::point(INSIDE), Bounds { min: INSIDE, max: Vec3::splat(70.0) });
    for wide in [false, true] {
        let [apart, together] =
            [false, true].map(|sees| load(room(wide, Contents::MIST).with_visibility(sees)).unwrap());
        assert_eq!(outside_from(&apart, inside, &[]), (false, true));
        assert_eq!(outside_from(&together, inside, &[7]), (true, false));
        assert_eq!(outside_from(&together, inside, &[6]), (true, true));
        assert_eq!(outside_from(&apart, astride, &[7]), (true, true));
        assert!(load(room(wide, Contents::MIST)).is_none());
    }
}

#[test]
fn water_hides_nothing_whatever_its_compiler_thought() {
    let visibility = load(room(false, Contents::WATER).with_visibility(false)).unwrap();
    assert_eq!(outside_from(&visibility, Bounds::point(INSIDE), &[7]), (true, true));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_level_with_damaged_sets_still_loads(lump in prop::sample::select(&[3, 17, 18][..]), place: Index, byte: u8, cut: Index) {
        let mut writer = room(false, Contents::MIST).with_visibility(true);
        *place.get_mut(&mut writer.lumps[lump]) = byte;
        let length = cut.index(2 * writer.lumps[lump].len());
        writer.lumps[lump].truncate(length);
        if let Some(visibility) = load(writer) {
            let astride = Bounds { min: INSIDE, max: OUTSIDE };
            prop_assert!(outside_from(&visibility, astride, &[]).1);
        }
    }
}
