//! From a texture's name to its images and what is known of them. Faces and models' skins both start here.

mod finder;
mod maps;
mod mat;
mod recipe;
mod set;
mod stock;

use std::sync::Arc;

use finder::Finder;
use glam::{Vec2, Vec3};
pub use maps::bytes_at;
pub use mat::{Cookbook, Recipes};
pub use recipe::{Kind, Recipe};
use sconce_scene::{Alpha, Material, Texture};
pub use set::{Painter, TextureSet};
pub use stock::Stock;

use crate::Files;
use crate::files::extension_of;
use crate::images::wal;
use crate::library::Made;

/// WALs were painted for a renderer that brightened them: a typical wall's reflectance is 0.02, and light would
/// hardly bounce. This brings it to that of dark brick.
pub const WAL_LIFT: f32 = 8.0;
/// Skins were painted for it too, though with more contrast, which a greater lift would clip.
const PCX_LIFT: f32 = 4.0;
/// No mean is lifted past this, or snow and plaster would clip to a blank white that never stops bouncing.
const MAX_LIFTED_MEAN: f32 = 0.5;
/// The same for a `base_factor`, which someone has chosen.
pub const MAX_CHOSEN_MEAN: f32 = 0.8;
/// The reflectance of a missing texture: about that of the lifted WALs around it.
const STAND_IN: f32 = 0.25;
/// Of chrome and screens, where no image or key says.
const POLISHED_ROUGHNESS: f32 = 0.1;
/// From 0 to 255: how bright a texel must be to glow by `synth_emissive`.
const DEFAULT_EMISSIVE_THRESHOLD: f32 = 215.0;
/// The radiance of Quake II RTX's unit. A light face has that with a `value` of 1000, there and here.
const LAMP_RADIANCE: f32 = 10.0;

/// A texture with all its maps, or its plain stand-in.
#[derive(Clone)]
pub struct Paint {
    /// How it reflects. It emits nothing, and passes light only where a mask cuts it out.
    pub material: Material<Texture>,
    /// The texels that one repeat covers, as faces count them.
    pub size: Vec2,
    /// The mean linear colour of its opaque texels.
    pub mean: Vec3,
    /// The share of its texels that are opaque.
    pub coverage: f32,
    /// The image of what glows, if it has one, and its mean.
    pub glow: Option<(Texture, Vec3)>,
    pub recipe: Recipe,
    /// No file has its colours, sound or not.
    pub is_missing: bool,
    /// Its colours are a WAL's, and no recipe has said how bright to make them.
    pub is_plain_wal: bool,
}

impl Paint {
    pub fn plain(recipe: Recipe) -> Self {
        let material = Material::diffuse(Vec3::splat(STAND_IN));
        Self {
            material,
            size: Vec2::ONE,
            mean: Vec3::ONE,
            coverage: 1.0,
            glow: None,
            recipe,
            is_missing: false,
            is_plain_wal: false,
        }
    }

    /// `name` is such as `textures/yard/brick`.
    fn load(stock: &Stock, files: &dyn Files, name: &str, recipe: Recipe) -> Made<Arc<Self>> {
        puffin::profile_function!();
        let mut finder = Finder { stock, files, name, warnings: Vec::new(), absences: Vec::new() };
        let base = finder.find(&recipe.base, Some(""));
        let mut paint = Self { is_missing: base.is_none() && finder.warnings.is_empty(), ..Self::plain(recipe) };
        let recipe = &paint.recipe;
        let (normals, mask) = (finder.find(&recipe.normals, Some("_n")), finder.find(&recipe.mask, None));
        let threshold = recipe.emissive_threshold.unwrap_or(DEFAULT_EMISSIVE_THRESHOLD);
        let synthetic = || Some(maps::bright_parts(stock, base.as_ref().filter(|_| recipe.synth_emissive)?, threshold));
        let glow = finder.find(&recipe.emissive, Some("_light")).or_else(synthetic);
        paint.glow = glow.map(|glow| (glow.clone(), maps::mean(&glow).truncate()));

        paint.set_finish(stock, base.as_ref(), normals.as_ref());
        let (mut warnings, mut is_broken) = (finder.warnings, false);
        if let Some(base) = base {
            let header = wal::read_header(files, name).map_err(|(file, it)| warnings.push(it.warning_in(&file)));
            is_broken = header.is_err();
            paint.size = header.ok().and_then(|header| header.size()).unwrap_or(base.size()).as_vec2();
            paint.set_colors(stock, base, mask, normals.is_some());
            // Where the whole texture is missing, that says enough.
            warnings.extend(finder.absences);
        }
        Made { value: Arc::new(paint), is_broken, warnings }
    }

