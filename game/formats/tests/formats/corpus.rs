//! Other people's levels, from the folder that `SCONCE_SHARED` names.

use std::path::PathBuf;

use glam::Vec3;
use sconce_formats::{Contents, Files, Level, Look, ModelFile, SearchPath};

use crate::fixtures::*;
use crate::sky::towards;

const RAYS: usize = 3000;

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

/// Gives each texture that is missing an image of its own name.
struct Papered(SearchPath);

impl Files for Papered {
    fn read(&self, name: &str) -> std::io::Result<Vec<u8>> {
        let is_base = name.ends_with(".png") && !name.ends_with("_n.png") && !name.ends_with("_light.png");
        let is_papered = name.starts_with("textures/") && is_base;
        self.0.read(name).or_else(|error| if is_papered { Ok(png(64, |_, _| [200; 4])) } else { Err(error) })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}

#[test]
fn a_map_shows_the_surfaces_of_its_compiled_form_with_the_same_alignment() {
    let Some(corpus) = corpus() else { return };
    for paths in [
        ["maps/qbsp/example.map", "maps/qbsp/example-quake2.bsp"],
        ["maps/qbsp/example.map", "maps/qbsp/example-qbism.bsp"],
        ["maps/jake2/testbox.map", "maps/jake2/testbox.bsp"],
        ["maps/jake2/testbox2.map", "maps/jake2/testbox2.bsp"],
        ["librequake/maps/lq_e0m1.map", "librequake/maps/lq_e0m1-quake2.bsp"],
    ] {
        let [(level, ours), (_, theirs)] = paths.map(|path| {
            let (files, name) = SearchPath::default().for_level(corpus.join(path)).unwrap();
            let level = Level::load(&files, &name).unwrap();
            let look = level.look(&Papered(files));
            (level, look)
        });
        let is_free = |eye: &Vec3| {
            let mut solids = level.models[0].brushes.iter().filter(|brush| brush.contents.contains(Contents::SOLID));
            !solids.any(|brush| brush.planes.iter().all(|plane| plane.normal.dot(*eye) < plane.distance + 1.0))
        };
        let eyes = Vec::from_iter(level.entities.iter().filter_map(|it| it.vector("origin")).filter(is_free));
        // That BSP was compiled from a converted copy of its map: most of its texture axes and offsets are not in this one.
        let has_same_axes = !paths[0].starts_with("librequake");
        let mut unlike = Vec::new();
        for ray in 1..=RAYS {
            let way = ((Vec3::new(0.819_172, 0.671_043, 0.549_7) * ray as f32 + 0.371).fract() - 0.5).normalize();
            let [a, b] = [&ours, &theirs].map(|look| {
                let hit = hits(look, 0, eyes[ray % eyes.len()], way).into_iter().next()?;
                let texture = look.materials[hit.material].base_color_texture.map(|at| look.textures[at].name());
                Some((texture.zip(Some(hit.uv)), hit.distance))
            });
            let is_alike = match (a, b) {
                (Some((None, _)), Some((None, _))) | (None, None) => true,
                (Some((Some((name, uv)), far)), Some((Some((other, other_uv)), other_far))) => {
                    let slip = (uv - other_uv - (uv - other_uv).round()).length() * 64.0;
                    name == other && (slip < 0.25 || !has_same_axes) && (far - other_far).abs() < 0.25
                }
                _ => false,
            };
            unlike.extend(
                (!is_alike)
                    .then(|| format!("{a:?}, not {b:?}, at {}", eyes[ray % eyes.len()] + way * a.or(b).unwrap().1)),
            );
        }
        assert!(unlike.is_empty(), "{}: {} {:#?}", paths[1], unlike.len(), &unlike[..unlike.len().min(20)]);
    }
}

#[test]
fn every_model_loads_with_its_skin_and_its_animations() {
    let Some(corpus) = corpus() else { return };
    for (path, clips) in [
        ("action/players/sas/tris.md2", 20),
        ("action/models/weapons/v_m4/tris.md2", 7),
        ("models/md2/bloodspider/bloodspider.md2", 4),
        ("models/iqm/snoutx10k/snoutx10k.iqm", 33),
        ("models/iqm/snoutx10k/taunt.md5anim.iqm", 1),
        ("models/gltf/kenney/blaster.glb", 0),
    ] {
        let (files, name) = SearchPath::default().for_file(corpus.join(path)).unwrap();
        let model = ModelFile::load(&files, &name, None).unwrap().model;
        assert_eq!((model.clips.len(), model.textures.is_empty(), model.warnings), (clips, false, vec![]), "{path}");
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
