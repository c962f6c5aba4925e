//! A model as a scene.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::{Affine3A, Vec3};
use sconce_formats::SearchPath;
use sconce_scene::{Bounds, Camera, Exposure, Frame, InstanceId, Playback, Sky, Stage, StagedModel};

use crate::{cli::SceneArgs, content::GivenModel};

/// Under the white sky of a model that has no light. Automatic exposure would turn that sky grey, and the model murky.
const STUDIO_EXPOSURE: Exposure = Exposure::Fixed(1.8);

pub struct ModelScene {
    model: StagedModel,
    sky: Sky,
    exposure: Option<Exposure>,
    /// The camera, where it is not the file's own.
    fixed_camera: Option<Camera>,
}

impl ModelScene {
    pub fn open(
        args: &SceneArgs,
        files: &SearchPath,
        overview: impl FnOnce(Option<Bounds>) -> Camera,
        stage: &mut dyn Stage,
    ) -> Result<Self> {
        let name = &args.scene;
        ensure!(args.spawn.is_none(), "{name} is a model, and --spawn is for levels; use --eye");
        let model = GivenModel::new(files, Path::new(name))?.load(None)?.model;
        model.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let in_studio = !model.gives_light() && args.sky.is_none();
        let sky = if in_studio { Sky::uniform(Vec3::ONE) } else { Sky::default() };
        let exposure = in_studio.then_some(STUDIO_EXPOSURE);

        let playback = Playback::held(0, args.time.max(0.0));
        let bounds = if args.eye.is_none() { model.bounds(playback) } else { None };
        let model = model.add_to(stage);
        let posed = model.pose(playback);
        let fixed_camera = match (args.eye, posed.camera()) {
            (Some(eye), _) => Some(Camera::new(eye, Default::default())),
            (None, Some(_)) => None,
            (None, None) => Some(overview(bounds)),
        };
        Ok(Self { model, sky, exposure, fixed_camera })
    }

    pub fn end_seconds(&self) -> Option<f64> {
        self.model.clips().first().map(|clip| clip.duration_seconds().into())
    }

    pub fn frame(&self, seconds: f64) -> Frame {
        let posed = self.model.pose(Playback::held(0, seconds));
        let mut frame = Frame::new(self.fixed_camera.or_else(|| posed.camera()).unwrap_or_default());
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        frame.sky = self.sky;
        frame.camera.exposure = self.exposure.unwrap_or(frame.camera.exposure);
        frame
    }
}
