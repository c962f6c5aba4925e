//! A level as a scene, shown by the game's own client code.

use anyhow::{Result, bail};
use sconce_client::{LevelContent, LevelView, Viewpoint};
use sconce_formats::{Level, SearchPath, WatchedFiles, space};
use sconce_scene::{Bounds, Camera, Frame, Stage};

use crate::{cli::SceneArgs, terminal::Progress};

pub struct LevelScene {
    view: LevelView,
    camera: Camera,
}

impl LevelScene {
    pub fn open(
        args: &SceneArgs,
        files: &SearchPath,
        overview: impl FnOnce(Option<Bounds>) -> Camera,
        stage: &mut dyn Stage,
    ) -> Result<Self> {
        let (files, name) = crate::content::for_level(files, &args.scene)?;
        let files = WatchedFiles::new(files);
        let level = Level::load(&files, &name)?;
        let viewpoint = match (args.eye, args.spawn) {
            (Some(eye), _) => Some(Viewpoint::new(eye, 0.0, 0.0)),
            (None, Some(number)) => Some(spawn(&level, number)?),
            (None, None) => Viewpoint::at_start(&level),
        };
        let camera = viewpoint.map_or_else(
            || {
                tracing::warn!("{}: there is no info_player_start, so it is seen from outside; try --eye", level.label);
                overview(bounds(&level))
            },
            Viewpoint::camera,
        );
        let progress = Progress::new("loading");
        let content = LevelContent::load(&level, &files, &|share| progress.set(share));
        drop(progress);
        Ok(Self { view: LevelView::new(content, stage), camera })
    }

    pub fn frame(&self, seconds: f64) -> Frame {
        self.view.frame(self.camera, seconds)
    }
}

fn spawn(level: &Level, number: usize) -> Result<Viewpoint> {
    let spawns = Viewpoint::at_spawns(level);
    match (spawns.get(number), spawns.len()) {
        (Some(&spawn), _) => Ok(spawn),
        (None, 0) => bail!("{} has no info_player_deathmatch for --spawn to name; use --eye", level.label),
        (None, count) => bail!("{} has no spawn {number}: it has 0 to {}", level.label, count - 1),
    }
}

/// Around the world's brushes, in the renderer's space.
fn bounds(level: &Level) -> Option<Bounds> {
    let world = level.models.first()?.bounds;
    Bounds::around([world.min, world.max].map(space::point_to_renderer))
}
