//! The sky that `worldspawn` names.

use glam::{Quat, Vec3};
use sconce_scene::{Sky, Texture, Wrap};

use super::keys::Keys;
use crate::files::without_extension;
use crate::images::{self, sky_box};
use crate::library::Made;
use crate::{Entity, Files, Library, space};

/// Best first: Quake II's own skies come as both TGA and PCX.
const EXTENSIONS: [&str; 7] = ["hdr", "exr", "png", "tga", "jpg", "jpeg", "pcx"];
/// An overcast dusk: enough to see an unlit level by, and too little to drown a lit one's lamps.
const PLAIN_RADIANCE: Vec3 = Vec3::new(0.14, 0.17, 0.22);

/// How the sky's image is shown.
pub struct SkyKeys {
    brightness: f32,
    yaw_degrees: f32,
    /// In the renderer's space, and radians a second.
    pub spin: Vec3,
}

impl Keys<'_> {
    pub fn sky(&mut self) -> SkyKeys {
        let axis = self.world.vector("skyaxis").and_then(Vec3::try_normalize).unwrap_or(Vec3::Z);
        let degrees_per_second = self.number("skyrotate", -3600.0..=3600.0).unwrap_or_default();
        SkyKeys {
            brightness: self.number("_sky_brightness", 0.0..=1e4).unwrap_or(1.0),
            yaw_degrees: self.number("_sky_yaw", -360.0..=360.0).unwrap_or_default(),
            spin: space::direction_to_renderer(axis) * degrees_per_second.to_radians(),
        }
    }
}

impl SkyKeys {
    pub fn sky(&self, image: Option<Texture>) -> Sky<Texture> {
        let mut sky = image.map_or(Sky::uniform(PLAIN_RADIANCE), Sky::image);
        sky.color *= self.brightness;
        sky.rotation = Quat::from_rotation_y(self.yaw_degrees.to_radians());
        sky
    }
}

/// `label` is that of the file which `world` is written in.
pub fn load(library: &Library, files: &dyn Files, world: &Entity, label: &str) -> Made<Option<Texture>> {
    puffin::profile_function!();
    let Some(name) = world.get("sky").map(str::trim).filter(|name| !name.is_empty()) else {
        return Made { value: None, warnings: Vec::new(), is_broken: false };
    };
    let stem = format!("env/{}", without_extension(name, &EXTENSIONS));
    library.skies.get(stem.clone(), files, |files| {
        let mut problems = Vec::new();
        let mut read = |suffix: &str| {
            images::read_first_of(files, EXTENSIONS.map(|it| format!("{stem}{suffix}.{it}")), &mut problems)
        };
        let image: Result<_, &str> = read("").ok_or("").or_else(|_| {
            let [a, b, c, d, e, f] = sky_box::SIDES.map(|side| read(side.suffix).ok_or(side.suffix));
            Ok(sky_box::equirectangular(&stem, &[a?, b?, c?, d?, e?, f?]))
        });
        if let (Err(suffix), []) = (&image, &problems[..]) {
            let text = format!("the sky is drawn plain: there is no image {stem:.80}, nor {stem:.80}{suffix}");
            problems.push((label.into(), world.problem(&text)));
        }
        let warnings = problems.into_iter().map(|(file, problem)| problem.warning_in(&file)).collect();
        Made {
            is_broken: image.is_err(),
            value: image.ok().map(|it| it.with_wrap(Wrap::Repeat, Wrap::Clamp)),
            warnings,
        }
    })
}
