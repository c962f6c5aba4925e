//! Things with no surface: particles, beams and sprites.

use glam::Vec3;

use crate::{TextureId, Visibility};

/// A particle, beam or sprite: a soft ball, or a ball drawn out along a line, that faces every ray that meets it.
///
/// It is seen directly, in smooth mirrors and through smooth glass. It is not lit, casts no shadow, and lights nothing
/// unless given a [`light`](Self::light). It is as deep as its radius, and fades as it sinks into a surface or passes
/// the eye. One whose ends or radius are not finite, or are past a million kilometres, is left out.
///
/// ```
/// # use sconce_scene::{Effect, Frame, glam::Vec3};
/// let mut frame = Frame::default();
/// let ember = Effect::particle(Vec3::Y, 0.02, Vec3::new(9.0, 3.0, 0.5)).with_light(Vec3::new(0.3, 0.1, 0.02));
/// let smoke = Effect::particle(Vec3::Y * 1.5, 0.4, Vec3::splat(0.05)).with_opacity(0.6);
/// frame.effects.extend([ember, smoke]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// Where it begins.
    pub from: Vec3,
    /// Where it ends: the same place, unless it is a beam.
    pub to: Vec3,
    /// Half its width, in metres.
    pub radius: f32,
    /// What it adds to the picture where it is densest.
    pub radiance: Vec3,
    /// The share of what is behind that it hides there, from 0 to 1. At 0, as it is unless set, it only adds light.
    pub opacity: f32,
    /// With none, its density falls smoothly from 1 in the middle to 0 at its radius. With one, it is a rectangle
    /// whose density is the texture's alpha, and whose radiance the texture tints. A beam's runs from left to right.
    pub texture: Option<TextureId>,
    /// How far a sprite is turned from upright, in radians counter-clockwise.
    pub roll: f32,
    /// The intensity with which it lights the world, as a point [`Light`](crate::Light)'s, spread along a beam.
    /// Zero unless set. Give light to a few of a shower's sparks, not to all.
    pub light: Vec3,
    /// Which rays meet it. Its light shines on everything.
    pub visibility: Visibility,
}

impl Effect {
    /// The most that one frame shows. Those after them in its list are left out.
    pub const MAX_COUNT: usize = 1 << 20;

    /// A soft, glowing disc.
    pub fn particle(position: Vec3, radius: f32, radiance: Vec3) -> Self {
        Self::beam(position, position, radius, radiance)
    }

    /// A soft, glowing line with round ends. A short one is a spark's streak.
    pub fn beam(from: Vec3, to: Vec3, radius: f32, radiance: Vec3) -> Self {
        let (texture, light, visibility) = (None, Vec3::ZERO, Visibility::Everywhere);
        Self { from, to, radius, radiance, opacity: 0.0, texture, roll: 0.0, light, visibility }
    }

    /// A square picture, twice `radius` wide, whose top is towards the top of the view.
    pub fn sprite(position: Vec3, radius: f32, radiance: Vec3, texture: TextureId) -> Self {
        Self::particle(position, radius, radiance).with_texture(texture)
    }

    /// Sets [`opacity`](Self::opacity).
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets [`texture`](Self::texture).
    pub fn with_texture(self, texture: TextureId) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Sets [`roll`](Self::roll).
    pub fn with_roll(self, roll: f32) -> Self {
        Self { roll, ..self }
    }

    /// Sets [`light`](Self::light).
    pub fn with_light(self, light: Vec3) -> Self {
        Self { light, ..self }
    }

    /// Sets [`visibility`](Self::visibility).
    pub fn with_visibility(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }
}
