//! The radiance cache: how much light, of any number of bounces, falls on the surfaces around the eye.
//!
//! It is a hash table of cells in world space, held in images. Start with shaders/lib/cell.glsl.

use glam::{UVec2, Vec2};

use super::camera::Starts;
use super::{FLOATS, PACKED};
use crate::Result;
use crate::gpu::{Format, Graph, HistoryKey, Image};
use crate::shaders::{self, CACHE_PATH_VISITS, CACHE_WIDTH};
use crate::world::BoundScene;

const WORD: Format = Format::R32_UINT;
const KEYS: HistoryKey = ("cache keys", 0);
const CELLS: HistoryKey = ("cache cells", 0);
const LEDGERS: HistoryKey = ("cache ledgers", 0);
const ANCHORS: HistoryKey = ("cache anchors", 0);

/// A smaller picture gets the paths of this many pixels. With fewer, a room lit through a door is the wrong brightness.
const LEAST_PIXELS: f32 = 98_304.0;
/// More would only add detail that a diffuse bounce blurs away.
const MOST_PATHS: f32 = 65_536.0;
/// Cells are as small as the paths can keep busy: their angle is this, over the square root of the paths' count.
const CELL_ANGLE_FOR_ONE_PATH: f32 = 14.0;
/// The table is then seldom more than a quarter full.
const SLOTS_PER_PATH: f32 = 4.0;
/// The rows of the table in which regions vote. Two that share a row only vote together.
const REGIONS: UVec2 = UVec2::new(5, 4093);
/// Each carries a change of light one bounce further.
const ITERATIONS: u32 = 3;

/// What a path needs to end in the cache.
pub struct Cache {
    pub keys: Image,
    pub cells: Image,
    pub cell_angle: f32,
}

/// How many paths feed the cache.
#[derive(Clone, Copy)]
pub struct Effort {
    pub pixels_per_path: f32,
    /// The most pixels that a frame may trace. This sizes the table, so that it outlasts a change of scale.
    pub most_pixels: UVec2,
}

impl Effort {
    fn paths(self, pixels: UVec2) -> f32 {
        (pixels.as_vec2().element_product().max(LEAST_PIXELS) / self.pixels_per_path).min(MOST_PATHS)
    }

    /// The paths are spread evenly over the picture.
    fn path_grid(self, pixels: UVec2) -> UVec2 {
        let aspect = (pixels.x as f32 / pixels.y as f32).clamp(0.125, 8.0);
        (Vec2::new(aspect, aspect.recip()) * self.paths(pixels)).map(f32::sqrt).ceil().as_uvec2()
    }

    fn table_size(self) -> UVec2 {
        let slots = ((self.paths(self.most_pixels) * SLOTS_PER_PATH) as u32).next_power_of_two();
        UVec2::new(CACHE_WIDTH, slots / CACHE_WIDTH)
    }
}

/// Brings the cache up to this frame's light, with paths that set off from both layers.
pub fn update(
    graph: &mut Graph,
    scene: &BoundScene,
    [main, forked]: [&Starts; 2],
    effort: Effort,
    frame: u32,
) -> Result<Cache> {
    let (table, paths) = (effort.table_size(), effort.path_grid(main.hits.size()));
    let cell_angle = CELL_ANGLE_FOR_ONE_PATH / effort.paths(main.hits.size()).sqrt();
    let (scene, tlas) = (&scene.constants, scene.tlas);
    let (keys, anchors) = (graph.previous(KEYS, WORD, table)?, &graph.previous(ANCHORS, FLOATS, table)?);
    let (old_cells, ledgers) = (&graph.previous(CELLS, PACKED, table)?, &graph.previous(LEDGERS, PACKED, table)?);

    let visit_grid = paths * UVec2::new(CACHE_PATH_VISITS, 1);
    let (visits, visit_positions) = (&graph.image(PACKED, visit_grid)?, &graph.image(FLOATS, visit_grid)?);
    let (first_visits, found_walls) = (&graph.zeroed(WORD, table)?, &graph.zeroed(WORD, table)?);
    let walk = shaders::CacheWalk {
        scene,
        tlas,
        cache_keys: &keys,
        cache_cells: old_cells,
        anchors,
        hits: &main.hits,
        rays: &main.rays,
        forked_hits: &forked.hits,
        forked_rays: &forked.rays,
        first_visits,
        found_walls,
        visits,
        visit_positions,
        frame,
        cell_angle,
    };
    graph.run(walk, paths)?;

    let (votes, reviewed_cells) = (&graph.zeroed(Format::R32_SINT, REGIONS)?, &graph.image(PACKED, table)?);
    let review = shaders::CacheReview {
        scene,
        first_visits,
        visits,
        linked_cells: old_cells,
        visit_positions,
        found_walls,
        keys: &keys,
        anchors,
        ledgers,
        votes,
        cells: reviewed_cells,
        cell_angle,
    };
    graph.run(review, table)?;

    let (mut cells, settled_ledgers) = (reviewed_cells.clone(), &graph.image(PACKED, table)?);
    for _ in 0..ITERATIONS {
        let settled = graph.image(PACKED, table)?;
        let settle = shaders::CacheSettle {
            scene,
            first_visits,
            visits,
            linked_cells: &cells,
            reviewed_cells,
            reviewed_ledgers: ledgers,
            anchors,
            votes,
            cells: &settled,
            ledgers: settled_ledgers,
            cell_angle,
        };
        graph.run(settle, table)?;
        cells = settled;
    }

    for (key, image) in [(KEYS, &keys), (CELLS, &cells), (LEDGERS, settled_ledgers), (ANCHORS, anchors)] {
        graph.keep(key, image);
    }
    Ok(Cache { keys, cells, cell_angle })
}
