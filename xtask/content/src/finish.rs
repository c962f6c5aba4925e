//! What the props are made of.

use glam::{Vec2, Vec3, vec2, vec3};
use serde_json::{Value, json};

use crate::{
    pictures::{cargo, glass, masonry},
    props::kit::pictures,
    shape::Vertex,
};

/// A material. Its name tells it from the others.
#[derive(Clone, Copy)]
pub struct Finish {
    pub name: &'static str,
    color: Vec3,
    kind: Kind,
    pub picture: Option<Picture>,
    /// Its picture is the patina, which is thrown on it from one direction whatever its shape.
    worn: bool,
}

/// An image by name, and what makes its PNG.
pub type Picture = (&'static str, fn() -> Vec<u8>);

#[derive(Clone, Copy)]
enum Kind {
    /// Of this roughness.
    Dielectric(f32),
    /// Of this roughness, which the picture varies.
    Metal(f32),
    /// Of this radiance where the picture is white.
    Lamp(f32),
    /// Of this radiance, and no obstacle to light: the engine may put a point light inside it.
    Glow(f32),
    Pane,
    SolidGlass,
}

const POLISHED_ROUGHNESS: f32 = 0.1;
/// Across and down the patina. They are askew, so that no face that is square to the model sees it edge on.
const PATINA_AXES: [Vec3; 2] = [vec3(0.74, 0.0, -0.67), vec3(0.4, -0.8, 0.45)];
/// The metres that a coordinate of 1 stands for. No model reaches further, so that coordinates fit in 16 bits.
const PATINA_REACH: f32 = 2.0;
/// The metres after which the patina repeats.
const PATINA_TILE: f32 = 0.4;

const MARBLE: Picture = ("marble", masonry::marble);
const GRAIN: Picture = ("grain", cargo::grain);
const FROSTING: Picture = ("frosting", glass::frosting);

pub const BRASS: Finish = Finish::new("brass", vec3(0.91, 0.68, 0.3), Kind::Metal(0.28));
pub const COPPER: Finish = Finish::new("copper", vec3(0.93, 0.5, 0.36), Kind::Metal(0.32));
pub const SILVERING: Finish = Finish::new("silvering", Vec3::splat(0.94), Kind::Metal(0.0));
pub const BRUSHED_STEEL: Finish =
    Finish::new("brushed steel", vec3(0.66, 0.68, 0.7), Kind::Metal(0.45)).with(("brushing", masonry::brushing));
pub const IRON: Finish = Finish::new("blacked iron", Vec3::splat(0.035), Kind::Dielectric(0.45));
pub const BLUE_ENAMEL: Finish = Finish::new("blue enamel", vec3(0.03, 0.16, 0.45), Kind::Dielectric(0.2));
pub const RED_ENAMEL: Finish = Finish::new("red enamel", vec3(0.5, 0.05, 0.03), Kind::Dielectric(0.2));

pub const OLD_BRASS: Finish = Finish::new("old brass", vec3(0.86, 0.6, 0.24), Kind::Metal(0.38)).worn();
pub const OLD_COPPER: Finish = Finish::new("old copper", vec3(0.8, 0.36, 0.2), Kind::Metal(0.42)).worn();
pub const STEEL: Finish = Finish::new("steel", vec3(0.72, 0.73, 0.76), Kind::Metal(0.3)).worn();
pub const GUNMETAL: Finish = Finish::new("gunmetal", vec3(0.17, 0.175, 0.2), Kind::Metal(0.45)).worn();
pub const IVORY_PAINT: Finish = Finish::new("ivory paint", vec3(0.7, 0.64, 0.5), Kind::Dielectric(0.3)).worn();
pub const RED_PAINT: Finish = Finish::new("red paint", vec3(0.46, 0.03, 0.02), Kind::Dielectric(0.28)).worn();
pub const BLUE_PAINT: Finish = Finish::new("blue paint", vec3(0.025, 0.13, 0.46), Kind::Dielectric(0.28)).worn();
pub const GREEN_PAINT: Finish = Finish::new("green paint", vec3(0.02, 0.17, 0.1), Kind::Dielectric(0.28)).worn();
pub const OCHRE_PAINT: Finish = Finish::new("ochre paint", vec3(0.5, 0.19, 0.018), Kind::Dielectric(0.4)).worn();
pub const BLACK_PAINT: Finish = Finish::new("black paint", vec3(0.02, 0.022, 0.03), Kind::Dielectric(0.3)).worn();
pub const WALNUT: Finish = Finish::new("walnut", vec3(0.15, 0.055, 0.02), Kind::Dielectric(0.42)).worn();
pub const SOOT: Finish = Finish::new("soot", Vec3::splat(0.008), Kind::Dielectric(1.0));

pub const WHITE_MARBLE: Finish =
    Finish::new("white marble", vec3(0.66, 0.62, 0.56), Kind::Dielectric(0.09)).with(MARBLE);
pub const BLACK_MARBLE: Finish =
    Finish::new("black marble", vec3(0.07, 0.08, 0.1), Kind::Dielectric(0.09)).with(MARBLE);
pub const GREEN_MARBLE: Finish = Finish::new("green marble", vec3(0.1, 0.24, 0.2), Kind::Dielectric(0.15)).with(MARBLE);

pub const OAK: Finish = Finish::new("oak", vec3(0.52, 0.3, 0.13), Kind::Dielectric(0.6)).with(GRAIN);
pub const DARK_OAK: Finish = Finish::new("dark oak", vec3(0.3, 0.145, 0.06), Kind::Dielectric(0.5)).with(GRAIN);
pub const RUBBLE: Finish =
    Finish::new("rubble", vec3(0.36, 0.32, 0.28), Kind::Dielectric(0.9)).with(("grit", cargo::grit));
pub const HAZARD_STRIPES: Finish =
    Finish::new("hazard stripes", Vec3::ONE, Kind::Dielectric(0.3)).with(("stripes", cargo::stripes));

/// Spray is white with bubbles. Clear drops would hardly show, and would cost a frame its second layer.
pub const BARK: Finish = Finish::new("bark", vec3(0.11, 0.065, 0.035), Kind::Dielectric(0.9));
pub const TIMBER: Finish = Finish::new("timber", vec3(0.055, 0.032, 0.018), Kind::Dielectric(0.7));
pub const NEEDLES: Finish = Finish::new("needles", vec3(0.03, 0.085, 0.035), Kind::Dielectric(1.0));
pub const LEAVES: Finish = Finish::new("leaves", vec3(0.05, 0.15, 0.03), Kind::Dielectric(0.8));
pub const BERRY: Finish = Finish::new("berry", vec3(0.55, 0.02, 0.04), Kind::Dielectric(0.2));
pub const ROCK: Finish = Finish::new("rock", vec3(0.22, 0.21, 0.2), Kind::Dielectric(0.9));
pub const ORE: Finish = Finish::new("ore", vec3(0.9, 0.45, 0.25), Kind::Metal(0.35));
pub const SACKING: Finish = Finish::new("sacking", vec3(0.42, 0.3, 0.16), Kind::Dielectric(1.0));
pub const SPRAY: Finish = Finish::new("spray", vec3(0.62, 0.8, 0.92), Kind::Dielectric(0.15));
pub const MUD: Finish = Finish::new("mud", vec3(0.16, 0.09, 0.04), Kind::Dielectric(0.3));
pub const SLIME: Finish = Finish::new("slime", vec3(0.2, 0.65, 0.03), Kind::Dielectric(0.15));
pub const BLOOD: Finish = Finish::new("blood", vec3(0.3, 0.005, 0.005), Kind::Dielectric(0.15));

pub const CRYSTAL: Finish = Finish::new("crystal", vec3(0.85, 0.97, 0.95), Kind::SolidGlass);
pub const CLEAR_GLASS: Finish = Finish::new("clear glass", vec3(0.9, 0.95, 0.95), Kind::Pane);
pub const ROSE_GLASS: Finish = Finish::new("rose glass", Vec3::ONE, Kind::Pane).with(("rose", glass::rose));
pub const LATTICE_GLASS: Finish = Finish::new("lattice glass", Vec3::ONE, Kind::Pane).with(("lattice", glass::lattice));

pub const FLAME_LIGHT: Finish = Finish::new("flame", vec3(1.0, 0.47, 0.15), Kind::Lamp(200.0)).with(FROSTING);
pub const EYE_LIGHT: Finish = Finish::new("eye", vec3(0.02, 0.6, 1.0), Kind::Lamp(5.0));
pub const SUN_LIGHT: Finish = Finish::new("sun", vec3(1.0, 0.62, 0.26), Kind::Lamp(22.0));
pub const TEAL_LIGHT: Finish = Finish::new("teal light", vec3(0.02, 0.5, 1.0), Kind::Lamp(240.0)).with(FROSTING);
pub const RUBY_LIGHT: Finish = Finish::new("ruby light", vec3(1.0, 0.06, 0.1), Kind::Lamp(240.0)).with(FROSTING);
pub const HEARTH_LIGHT: Finish = Finish::new("hearth light", vec3(1.0, 0.55, 0.2), Kind::Lamp(0.12));
pub const AMBER: Finish = Finish::new("amber", vec3(1.0, 0.5, 0.06), Kind::Lamp(3.0));
pub const GARNET: Finish = Finish::new("garnet", vec3(1.0, 0.03, 0.02), Kind::Lamp(4.0));
pub const SAPPHIRE: Finish = Finish::new("sapphire", vec3(0.03, 0.2, 1.0), Kind::Lamp(5.0));

// These are seen by the light of a few flames. Any brighter, and the eye that has adapted to those sees only white.
pub const AMBER_SIGNAL: Finish = Finish::new("amber signal", vec3(1.0, 0.33, 0.005), Kind::Lamp(0.55));
pub const RED_SIGNAL: Finish = Finish::new("red signal", vec3(1.0, 0.03, 0.0), Kind::Lamp(0.5));
pub const GREEN_SIGNAL: Finish = Finish::new("green signal", vec3(0.02, 1.0, 0.06), Kind::Lamp(0.35));
pub const BLUE_SIGNAL: Finish = Finish::new("blue signal", vec3(0.0, 0.36, 1.0), Kind::Lamp(0.6));
pub const DIAL_LIGHT: Finish = Finish::new("dial", vec3(1.0, 0.72, 0.34), Kind::Lamp(0.1));
pub const GLARE: Finish = Finish::new("glare", vec3(1.0, 0.06, 0.0), Kind::Lamp(1.1));
pub const EMBERS: Finish = Finish::new("embers", vec3(1.0, 0.19, 0.0), Kind::Lamp(0.8));
pub const FIRE: Finish = Finish::new("fire", Vec3::ONE, Kind::Lamp(4.0)).with(("furnace", pictures::furnace));
pub const SUNSTONE: Finish = Finish::new("sunstone", vec3(1.0, 0.42, 0.03), Kind::Lamp(3.0));
pub const FLAME_GLOW: Finish = Finish::new("flame glow", vec3(1.0, 0.4, 0.08), Kind::Glow(3.0));
pub const BULB_GLOW: Finish = Finish::new("bulb glow", vec3(1.0, 0.7, 0.38), Kind::Glow(3.0));

impl Finish {
    const fn new(name: &'static str, color: Vec3, kind: Kind) -> Self {
        Self { name, color, kind, picture: None, worn: false }
    }

    const fn with(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }

    const fn worn(self) -> Self {
        Self { worn: true, ..self.with(("patina", pictures::patina)) }
    }

    /// Whether it shows sharp images of other things, in which the least error in a normal is seen.
    pub fn is_polished(self) -> bool {
        match self.kind {
            Kind::Dielectric(roughness) | Kind::Metal(roughness) => roughness < POLISHED_ROUGHNESS,
            Kind::SolidGlass => true,
            Kind::Lamp(_) | Kind::Glow(_) | Kind::Pane => false,
        }
    }

    /// Where a vertex lies on its picture, if it has one.
    pub fn uv(self, vertex: &Vertex) -> Option<Vec2> {
        let thrown = || vec2(PATINA_AXES[0].dot(vertex.position), PATINA_AXES[1].dot(vertex.position)) / PATINA_REACH;
        self.picture.map(|_| if self.worn { thrown() } else { vertex.uv })
    }

    /// As a glTF material, given the index of its picture's texture.
    pub fn to_json(self, texture: Option<usize>) -> Value {
        let clear = json!({"transmissionFactor": 1});
        let (color, metallic, roughness, extensions) = match self.kind {
            Kind::Dielectric(roughness) => (self.color, 0, roughness, None),
            Kind::Metal(roughness) => (self.color, 1, roughness, None),
            Kind::Lamp(radiance) => {
                (Vec3::ZERO, 0, 1.0, Some(json!({"KHR_materials_emissive_strength": {"emissiveStrength": radiance}})))
            }
            Kind::Glow(radiance) => {
                let extensions = json!({
                    "KHR_materials_emissive_strength": {"emissiveStrength": radiance},
                    "KHR_materials_transmission": clear,
                    "KHR_materials_ior": {"ior": 1},
                });
                (Vec3::ONE, 0, 0.0, Some(extensions))
            }
            Kind::Pane => (self.color, 0, 0.0, Some(json!({"KHR_materials_transmission": clear}))),
            Kind::SolidGlass => {
                let volume = json!({"thicknessFactor": 1, "attenuationDistance": 1, "attenuationColor": self.color});
                (Vec3::ONE, 0, 0.0, Some(json!({"KHR_materials_transmission": clear, "KHR_materials_volume": volume})))
            }
        };
        let pbr =
            json!({"baseColorFactor": color.extend(1.0), "metallicFactor": metallic, "roughnessFactor": roughness});
        let mut material = json!({"name": self.name, "pbrMetallicRoughness": pbr});
        if self.worn {
            let tiling = json!({"KHR_texture_transform": {"scale": Vec2::splat(PATINA_REACH / PATINA_TILE)}});
            for slot in ["baseColorTexture", "metallicRoughnessTexture"] {
                material["pbrMetallicRoughness"][slot] = json!({"index": texture, "extensions": tiling});
            }
        } else if let Some(texture) = texture {
            *match self.kind {
                Kind::Lamp(_) => &mut material["emissiveTexture"],
                Kind::Metal(_) => &mut material["pbrMetallicRoughness"]["metallicRoughnessTexture"],
                _ => &mut material["pbrMetallicRoughness"]["baseColorTexture"],
            } = json!({"index": texture});
        }
        if let Kind::Lamp(_) | Kind::Glow(_) = self.kind {
            material["emissiveFactor"] = json!(self.color);
        }
        if let Some(extensions) = extensions {
            material["extensions"] = extensions;
        }
        material
    }
}
