//! A glTF file as a scene.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Vec3};
use sconce_formats::SearchPath;
use sconce_scene::{Bounds, Camera, Exposure, Frame, InstanceId, Playback, Sky, Stage, StagedModel, gltf};

use crate::{cli::SceneArgs, content};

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
    pub fn has_extension(path: &Path) -> bool {
        path.extension().is_some_and(|found| ["glb", "gltf"].iter().any(|known| found.eq_ignore_ascii_case(known)))
    }

    pub fn open(
        args: &SceneArgs,
        files: &SearchPath,
        overview: impl FnOnce(Option<Bounds>) -> Camera,
        stage: &mut dyn Stage,
    ) -> Result<Self> {
        let name = &args.scene;
        ensure!(args.spawn.is_none(), "{name} is a glTF file, and --spawn is for levels; use --eye");
        let path = Path::new(name);
        let bytes = content::read(path, files).with_context(|| format!("cannot read {name}"))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let model = gltf::import(&bytes, |neighbour| content::read(&folder.join(neighbour), files));
        let model = model.with_context(|| format!("cannot load {name}"))?;
        model.warnings.iter().for_each(|warning| tracing::warn!("{name}: {warning}"));

        let lit = model.nodes.iter().any(|node| node.light.is_some())
            || model.materials.iter().any(|material| material.emission.max_element() > 0.0);
        let in_studio = !lit && args.sky.is_none();
        let sky = if in_studio { Sky::uniform(Vec3::ONE) } else { Sky::default() };
        let exposure = in_studio.then_some(STUDIO_EXPOSURE);

        let model = model.add_to(stage);
        let posed = model.pose(Playback::held(0, args.time.max(0.0)));
        let fixed_camera = match (args.eye, posed.camera()) {
            (Some(eye), _) => Some(Camera::new(eye, Default::default())),
            (None, Some(_)) => None,
            (None, None) => Some(overview(posed.bounds())),
        };
        Ok(Self { model, sky, exposure, fixed_camera })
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
