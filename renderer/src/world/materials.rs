//! The material table, and what each material means for the geometry that wears it.

use std::collections::{BTreeMap, HashMap};
use std::ops::BitOrAssign;

use glam::{Affine2, Vec2, Vec3};
use sconce_scene::{Alpha, Material, MaterialId, Waves};

use super::emitters::Emission;
use super::packing::{self, BRIGHTEST, within};
use super::table::Table;
use super::textures::{Source, Textures};
use crate::Result;
use crate::gpu::{Address, Commands};
use crate::shaders::{self, NONE};

const SMOOTH_ROUGHNESS: f32 = shaders::SMOOTH_ROUGHNESS_PERCENT as f32 / 100.0;

/// An index of exactly 1 bends nothing, which leaves rough refraction with no half vector.
const LEAST_IOR: f32 = 1.001;
/// In metres. Shorter waves would pass too fast for their clock to count.
const SHORTEST_WAVES: f32 = 0.01;

#[derive(Default)]
pub struct Materials {
    /// Each with its slot, which it keeps, so that changing one material leaves other meshes alone.
    given: HashMap<MaterialId, (u32, Box<Material>)>,
    free_slots: Vec<u32>,
    traits: HashMap<MaterialId, Traits>,
    table: Table<shaders::Material>,
}

/// What the geometry and lights of a mesh depend on. The default is that of a missing material, in slot 0.
#[derive(Clone, Default, PartialEq)]
pub struct Traits {
    pub slot: u32,
    /// Some rays may pass, so any-hit shaders must run.
    pub see_through: bool,
    pub features: Features,
    pub emission: Option<Emission>,
}

/// What a frame must be ready for if it has a material, or any of several.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Features {
    pub has_sky_windows: bool,
    /// It could show two things at once.
    pub may_fork: bool,
    /// It bounds a volume that absorbs light.
    pub absorbs: bool,
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.has_sky_windows |= other.has_sky_windows;
        self.may_fork |= other.may_fork;
        self.absorbs |= other.absorbs;
    }
}

impl Materials {
    /// Returns whether any material's traits have changed. New textures may have moved those of every material.
    pub fn update(
        &mut self,
        commands: &mut Commands,
        changes: BTreeMap<MaterialId, Option<Box<Material>>>,
        textures_changed: bool,
        textures: &Textures,
    ) -> Result<bool> {
        puffin::profile_function!();
        self.table.set(0, pack(&Material::default(), textures));
        let (mut stale, mut traits_changed): (Vec<_>, _) = (changes.keys().copied().collect(), false);
        for (id, material) in changes {
            self.free_slots.extend(self.given.remove(&id).map(|(slot, _)| slot));
            if let Some(material) = material {
                let slot = self.free_slots.pop().unwrap_or(self.table.len() as u32);
                self.table.set(slot as usize, pack(&material, textures));
                self.given.insert(id, (slot, material));
            } else {
                traits_changed |= self.traits.remove(&id).is_some();
            }
        }
        if textures_changed {
            stale = self.given.keys().copied().collect();
        }
        for (&id, (slot, material)) in stale.iter().filter_map(|id| self.given.get_key_value(id)) {
            let packed = pack(material, textures);
            let traits = Traits::of(*slot, &packed, textures.source(material.emission_texture).cloned());
            self.table.set(*slot as usize, packed);
            traits_changed |= self.traits.insert(id, traits.clone()) != Some(traits);
        }
        self.table.upload(commands, "materials")?;
        Ok(traits_changed)
    }

    pub fn traits(&self, id: MaterialId) -> Traits {
        self.traits.get(&id).cloned().unwrap_or_default()
    }

    pub fn address(&self) -> Address {
        self.table.address()
    }
}

impl Traits {
    fn of(slot: u32, material: &shaders::Material, emission_texture: Option<Source>) -> Self {
        let has = |flag: u32| material.flags & flag != 0;
        let thin = has(shaders::MATERIAL_BLENDED) || (material.transmission > 0.0 && !has(shaders::MATERIAL_SOLID));
        let textured = material.metallic_roughness_texture != NONE;
        let smooth = textured || material.roughness < SMOOTH_ROUGHNESS;
        let coated = (textured || material.metallic < 1.0) && (material.specular > 0.0 || material.metallic > 0.0);
        let sky_window = has(shaders::MATERIAL_SKY_WINDOW);
        Self {
            slot,
            see_through: !sky_window && has(shaders::MATERIAL_MASKED | shaders::MATERIAL_THIN),
            features: Features {
                has_sky_windows: sky_window,
                may_fork: thin || (smooth && (coated || material.transmission > 0.0)),
                absorbs: has(shaders::MATERIAL_SOLID) && material.absorption != Vec3::ZERO,
            },
            emission: (material.emission != Vec3::ZERO).then(|| Emission {
                radiance: material.emission,
                texture: emission_texture.map(|texture| (texture, material.uv_transform)),
                double_sided: has(shaders::MATERIAL_DOUBLE_SIDED),
            }),
        }
    }
}

