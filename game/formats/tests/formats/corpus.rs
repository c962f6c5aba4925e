//! Other people's levels, from the folder that `SCONCE_SHARED` names.

use std::path::PathBuf;

use glam::Vec3;
use sconce_formats::{Contents, Files, Level, Look, SearchPath};

use crate::fixtures::*;
use crate::sky::towards;

fn corpus() -> Option<PathBuf> {
    std::env::var_os("SCONCE_SHARED").map(|shared| PathBuf::from(shared).join("corpus"))
}

fn open(path: PathBuf) -> (Level, Look) {
    let (files, name) = SearchPath::default().for_level(path).unwrap();
    let level = Level::load(&files, &name).unwrap_or_else(|error| panic!("{error}"));
    let look = level.look(&files);
    (level, look)
}

#[test]
fn archives_that_other_programs_packed_are_read() {
    let Some(corpus) = corpus() else { return };
    let mut files = SearchPath::default();
    files.add_folder(corpus.join("archives")).unwrap();
    assert_eq!(files.read("test2.cfg").unwrap(), b"say blahblah\n");
    assert_eq!(files.read("backup.bsp").unwrap().len(), 195_688);
}

#[test]
fn every_level_loads_with_all_its_brushes() {
    let Some(corpus) = corpus() else { return };
    let mut files = SearchPath::default();
    files.add_folder(&corpus).unwrap();
    let folders = ["action/maps", "q2rtxp/maps", "librequake/maps", "maps/ericw-tools", "maps/jake2", "maps/qbsp"];
    let mut names: Vec<_> = folders.iter().flat_map(|folder| files.list(folder)).collect();
    names.retain(|name| name.ends_with(".bsp") || name.ends_with(".map"));
    assert!(names.len() >= 85);
    for name in names {
        let (level, look) = open(corpus.join(&name));
        assert_sound(&level, &look);
        assert_eq!(level.warnings, [""; 0]);
        assert!(look.meshes.iter().any(|mesh| mesh.triangle_count() > 0), "{name}");
    }
}

#[test]
fn a_maps_world_is_solid_just_where_its_compiled_form_is() {
    let Some(corpus) = corpus() else { return };
    for (map, bsp) in [
        ("maps/qbsp/example.map", "maps/qbsp/example-quake2.bsp"),
        ("maps/qbsp/example.map", "maps/qbsp/example-qbism.bsp"),
        ("maps/jake2/testbox2.map", "maps/jake2/testbox2.bsp"),
    ] {
        let (map, bsp) = (open(corpus.join(map)).0, open(corpus.join(bsp)).0);
        assert_eq!(map.models.len(), bsp.models.len());
        let (ours, theirs) = (&map.models[0], &bsp.models[0]);
        assert_near(ours.bounds.min, theirs.bounds.min);
        assert_near(ours.bounds.max, theirs.bounds.max);
        for step in 0..5000 {
            let share = (Vec3::new(0.819_172, 0.671_043, 0.549_7) * step as f32 + 0.371).fract();
            let point = ours.bounds.min + (ours.bounds.max - ours.bounds.min) * share;
            let [in_ours, in_theirs] = [ours, theirs].map(|model| {
                let mut solids = model.brushes.iter().filter(|brush| brush.contents.contains(Contents::SOLID));
                solids.any(|brush| brush.planes.iter().all(|plane| plane.normal.dot(point) < plane.distance))
            });
            assert_eq!(in_ours, in_theirs, "{} at {point}", bsp.file);
        }
    }
}

#[test]
fn real_sky_boxes_meet_at_their_edges() {
    let Some(corpus) = corpus() else { return };
    for name in ["city", "wizs", "storm", "bwcity2"] {
        let (_, look) = open(corpus.join(format!("action/maps/{name}.bsp")));
        let sky = &look.textures[look.sky.texture.unwrap()];
        // The change over a short step across each of the twelve edges, or across a line some way beside it.
        let change = |beside: f32| -> f32 {
            let places = (0..12 * 200).map(|place| (place % 12, (place / 12) as f32 / 105.0 - 0.95));
            let step = |(edge, along): (usize, f32)| {
                let [a, b, c] = [0, 1, 2].map(|turn| Vec3::AXES[(edge + turn) % 3]);
                let (a, b) = (a * [1.0, -1.0][edge / 6], b * [1.0, -1.0][edge / 3 % 2]);
                let [before, after] = [-0.03, 0.03].map(|by| towards(sky, a * (1.0 + beside + by) + b + c * along));
                before.distance(after)
            };
            places.map(step).sum()
        };
        assert!(change(0.0) < 1.5 * change(0.08).max(change(-0.08)), "{name}: {}, {}", change(0.0), change(0.08));
    }
}
