//! How a texture is to be made into a material: the keys of a block in a .mat file.

use crate::Substance;
use crate::files::normalize_name;
use crate::limits::MAX_TEXTURE_NAME_BYTES;

/// The most that any factor may be. Far less is already blinding.
const MAX_FACTOR: f32 = 1e4;

/// What a .mat says of one texture. The default is that of a texture that none names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub base: Option<String>,
    pub normals: Option<String>,
    pub emissive: Option<String>,
    pub mask: Option<String>,
    pub kind: Kind,
    pub is_light: bool,
    /// `bsp_radiance 0`: a light face's `value` does not count.
    pub ignores_value: bool,
    pub synth_emissive: bool,
    pub emissive_threshold: Option<f32>,
    pub default_radiance: Option<f32>,
    pub bump_scale: Option<f32>,
    pub roughness: Option<f32>,
    pub metalness: Option<f32>,
    pub emissive_factor: Option<f32>,
    pub specular: Option<f32>,
    pub base_factor: Option<f32>,
    pub footsteps: Option<Substance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Regular,
    Chrome,
    Glass,
    Water,
    Slime,
    Lava,
    Sky,
    Invisible,
    Screen,
    Transparent,
    Unlit,
}

const KINDS: [(&str, Kind); 14] = [
    ("REGULAR", Kind::Regular),
    ("CHROME", Kind::Chrome),
    ("CHROME_MODEL", Kind::Chrome),
    ("GLASS", Kind::Glass),
    ("WATER", Kind::Water),
    ("SLIME", Kind::Slime),
    ("LAVA", Kind::Lava),
    ("SKY", Kind::Sky),
    ("INVISIBLE", Kind::Invisible),
    ("SCREEN", Kind::Screen),
    ("CAMERA", Kind::Screen),
    ("TRANSPARENT", Kind::Transparent),
    ("TRANSP_MODEL", Kind::Transparent),
    ("UNLIT", Kind::Unlit),
];

pub enum Mistake {
    /// Perhaps meant for another program.
    Unknown(String),
    /// What the value should have been.
    Value(&'static str),
}

impl Recipe {
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Mistake> {
        let number = || value.parse().ok().filter(|it: &f32| it.is_finite()).ok_or(Mistake::Value("a number"));
        let factor = || number().map(|number| Some(number.clamp(0.0, MAX_FACTOR)));
        let switch = || value.to_lowercase().parse().or_else(|_| number().map(|number| number != 0.0));
        let path = || match normalize_name(value) {
            Some(path) if (1..=MAX_TEXTURE_NAME_BYTES).contains(&path.len()) => Ok(Some(path)),
            _ => Err(Mistake::Value("the name of an image on the search path")),
        };
        match key {
            "texture_base" => self.base = path()?,
            "texture_normals" => self.normals = path()?,
            "texture_emissive" => self.emissive = path()?,
            "texture_mask" => self.mask = path()?,
            "kind" => self.kind = kind(value)?,
            "is_light" => self.is_light = switch()?,
            "bsp_radiance" => self.ignores_value = !switch()?,
            "synth_emissive" => self.synth_emissive = switch()?,
            // It lets a face flicker in place of the light entity beside it, which we have.
            "light_styles" => _ = switch()?,
            "emissive_threshold" => self.emissive_threshold = factor()?,
            "default_radiance" => self.default_radiance = factor()?,
            "bump_scale" => self.bump_scale = Some(number()?),
            "roughness_override" => self.roughness = Some(number()?.min(1.0)).filter(|&roughness| roughness >= 0.0),
            "metalness_factor" => self.metalness = factor()?,
            "emissive_factor" => self.emissive_factor = factor()?,
            "specular_factor" => self.specular = factor()?,
            "base_factor" => self.base_factor = factor()?,
            "footsteps" => self.footsteps = Some(substance(value)?),
            _ => return Err(Mistake::Unknown(format!("the key `{key:.64}` is unknown, and is ignored"))),
        }
        Ok(())
    }
}

fn kind(word: &str) -> Result<Kind, Mistake> {
    KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, kind)| kind).ok_or_else(|| {
        Mistake::Unknown(format!("the kind `{word:.64}` is ignored: it is not one such as GLASS, CHROME or WATER"))
    })
}

fn substance(word: &str) -> Result<Substance, Mistake> {
    let named = Substance::ALL.into_iter().find(|substance| substance.name().eq_ignore_ascii_case(word));
    named.ok_or(Mistake::Value("stone, metal, grate, wood or earth"))
}
