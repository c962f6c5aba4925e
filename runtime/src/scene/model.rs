//! A glTF file as a scene.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Vec3};
use sconce_formats::SearchPath;
use sconce_scene::{Camera, Frame, InstanceId, Playback, Sky, Stage, StagedModel, gltf};

use super::camera;
use crate::{cli::SceneArgs, content};

pub struct ModelScene {
    model: StagedModel,
    sky: Sky,
    /// The camera, where it is not the file's own.
    fixed_camera: Option<Camera>,
}

impl ModelScene {
    pub fn has_extension(path: &Path) -> bool {
        path.extension().is_some_and(|found| ["glb", "gltf"].iter().any(|known| found.eq_ignore_ascii_case(known)))
    }

    pub fn open(args: &SceneArgs, files: &SearchPath, aspect: f32, stage: &mut dyn Stage) -> Result<Self> {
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
        let sky = if lit { Sky::default() } else { Sky::uniform(Vec3::ONE) };

        let model = model.add_to(stage);
        let posed = model.pose(Playback::held(0, args.time.max(0.0)));
        let fixed_camera = match (args.eye, posed.camera()) {
            (Some(eye), _) => Some(Camera::new(eye, Default::default())),
            (None, Some(_)) => None,
            (None, None) => Some(camera::overview(posed.bounds(), args.fov, aspect)),
        };
        Ok(Self { model, sky, fixed_camera })
    }

    pub fn frame(&self, seconds: f64) -> Frame {
        let posed = self.model.pose(Playback::held(0, seconds));
        let mut frame = Frame::new(self.fixed_camera.or_else(|| posed.camera()).unwrap_or_default());
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        frame.sky = self.sky;
        frame
    }
}
