//! The sky that `worldspawn` names.

use glam::Vec3;
use sconce_scene::{Sky, Texture, Wrap};

use crate::error::{Problem, Warnings};
use crate::images::{self, BadFile, sky_box};
use crate::{Entity, Files};

/// Best first: Quake II's own skies come as both TGA and PCX.
const EXTENSIONS: [&str; 7] = ["hdr", "exr", "png", "tga", "jpg", "jpeg", "pcx"];
/// An overcast dusk: enough to see an unlit level by, and too little to drown a lit one's lamps.
const PLAIN_RADIANCE: Vec3 = Vec3::new(0.14, 0.17, 0.22);

pub fn load(files: &dyn Files, world: &Entity, level: &str, warnings: &mut Warnings) -> Sky<Texture> {
    puffin::profile_function!();
    let name = world.get("sky").map(str::trim).filter(|name| !name.is_empty());
    match name.map(|name| image(files, &format!("env/{}", without_extension(name)), level)) {
        Some(Ok(texture)) => return Sky::image(texture.with_wrap(Wrap::Repeat, Wrap::Clamp)),
        Some(Err((file, problem))) => warnings.add(&file, problem),
        None => {}
    }
    Sky::uniform(PLAIN_RADIANCE)
}

fn without_extension(name: &str) -> &str {
    let is_known = |extension: &str| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    name.rsplit_once('.').filter(|(_, extension)| is_known(extension)).map_or(name, |(stem, _)| stem)
}

fn image(files: &dyn Files, stem: &str, level: &str) -> Result<Texture, BadFile> {
    if let Some(whole) = images::read(files, stem, &EXTENSIONS)? {
        return Ok(whole);
    }
    let [a, b, c, d, e, f] = sky_box::SIDES.map(|sky_box::Side { suffix, .. }| {
        images::read(files, &format!("{stem}{suffix}"), &EXTENSIONS)?.ok_or_else(|| {
            let text = format!("the sky is drawn plain: there is no image {stem:.80}, nor {stem:.80}{suffix}");
            (level.to_owned(), Problem::new(text))
        })
    });
    Ok(sky_box::equirectangular(stem, &[a?, b?, c?, d?, e?, f?]))
}
