//! glTF's material model.

use glam::{Affine2, Vec2, Vec3, Vec4};

use crate::TextureId;

/// How a surface scatters and emits: glTF's metallic-roughness model, with its specular, transmission, IOR and
/// volume extensions. Each texture multiplies the factor beside it.
///
/// `T` names textures: a [`TextureId`] on a stage, an index in a file that is not on one yet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material<T = TextureId> {
    /// Diffuse albedo, a metal's reflectance, or the tint of transmitted light; and alpha.
    pub base_color: Vec4,
    /// Multiplies `base_color`.
    pub base_color_texture: Option<T>,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: f32,
    /// Perceptual roughness: GGX's alpha is its square. Under 0.04, the surface is a perfect mirror.
    pub roughness: f32,
    /// Green multiplies `roughness`, and blue `metallic`.
    pub metallic_roughness_texture: Option<T>,
    /// Tangent-space normals, with green up the image.
    pub normal_texture: Option<T>,
    /// Scales the slope of `normal_texture`.
    pub normal_scale: f32,
    /// Ripples that run over a level surface. They tilt its normal, and move no vertex.
    pub waves: Option<Waves>,
    /// Radiance that leaves the front, and the back too if `double_sided`. Every emitting triangle is a light.
    pub emission: Vec3,
    /// Multiplies `emission`.
    pub emission_texture: Option<T>,
    /// The strength of a dielectric's reflection. At 0 the surface is purely Lambertian.
    pub specular: f32,
    /// Tints a dielectric's reflection at normal incidence.
    pub specular_color: Vec3,
    /// The index of refraction.
    pub ior: f32,
    /// The share of the light entering a dielectric that passes through, where the rest scatters diffusely.
    pub transmission: f32,
    /// Red multiplies `transmission`.
    pub transmission_texture: Option<T>,
    /// Makes the mesh the boundary of a solid that refracts. Without it the surface is thin: light and shadows
    /// pass straight through, tinted.
    pub volume: Option<Volume>,
    /// What the base colour's alpha means.
    pub alpha: Alpha,
    /// Whether the back emits too. Backs always scatter light, and always block it.
    pub double_sided: bool,
    /// Applied to a mesh's texture coordinates before any texture is read.
    pub uv_transform: Affine2,
    /// Slides the textures: added to their coordinates each second, to the nearest 1/512.
    pub uv_flow: Vec2,
    /// Sways the textures, as if they floated on a liquid: the most that their coordinates stray, up to 1.
    pub uv_sway: f32,
    /// The surface is a window onto the sky: rays end there and see the sky and suns, whatever lies behind.
    /// Its `emission` lights the scene, but is not itself seen.
    pub sky_window: bool,
}

/// What alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// The surface is cut out where alpha is below this.
    Mask(f32),
    /// The share of the surface that is there.
    Blend,
}

/// The inside of a transmissive solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// The share of light absorbed per metre: over a distance `d`, `exp(-absorption * d)` is left.
    pub absorption: Vec3,
    /// Light falls straight through a liquid onto what lies in it, where any other solid casts a shadow. What the
    /// eye sees still refracts. A liquid needs a boundary only where it meets the air.
    pub liquid: bool,
}

/// Waves of many lengths, which travel at the speed of deep water's. They follow the world's X and Z, so they run
/// unbroken from one mesh to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waves {
    /// From crest to crest of the longest, in metres. The shortest is a twelfth of that.
    pub length: f32,
    /// The root mean square of the surface's slope: 0.03 for a still pool, 0.15 for a choppy sea. At most 1.
    pub slope: f32,
    /// The way that they mostly travel, as X and Z.
    pub heading: Vec2,
}

impl Waves {
    /// Waves that mostly travel along +X.
    pub fn new(length: f32, slope: f32) -> Self {
        Self { length, slope, heading: Vec2::X }
    }
}

impl Volume {
    /// Absorbs nothing.
    pub const CLEAR: Self = Self { absorption: Vec3::ZERO, liquid: false };

    /// Turns white light to `color` over `distance` metres.
    pub fn tinted(color: Vec3, distance: f32) -> Self {
        let absorption = color.map(|channel| -channel.clamp(1e-6, 1.0).ln() / distance.max(1e-6));
        Self { absorption, liquid: false }
    }
}

impl<T> Default for Material<T> {
    /// A rough, light grey dielectric.
    fn default() -> Self {
        Self {
            base_color: Vec4::new(0.7, 0.7, 0.7, 1.0),
            base_color_texture: None,
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            waves: None,
            emission: Vec3::ZERO,
            emission_texture: None,
            specular: 1.0,
            specular_color: Vec3::ONE,
            ior: 1.5,
            transmission: 0.0,
            transmission_texture: None,
            volume: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            uv_transform: Affine2::IDENTITY,
            uv_flow: Vec2::ZERO,
            uv_sway: 0.0,
            sky_window: false,
        }
    }
}

impl<T> Material<T> {
    /// A Lambertian surface, with no highlight.
    pub fn diffuse(color: Vec3) -> Self {
        Self { base_color: color.extend(1.0), specular: 0.0, ..Self::default() }
    }

    /// A metal. At roughness 0 it is a mirror.
    pub fn metal(color: Vec3, roughness: f32) -> Self {
        Self { base_color: color.extend(1.0), metallic: 1.0, roughness, ..Self::default() }
    }

    /// Smooth glass: a solid if it has a `volume`, else a thin pane.
    pub fn glass(tint: Vec3, volume: Option<Volume>) -> Self {
        Self { base_color: tint.extend(1.0), roughness: 0.0, transmission: 1.0, volume, ..Self::default() }
    }

    /// The surface of gently rippling water that turns white light to `color` over `distance` metres.
    /// Its front faces the air.
    pub fn water(color: Vec3, distance: f32) -> Self {
        let volume = Volume { liquid: true, ..Volume::tinted(color, distance) };
        Self { ior: 1.33, waves: Some(Waves::new(2.4, 0.06)), ..Self::glass(Vec3::ONE, Some(volume)) }
    }

    /// A surface that emits `radiance` and reflects nothing.
    pub fn lamp(radiance: Vec3) -> Self {
        Self { emission: radiance, ..Self::diffuse(Vec3::ZERO) }
    }

    /// The same material, with its textures named another way.
    pub fn map_textures<U>(self, mut rename: impl FnMut(T) -> U) -> Material<U> {
        Material {
            base_color: self.base_color,
            base_color_texture: self.base_color_texture.map(&mut rename),
            metallic: self.metallic,
            roughness: self.roughness,
            metallic_roughness_texture: self.metallic_roughness_texture.map(&mut rename),
            normal_texture: self.normal_texture.map(&mut rename),
            normal_scale: self.normal_scale,
            waves: self.waves,
            emission: self.emission,
            emission_texture: self.emission_texture.map(&mut rename),
            specular: self.specular,
            specular_color: self.specular_color,
            ior: self.ior,
            transmission: self.transmission,
            transmission_texture: self.transmission_texture.map(&mut rename),
            volume: self.volume,
            alpha: self.alpha,
            double_sided: self.double_sided,
            uv_transform: self.uv_transform,
            uv_flow: self.uv_flow,
            uv_sway: self.uv_sway,
            sky_window: self.sky_window,
        }
    }
}