fn pack(material: &Material, textures: &Textures) -> shaders::Material {
    let share = |value| within(value, 0.0, 1.0);
    let flag = |set: bool, flag: u32| if set { flag } else { 0 };
    let uv_transform = Some(material.uv_transform).filter(Affine2::is_finite).unwrap_or_default();
    let (alpha_flag, alpha_cutoff) = match material.alpha {
        Alpha::Mask(cutoff) => (shaders::MATERIAL_MASKED, within(cutoff, 0.0, 2.0)),
        Alpha::Blend => (shaders::MATERIAL_BLENDED, 0.0),
        _ => (0, 0.0),
    };
    let volume = material.volume.filter(|_| material.transmission > 0.0);
    let waves = material.waves.unwrap_or(Waves::new(1.0, 0.0));
    let mut packed = shaders::Material {
        // A dark texture may be lifted past 1. Shaders clamp the product.
        base_color: packing::color(material.base_color.truncate(), BRIGHTEST).extend(share(material.base_color.w)),
        emission: packing::color(material.emission, BRIGHTEST),
        flags: alpha_flag
            | flag(material.double_sided, shaders::MATERIAL_DOUBLE_SIDED)
            | flag(volume.is_some(), shaders::MATERIAL_SOLID)
            | flag(volume.is_some_and(|volume| volume.liquid), shaders::MATERIAL_LIQUID)
            | flag(material.sky_window, shaders::MATERIAL_SKY_WINDOW),
        roughness: share(material.roughness),
        specular: share(material.specular),
        base_color_texture: textures.reference(material.base_color_texture),
        emission_texture: textures.reference(material.emission_texture),
        uv_transform: [uv_transform.x_axis, uv_transform.y_axis, uv_transform.translation],
        metallic: share(material.metallic),
        ior: within(material.ior, LEAST_IOR, 1e3),
        specular_color: packing::color(material.specular_color, BRIGHTEST),
        transmission: share(material.transmission),
        absorption: packing::color(volume.map_or(Vec3::ZERO, |volume| volume.absorption), 6e4),
        alpha_cutoff,
        normal_scale: if material.normal_scale.is_finite() { material.normal_scale } else { 1.0 },
        normal_texture: textures.reference(material.normal_texture),
        metallic_roughness_texture: textures.reference(material.metallic_roughness_texture),
        transmission_texture: textures.reference(material.transmission_texture),
        wave_heading: waves.heading.normalize_or(Vec2::X),
        wave_length: within(waves.length, SHORTEST_WAVES, 1e6),
        wave_slope: share(waves.slope),
        uv_flow: material.uv_flow.map(repeats_in_a_turn),
        uv_sway: share(material.uv_sway),
        unused: 0,
    };
    let is_thin =
        alpha_flag == shaders::MATERIAL_BLENDED || (packed.transmission > 0.0 && volume.is_none_or(|it| it.liquid));
    packed.flags |= flag(is_thin, shaders::MATERIAL_THIN);
    packed.flags |= flag(is_detailed(&packed), shaders::MATERIAL_DETAILED);
    packed
}

/// A whole number, so that a flowing texture does not jump when the wave clock starts again.
fn repeats_in_a_turn(repeats_a_second: f32) -> f32 {
    Some((repeats_a_second * shaders::WAVE_CLOCK_SECONDS as f32).round()).filter(|it| it.is_finite()).unwrap_or(0.0)
}

/// Whether the second half differs from what shaders assume of a material without the flag.
fn is_detailed(packed: &shaders::Material) -> bool {
    let identity = Affine2::IDENTITY;
    packed.uv_transform != [identity.x_axis, identity.y_axis, identity.translation]
        || (packed.metallic, packed.ior, packed.transmission, packed.alpha_cutoff) != (0.0, 1.5, 0.0, 0.0)
        || packed.specular_color != Vec3::ONE
        || packed.wave_slope > 0.0
        || (packed.uv_flow, packed.uv_sway) != (Vec2::ZERO, 0.0)
        || packed.normal_texture != NONE
        || packed.metallic_roughness_texture != NONE
}
