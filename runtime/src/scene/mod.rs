//! What `render` and `bench` draw: a level, a model or a demo, seen as the view options say, at any time.

mod camera;
mod demo;
mod level;
mod model;

use std::path::Path;

use anyhow::{Context, Result};
use glam::{Quat, UVec2, Vec3};
use sconce_formats::{ModelFile, SearchPath, space};
use sconce_scene::{ColorSpace, Frame, Sky, Stage, Texture, Wrap};

use self::{camera::Aim, demo::DemoScene, level::LevelScene, model::ModelScene};
use crate::{cli::SceneArgs, content, demos};

/// The time between real-time frames that are drawn for no display.
pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

pub struct Scene {
    subject: Subject,
    aim: Aim,
    /// `--sky`.
    sky: Option<Sky>,
}

enum Subject {
    Level(Box<LevelScene>),
    Model(Box<ModelScene>),
    Demo(Box<DemoScene>),
}

impl Scene {
    /// Loads the scene onto `stage`, for pictures of `size`.
    pub fn open(args: &SceneArgs, size: UVec2, stage: &mut dyn Stage) -> Result<Self> {
        puffin::profile_function!();
        let files = content::search_path(&args.data)?;
        let sky = args.sky.as_deref().map(|path| load_sky(path, &files, stage)).transpose()?;
        let aspect = size.x as f32 / size.y as f32;
        let is_model = content::has_extension(Path::new(&args.scene), ModelFile::EXTENSIONS);
        let aim = Aim::new(args, if is_model { Quat::IDENTITY } else { space::view_to_renderer(Vec3::ZERO) });
        let overview = |bounds| aim.overview(bounds, aspect);
        let subject = if is_model {
            Subject::Model(ModelScene::open(args, &files, overview, stage)?.into())
        } else if demos::is_file_name(&args.scene) {
            Subject::Demo(DemoScene::open(args, &files, size, stage)?.into())
        } else {
            Subject::Level(LevelScene::open(args, &files, overview, stage)?.into())
        };
        Ok(Self { subject, aim, sky })
    }

    /// When a demo or an animation is over. A level never is.
    pub fn end_seconds(&self) -> Option<f64> {
        match &self.subject {
            Subject::Level(_) => None,
            Subject::Model(model) => model.end_seconds(),
            Subject::Demo(demo) => Some(demo.end_seconds()),
        }
    }

    /// The scene at a time. Until time 0, it stands still. `stage` has what it was opened on, and a demo adds to that.
    pub fn frame(&mut self, seconds: f64, stage: &mut dyn Stage) -> Result<Frame> {
        puffin::profile_function!();
        let mut frame = match &mut self.subject {
            Subject::Level(level) => level.frame(seconds.max(0.0)),
            Subject::Model(model) => model.frame(seconds.max(0.0)),
            Subject::Demo(demo) => demo.frame(seconds.max(0.0), stage)?,
        };
        frame.time_seconds = seconds;
        frame.sky = self.sky.unwrap_or(frame.sky);
        self.aim.apply(&mut frame.camera);
        Ok(frame)
    }
}

fn load_sky(path: &Path, files: &SearchPath, stage: &mut dyn Stage) -> Result<Sky> {
    if path.as_os_str().eq_ignore_ascii_case("none") {
        return Ok(Sky::default());
    }
    let name = path.display().to_string();
    let load = || -> Result<Texture> { Ok(Texture::decode(&name, &content::read(path, files)?, ColorSpace::Srgb)?) };
    let texture = load().with_context(|| format!("cannot load the sky {name}"))?;
    Ok(Sky::image(stage.add_texture(texture.with_wrap(Wrap::Repeat, Wrap::Clamp))))
}
