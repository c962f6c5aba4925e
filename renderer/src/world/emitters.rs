//! Emitting triangles as lights.

use glam::{Vec2, Vec3};
use sconce_scene::{Instance, Mesh, Part, Texture, Wrap};

use super::light_bounds::LightBounds;
use super::packing::{luminance, within};
use super::textures::{Source, float_on_gpu};
use crate::shaders::{Emitter, NONE};

/// A triangle's texture is read about once a texel, within these bounds.
const LEAST_READS: f32 = 4.0;
const MOST_READS: f32 = 256.0;

/// What a material emits.
#[derive(Clone, PartialEq)]
pub struct Emission {
    pub radiance: Vec3,
    /// With the material's uv transform.
    pub texture: Option<(Source, [Vec2; 3])>,
    pub double_sided: bool,
}

/// An emitting triangle of a mesh.
pub struct MeshEmitter {
    corners: [usize; 3],
    material: u32,
    double_sided: bool,
    /// An estimate of its mean.
    luminance: f32,
}

impl MeshEmitter {
    /// One for every triangle of the part, in order.
    pub fn all<'a>(
        mesh: &'a Mesh,
        part: &'a Part,
        material: u32,
        emission: &'a Emission,
    ) -> impl Iterator<Item = Self> + 'a {
        part.triangles.iter().map(move |triangle| {
            let corners = triangle.map(|index| index as usize);
            let tint = emission.texture.as_ref().map_or(Vec3::ONE, |(source, [across, down, offset])| {
                mean_over(&source.texture, uvs(mesh, corners).map(|uv| across * uv.x + down * uv.y + offset))
            });
            Self {
                corners,
                material,
                double_sided: emission.double_sided,
                luminance: luminance(emission.radiance * tint),
            }
        })
    }

    /// One that is wrongly thought dark is never sampled, but paths still find it by bouncing.
    pub fn gives_light(&self) -> bool {
        self.luminance > 0.0
    }

    /// The triangle in world space, not yet hung in the light tree.
    pub fn place(&self, mesh: &Mesh, instance: &Instance) -> (Emitter, LightBounds) {
        let Instance { world_from_object, pose, .. } = instance;
        // Mirroring reverses the winding, and must not turn the front to the back.
        let [a, b, c] = self.corners;
        let corners = if world_from_object.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
        let points = corners.map(|vertex| world_from_object.transform_point3(pose.position(mesh, vertex)));
        let emitter = Emitter {
            corner: points[0],
            material: self.material,
            edge_1: points[1] - points[0],
            branch: NONE,
            edge_2: points[2] - points[0],
            uvs: uvs(mesh, corners),
            alphas: corners.map(|vertex| mesh.colors.get(vertex).map_or(1.0, |color| color.w)).into(),
        };
        (emitter, LightBounds::triangle(points, self.luminance, self.double_sided))
    }
}

fn uvs(mesh: &Mesh, corners: [usize; 3]) -> [Vec2; 3] {
    corners.map(|vertex| mesh.uvs.get(vertex).copied().unwrap_or_default())
}

/// The mean colour of a texture over a triangle, from points of the R2 sequence.
fn mean_over(texture: &Texture, [a, b, c]: [Vec2; 3]) -> Vec3 {
    let size = texture.size().as_vec2();
    let texels = 0.5 * (b - a).perp_dot(c - a).abs() * size.element_product();
    let reads = within(texels, LEAST_READS, MOST_READS) as u32;
    let read = |index: u32| {
        let square = (0.5 + Vec2::new(0.754_877_7, 0.569_840_3) * index as f32).fract();
        let weights = if square.element_sum() > 1.0 { 1.0 - square } else { square };
        let uv = a + (b - a) * weights.x + (c - a) * weights.y;
        let [across, down] = texture.wrap();
        let at = Vec2::new(wrap(uv.x, across), wrap(uv.y, down)) * size;
        texture.texel(at.as_uvec2()).truncate().map(float_on_gpu)
    };
    (0..reads).map(read).sum::<Vec3>() / reads as f32
}

fn wrap(coordinate: f32, mode: Wrap) -> f32 {
    match mode {
        Wrap::Clamp => coordinate.clamp(0.0, 1.0),
        Wrap::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        _ => coordinate.rem_euclid(1.0),
    }
}