    fn set_colors(&mut self, stock: &Stock, mut base: Texture, mask: Option<Texture>, alpha_is_roughness: bool) {
        self.is_plain_wal = self.recipe.base_factor.is_none() && extension_of(base.name()) == "wal";
        let (lift, most) = match (self.recipe.base_factor, extension_of(base.name()).as_str()) {
            (Some(factor), _) => (factor, MAX_CHOSEN_MEAN),
            (None, "wal") => (WAL_LIFT, MAX_LIFTED_MEAN),
            (None, "pcx") => (PCX_LIFT, MAX_LIFTED_MEAN),
            (None, _) => (1.0, 1.0),
        };
        if let Some(mask) = &mask {
            (base, self.material.alpha) = (maps::masked(stock, &base, mask), Alpha::Mask(0.5));
        }
        let is_solid = alpha_is_roughness && mask.is_none();
        (self.mean, self.coverage) = if is_solid { (maps::mean(&base).truncate(), 1.0) } else { maps::measure(&base) };
        self.material.base_color = Vec3::splat(lift.min((most / self.mean.max_element()).max(1.0))).extend(1.0);
        self.material.base_color_texture = Some(base);
    }

    /// Gloss, metal and bumps. A texture that has none of them is matte, as its painter meant.
    fn set_finish(&mut self, stock: &Stock, base: Option<&Texture>, normals: Option<&Texture>) {
        let Self { material, recipe, .. } = self;
        if let Some(normals) = normals {
            material.normal_texture = Some(maps::normals(stock, normals));
            material.normal_scale = recipe.bump_scale.unwrap_or(1.0);
        }
        if let (Some(base), Some(normals)) = (base, normals) {
            let least = recipe.roughness.unwrap_or_default();
            material.metallic_roughness_texture = Some(maps::metallic_roughness(stock, base, normals, least));
            // A normal map that was saved with no alpha is not asking to be all metal.
            let has_metalness = maps::mean(normals).w < 1.0 || recipe.kind == Kind::Chrome;
            material.metallic = recipe.metalness.unwrap_or(f32::from(has_metalness)).min(1.0);
        } else if recipe.normals.is_none() {
            // Beside a normal map that is missing, these keys would be factors with nothing to multiply.
            let is_polished = matches!(recipe.kind, Kind::Chrome | Kind::Screen);
            material.roughness = recipe.roughness.unwrap_or(if is_polished { POLISHED_ROUGHNESS } else { 1.0 });
            material.metallic = recipe.metalness.unwrap_or(f32::from(recipe.kind == Kind::Chrome)).min(1.0);
        }
        let is_glossy = material.metallic_roughness_texture.is_some() || material.roughness < 1.0;
        material.specular = if is_glossy { recipe.specular.unwrap_or(1.0).min(1.0) } else { 0.0 };
    }

    /// Makes `material` glow as the recipe and the images say, with no help from a face's flags.
    pub fn light(&self, material: &mut Material<Texture>) {
        let Self { recipe, glow, .. } = self;
        let radiance = match (recipe.is_light, glow.is_some() || recipe.kind == Kind::Unlit) {
            (true, _) => LAMP_RADIANCE,
            (false, true) => 1.0,
            (false, false) => return,
        };
        let factors = recipe.default_radiance.unwrap_or(1.0) * recipe.emissive_factor.unwrap_or(1.0);
        material.emission = Vec3::splat(radiance * factors);
        material.emission_texture = self.pattern_of_light().0;
    }

    /// The image that it glows with, if it is a light, and that image's mean.
    pub fn pattern_of_light(&self) -> (Option<Texture>, Vec3) {
        let whole = || (self.material.base_color_texture.clone(), self.mean);
        self.glow.clone().map_or_else(whole, |(texture, mean)| (Some(texture), mean))
    }
}
