// Written by `cargo xtask compile-shaders` from the GLSL, which has the comments.

pub const NONE: u32 = 0xffffffff;
pub const SEEN_BY_EYE: u32 = 1;
pub const SEEN_BY_WORLD: u32 = 2;
pub const TEXTURE_SLOT_BITS: u32 = 16;
pub const SMOOTH_ROUGHNESS_PERCENT: u32 = 4;
pub const MATERIAL_DOUBLE_SIDED: u32 = 1;
pub const MATERIAL_MASKED: u32 = 2;
pub const MATERIAL_BLENDED: u32 = 4;
pub const MATERIAL_SOLID: u32 = 8;
pub const MATERIAL_SKY_WINDOW: u32 = 16;
pub const MATERIAL_DETAILED: u32 = 32;
pub const MATERIAL_LIQUID: u32 = 64;
pub const MATERIAL_THIN: u32 = 128;
pub const WAVE_CLOCK_SECONDS: u32 = 512;
pub const BRANCH_TO_EMITTER: u32 = 0x40000000;
pub const BRANCH_TO_LAMP: u32 = 0x80000000;
pub const BRANCH_INDEX_MASK: u32 = 0x3fffffff;
pub const AIR_TABLE_SIDE: u32 = 48;
pub const SKY_TABLE_COLUMNS: u32 = 64;
pub const SKY_TABLE_ROWS: u32 = 128;
pub const COMPARE_BLOCK: u32 = 4;
pub const POOL_BLOCKS: u32 = 4;
pub const CACHE_WIDTH: u32 = 256;
pub const CACHE_PATH_VISITS: u32 = 4;
pub const VIEW_ALBEDO: u32 = 0;
pub const VIEW_NORMALS: u32 = 1;
pub const VIEW_MOTION: u32 = 2;
pub const VIEW_DIRECT: u32 = 3;
pub const VIEW_INDIRECT: u32 = 4;
pub const VIEW_VARIANCE: u32 = 5;
pub const VIEW_HISTORY: u32 = 6;

pub const HIT_ANY_RAHIT: ShaderStage = ShaderStage { kind: Kind::ANY_HIT_KHR, spirv: include_bytes!("../../spirv/hit/any.rahit.spv") };
pub const HIT_CLOSEST_RCHIT: ShaderStage = ShaderStage { kind: Kind::CLOSEST_HIT_KHR, spirv: include_bytes!("../../spirv/hit/closest.rchit.spv") };
pub const HIT_MISS_RMISS: ShaderStage = ShaderStage { kind: Kind::MISS_KHR, spirv: include_bytes!("../../spirv/hit/miss.rmiss.spv") };

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct ActiveMorph {
    pub offsets: Address,
    pub weight: f32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Air {
    pub columns: Address,
    pub molecule_scattering: glam::Vec3,
    pub dust_extinction: f32,
    pub ozone_absorption: glam::Vec3,
    pub ground_radius: f32,
    pub ground_albedo: glam::Vec3,
    pub thickness: f32,
    pub profile: glam::Vec2,
    pub ozone_layer: glam::Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Atmosphere {
    pub table: Address,
    pub to_sun: glam::Vec3,
    pub strength: f32,
    pub disc_irradiance: glam::Vec3,
    pub disc_radius: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Effect {
    pub start: glam::Vec3,
    pub radius: f32,
    pub span: glam::Vec3,
    pub opacity: f32,
    pub radiance: glam::Vec3,
    pub picture: u32,
    pub roll: glam::Vec2,
    pub mask: u32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct EffectNode {
    pub center: glam::Vec3,
    pub after: u32,
    pub half_size: glam::Vec3,
    pub effect: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct EffectTree {
    pub effects: Address,
    pub nodes: Address,
    pub node_count: u32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Emitter {
    pub corner: glam::Vec3,
    pub material: u32,
    pub edge_1: glam::Vec3,
    pub branch: u32,
    pub edge_2: glam::Vec3,
    pub uvs: [glam::Vec2; 3],
    pub alphas: glam::Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Fog {
    pub albedo: glam::Vec3,
    pub density: f32,
    pub base: f32,
    pub thinning: f32,
    pub anisotropy: f32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Gathering {
    pub cell_angle: f32,
    pub least_blur: f32,
    pub max_bounces: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Influence {
    pub weights: glam::Vec4,
    pub joints: glam::UVec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    pub world_from_object: [glam::Vec4; 3],
    pub previous_world_from_object: [glam::Vec4; 3],
    pub vertices: Address,
    pub previous_vertices: Address,
    pub parts: Address,
    pub first_emitter: u32,
    pub handedness: f32,
    pub leaving_mask: u32,
    pub has_moved: u32,
    pub unused: glam::UVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Lamp {
    pub position: glam::Vec3,
    pub radius: f32,
    pub intensity: glam::Vec3,
    pub inverse_range_squared: f32,
    pub cone: glam::Vec3,
    pub cone_offset: f32,
    pub core_squared: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct LightBranch {
    pub center: glam::Vec3,
    pub radius: f32,
    pub intensity: f32,
    pub facing: u32,
    pub distances: u32,
    pub target: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Material {
    pub base_color: glam::Vec4,
    pub emission: glam::Vec3,
    pub flags: u32,
    pub roughness: f32,
    pub specular: f32,
    pub base_color_texture: u32,
    pub emission_texture: u32,
    pub uv_transform: [glam::Vec2; 3],
    pub metallic: f32,
    pub ior: f32,
    pub specular_color: glam::Vec3,
    pub transmission: f32,
    pub absorption: glam::Vec3,
    pub alpha_cutoff: f32,
    pub normal_scale: f32,
    pub normal_texture: u32,
    pub metallic_roughness_texture: u32,
    pub transmission_texture: u32,
    pub wave_heading: glam::Vec2,
    pub wave_length: f32,
    pub wave_slope: f32,
    pub uv_flow: glam::Vec2,
    pub uv_sway: f32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MorphOffset {
    pub position: glam::Vec3,
    pub normal: glam::Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct OverlayCorner {
    pub position: glam::Vec2,
    pub uv: glam::Vec2,
    pub color: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Part {
    pub triangles: Address,
    pub material: u32,
    pub first_emitter: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Scene {
    pub view: View,
    pub previous_view: View,
    pub sky: Sky,
    pub atmosphere: Atmosphere,
    pub fog: Fog,
    pub effect_tree: EffectTree,
    pub eye_medium: Address,
    pub has_volumes: u32,
    pub wave_clock: f32,
    pub instances: Address,
    pub materials: Address,
    pub emitters: Address,
    pub lamps: Address,
    pub suns: Address,
    pub light_branches: Address,
    pub light_parents: Address,
    pub sun_count: u32,
    pub sun_irradiance: f32,
    pub has_light_tree: u32,
    pub has_sky_windows: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct SkinJob {
    pub rest: Address,
    pub posed: Address,
    pub influences: Address,
    pub joints: Address,
    pub morphs: Address,
    pub vertex_count: u32,
    pub joint_count: u32,
    pub morph_count: u32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sky {
    pub sky_from_world: glam::Mat3,
    pub color: glam::Vec3,
    pub cells: Address,
    pub cell_counts: glam::UVec2,
    pub image: u32,
    pub sampled_irradiance: f32,
    pub half_texel_height: f32,
    pub unused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct SkyCell {
    pub keep: f32,
    pub alias: u32,
    pub pdf: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Spending {
    pub shadow_rays: u32,
    pub young_shadow_rays: u32,
    pub bounces_alternate: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sun {
    pub direction: glam::Vec3,
    pub one_minus_cos_radius: f32,
    pub irradiance: glam::Vec3,
    pub cumulative_share: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: glam::Vec3,
    pub normal: u32,
    pub uv: glam::Vec2,
    pub tangent: u32,
    pub color: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct View {
    pub world_from_view: glam::Mat3,
    pub eye: glam::Vec3,
    pub half_extent: glam::Vec2,
}

pub struct BloomDown<'a> {
    pub finer: &'a Image,
    pub adaptation: &'a Image,
    pub coarser: &'a Image,
    pub gain: f32,
    pub is_automatic: u32,
}

impl Pass for BloomDown<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "bloom/down",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/bloom/down.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::COMBINED_IMAGE_SAMPLER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 8,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.finer);
        arguments.read(1, self.adaptation);
        arguments.write(2, self.coarser);
        arguments.constant(0, &self.gain);
        arguments.constant(4, &self.is_automatic);
    }
}

pub struct BloomUp<'a> {
    pub wider: &'a Image,
    pub level: &'a Image,
    pub glow: &'a Image,
    pub level_share: f32,
}

impl Pass for BloomUp<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "bloom/up",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/bloom/up.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::COMBINED_IMAGE_SAMPLER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.wider);
        arguments.read(1, self.level);
        arguments.write(2, self.glow);
        arguments.constant(0, &self.level_share);
    }
}

pub struct CacheReview<'a> {
    pub scene: &'a Staged,
    pub first_visits: &'a Image,
    pub visits: &'a Image,
    pub linked_cells: &'a Image,
    pub visit_positions: &'a Image,
    pub found_walls: &'a Image,
    pub keys: &'a Image,
    pub anchors: &'a Image,
    pub ledgers: &'a Image,
    pub votes: &'a Image,
    pub cells: &'a Image,
    pub cell_angle: f32,
}

impl Pass for CacheReview<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "cache/review",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/cache/review.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
            (8, Descriptor::STORAGE_IMAGE),
            (9, Descriptor::STORAGE_IMAGE),
            (10, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.read(1, self.first_visits);
        arguments.read(2, self.visits);
        arguments.read(3, self.linked_cells);
        arguments.read(4, self.visit_positions);
        arguments.read(5, self.found_walls);
        arguments.read(6, self.keys);
        arguments.read(7, self.anchors);
        arguments.read(8, self.ledgers);
        arguments.read(9, self.votes);
        arguments.write(10, self.cells);
        arguments.constant(0, &self.cell_angle);
    }
}

pub struct CacheSettle<'a> {
    pub scene: &'a Staged,
    pub first_visits: &'a Image,
    pub visits: &'a Image,
    pub linked_cells: &'a Image,
    pub reviewed_cells: &'a Image,
    pub reviewed_ledgers: &'a Image,
    pub anchors: &'a Image,
    pub votes: &'a Image,
    pub cells: &'a Image,
    pub ledgers: &'a Image,
    pub cell_angle: f32,
}

impl Pass for CacheSettle<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "cache/settle",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/cache/settle.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
            (8, Descriptor::STORAGE_IMAGE),
            (9, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.read(1, self.first_visits);
        arguments.read(2, self.visits);
        arguments.read(3, self.linked_cells);
        arguments.read(4, self.reviewed_cells);
        arguments.read(5, self.reviewed_ledgers);
        arguments.read(6, self.anchors);
        arguments.read(7, self.votes);
        arguments.write(8, self.cells);
        arguments.write(9, self.ledgers);
        arguments.constant(0, &self.cell_angle);
    }
}

pub struct CacheWalk<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub cache_keys: &'a Image,
    pub cache_cells: &'a Image,
    pub anchors: &'a Image,
    pub hits: &'a Image,
    pub rays: &'a Image,
    pub forked_hits: &'a Image,
    pub forked_rays: &'a Image,
    pub first_visits: &'a Image,
    pub found_walls: &'a Image,
    pub visits: &'a Image,
    pub visit_positions: &'a Image,
    pub frame: u32,
    pub cell_angle: f32,
}

impl Pass for CacheWalk<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "cache/walk",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/cache/walk.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/cache/walk.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
            (8, Descriptor::STORAGE_IMAGE),
            (9, Descriptor::STORAGE_IMAGE),
            (10, Descriptor::STORAGE_IMAGE),
            (11, Descriptor::STORAGE_IMAGE),
            (12, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 8,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.read(2, self.cache_keys);
        arguments.read(3, self.cache_cells);
        arguments.read(4, self.anchors);
        arguments.read(5, self.hits);
        arguments.read(6, self.rays);
        arguments.read(7, self.forked_hits);
        arguments.read(8, self.forked_rays);
        arguments.read(9, self.first_visits);
        arguments.read(10, self.found_walls);
        arguments.write(11, self.visits);
        arguments.write(12, self.visit_positions);
        arguments.constant(0, &self.frame);
        arguments.constant(4, &self.cell_angle);
    }
}

pub struct Camera<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub hits: &'a Image,
    pub rays: &'a Image,
    pub guides: &'a Image,
    pub albedos: &'a Image,
    pub emission: &'a Image,
    pub motion: &'a Image,
    pub main_emission: &'a Image,
    pub veils: &'a Image,
    pub jitter: glam::Vec2,
    pub is_forked_layer: u32,
    pub max_steps: u32,
}

impl Pass for Camera<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "camera",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/camera.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/camera.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
            (8, Descriptor::COMBINED_IMAGE_SAMPLER),
            (9, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 16,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.write(2, self.hits);
        arguments.write(3, self.rays);
        arguments.write(4, self.guides);
        arguments.write(5, self.albedos);
        arguments.write(6, self.emission);
        arguments.write(7, self.motion);
        arguments.read(8, self.main_emission);
        arguments.write(9, self.veils);
        arguments.constant(0, &self.jitter);
        arguments.constant(8, &self.is_forked_layer);
        arguments.constant(12, &self.max_steps);
    }
}

pub struct Compose<'a> {
    pub light: &'a Image,
    pub albedos: &'a Image,
    pub emission: &'a Image,
    pub radiance: &'a Image,
}

impl Pass for Compose<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "compose",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/compose.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.light);
        arguments.read(1, self.albedos);
        arguments.read(2, self.emission);
        arguments.write(3, self.radiance);
    }
}

pub struct DenoiseAccumulate<'a> {
    pub guides: &'a Image,
    pub samples: &'a Image,
    pub history: &'a Image,
    pub history_ages: &'a Image,
    pub staleness: &'a Image,
    pub mean: &'a Image,
    pub ages: &'a Image,
    pub estimate: &'a Image,
    pub frame: u32,
}

impl Pass for DenoiseAccumulate<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "denoise/accumulate",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/denoise/accumulate.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::COMBINED_IMAGE_SAMPLER),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.guides);
        arguments.read(1, self.samples);
        arguments.read(2, self.history);
        arguments.read(3, self.history_ages);
        arguments.read(4, self.staleness);
        arguments.write(5, self.mean);
        arguments.write(6, self.ages);
        arguments.write(7, self.estimate);
        arguments.constant(0, &self.frame);
    }
}

pub struct DenoiseCompare<'a> {
    pub samples: &'a Image,
    pub history: &'a Image,
    pub history_ages: &'a Image,
    pub evidence: &'a Image,
}

impl Pass for DenoiseCompare<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "denoise/compare",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/denoise/compare.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.samples);
        arguments.read(1, self.history);
        arguments.read(2, self.history_ages);
        arguments.write(3, self.evidence);
    }
}

pub struct DenoiseFilter<'a> {
    pub guides: &'a Image,
    pub light: &'a Image,
    pub filtered: &'a Image,
    pub half_extent: glam::Vec2,
    pub stride: i32,
}

impl Pass for DenoiseFilter<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "denoise/filter",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/denoise/filter.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 12,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.guides);
        arguments.read(1, self.light);
        arguments.write(2, self.filtered);
        arguments.constant(0, &self.half_extent);
        arguments.constant(8, &self.stride);
    }
}

pub struct DenoiseJudge<'a> {
    pub evidence: &'a Image,
    pub pooled: &'a Image,
    pub staleness: &'a Image,
}

impl Pass for DenoiseJudge<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "denoise/judge",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/denoise/judge.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.evidence);
        arguments.read(1, self.pooled);
        arguments.write(2, self.staleness);
    }
}

pub struct DenoisePool<'a> {
    pub evidence: &'a Image,
    pub pooled: &'a Image,
}

impl Pass for DenoisePool<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "denoise/pool",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/denoise/pool.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.evidence);
        arguments.write(1, self.pooled);
    }
}

pub struct DenoiseReproject<'a> {
    pub scene: &'a Staged,
    pub guides: &'a Image,
    pub motion: &'a Image,
    pub previous_guides: &'a Image,
    pub previous_mean: &'a Image,
    pub previous_ages: &'a Image,
    pub history: &'a Image,
    pub history_ages: &'a Image,
}

impl Pass for DenoiseReproject<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "denoise/reproject",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/denoise/reproject.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.read(1, self.guides);
        arguments.read(2, self.motion);
        arguments.read(3, self.previous_guides);
        arguments.read(4, self.previous_mean);
        arguments.read(5, self.previous_ages);
        arguments.write(6, self.history);
        arguments.write(7, self.history_ages);
    }
}

pub struct Exposure<'a> {
    pub radiance: &'a Image,
    pub adaptation: &'a Image,
    pub elapsed_seconds: f32,
}

impl Pass for Exposure<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "exposure",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/exposure.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::COMBINED_IMAGE_SAMPLER),
            (1, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [128, 1],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.radiance);
        arguments.read(1, self.adaptation);
        arguments.constant(0, &self.elapsed_seconds);
    }
}

pub struct EyeMedium<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub medium: Address,
}

impl Pass for EyeMedium<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "eye_medium",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/eye_medium.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/eye_medium.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
        ],
        constant_bytes: 8,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.constant(0, &self.medium);
    }
}

pub struct FirstHits<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub shapes: &'a Image,
    pub albedos: &'a Image,
    pub motion: &'a Image,
    pub first_uv: glam::Vec2,
    pub uv_span: glam::Vec2,
}

impl Pass for FirstHits<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "first_hits",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/first_hits.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/first_hits.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 16,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.write(2, self.shapes);
        arguments.write(3, self.albedos);
        arguments.write(4, self.motion);
        arguments.constant(0, &self.first_uv);
        arguments.constant(8, &self.uv_span);
    }
}

pub struct FogAccumulate<'a> {
    pub scene: &'a Staged,
    pub samples: &'a Image,
    pub previous: &'a Image,
    pub accumulated: &'a Image,
}

impl Pass for FogAccumulate<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "fog/accumulate",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/fog/accumulate.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.read(1, self.samples);
        arguments.read(2, self.previous);
        arguments.write(3, self.accumulated);
    }
}

pub struct FogApply<'a> {
    pub scene: &'a Staged,
    pub mist: &'a Image,
    pub guides: &'a Image,
    pub radiance: &'a Image,
    pub jitter: glam::Vec2,
}

impl Pass for FogApply<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "fog/apply",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/fog/apply.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 8,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.read(1, self.mist);
        arguments.read(2, self.guides);
        arguments.read(3, self.radiance);
        arguments.constant(0, &self.jitter);
    }
}

pub struct FogBlur<'a> {
    pub scene: &'a Staged,
    pub mist: &'a Image,
    pub blurred: &'a Image,
    pub stride: i32,
}

impl Pass for FogBlur<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "fog/blur",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/fog/blur.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.read(1, self.mist);
        arguments.write(2, self.blurred);
        arguments.constant(0, &self.stride);
    }
}

pub struct FogReference<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub mean: &'a Image,
    pub subject: &'a Image,
    pub first_pixel: glam::UVec2,
    pub block_size: glam::UVec2,
    pub sample_index: u32,
    pub bounces: u32,
    pub lens_radius: f32,
    pub vergence: f32,
}

impl Pass for FogReference<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "fog/reference",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/fog/reference.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/fog/reference.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::COMBINED_IMAGE_SAMPLER),
        ],
        constant_bytes: 32,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.read(2, self.mean);
        arguments.read(3, self.subject);
        arguments.constant(0, &self.first_pixel);
        arguments.constant(8, &self.block_size);
        arguments.constant(16, &self.sample_index);
        arguments.constant(20, &self.bounces);
        arguments.constant(24, &self.lens_radius);
        arguments.constant(28, &self.vergence);
    }
}

pub struct FogTrace<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub cache_keys: &'a Image,
    pub cache_cells: &'a Image,
    pub guides: &'a Image,
    pub adaptation: &'a Image,
    pub samples: &'a Image,
    pub jitter: glam::Vec2,
    pub cell_angle: f32,
    pub frame: u32,
    pub max_steps: u32,
    pub shadow_rays: u32,
}

impl Pass for FogTrace<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "fog/trace",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/fog/trace.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/fog/trace.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 24,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.read(2, self.cache_keys);
        arguments.read(3, self.cache_cells);
        arguments.read(4, self.guides);
        arguments.read(5, self.adaptation);
        arguments.write(6, self.samples);
        arguments.constant(0, &self.jitter);
        arguments.constant(8, &self.cell_angle);
        arguments.constant(12, &self.frame);
        arguments.constant(16, &self.max_steps);
        arguments.constant(20, &self.shadow_rays);
    }
}

pub struct Inspect<'a> {
    pub guides: &'a Image,
    pub albedos: &'a Image,
    pub motion: &'a Image,
    pub light: &'a Image,
    pub mean: &'a Image,
    pub ages: &'a Image,
    pub values: &'a Image,
    pub display: &'a Image,
    pub view: u32,
}

impl Pass for Inspect<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "inspect",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/inspect.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 4,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.guides);
        arguments.read(1, self.albedos);
        arguments.read(2, self.motion);
        arguments.read(3, self.light);
        arguments.read(4, self.mean);
        arguments.read(5, self.ages);
        arguments.write(6, self.values);
        arguments.write(7, self.display);
        arguments.constant(0, &self.view);
    }
}

pub struct LightingBounce<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub cache_keys: &'a Image,
    pub cache_cells: &'a Image,
    pub shade_map: &'a Image,
    pub hits: &'a Image,
    pub rays: &'a Image,
    pub guides: &'a Image,
    pub albedos: &'a Image,
    pub adaptation: &'a Image,
    pub history: &'a Image,
    pub history_ages: &'a Image,
    pub samples: &'a Image,
    pub gathering: Gathering,
    pub spending: Spending,
    pub frame: u32,
}

impl Pass for LightingBounce<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "lighting/bounce",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/lighting/bounce.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/lighting/bounce.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
            (8, Descriptor::STORAGE_IMAGE),
            (9, Descriptor::STORAGE_IMAGE),
            (10, Descriptor::STORAGE_IMAGE),
            (11, Descriptor::STORAGE_IMAGE),
            (12, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 28,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.read(2, self.cache_keys);
        arguments.read(3, self.cache_cells);
        arguments.read(4, self.shade_map);
        arguments.read(5, self.hits);
        arguments.read(6, self.rays);
        arguments.read(7, self.guides);
        arguments.read(8, self.albedos);
        arguments.read(9, self.adaptation);
        arguments.read(10, self.history);
        arguments.read(11, self.history_ages);
        arguments.read(12, self.samples);
        arguments.constant(0, &self.gathering);
        arguments.constant(12, &self.spending);
        arguments.constant(24, &self.frame);
    }
}

pub struct LightingDirect<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub shade_map: &'a Image,
    pub shade_tallies: &'a Image,
    pub hits: &'a Image,
    pub rays: &'a Image,
    pub adaptation: &'a Image,
    pub history_ages: &'a Image,
    pub samples: &'a Image,
    pub spending: Spending,
    pub frame: u32,
    pub tally_period: u32,
}

impl Pass for LightingDirect<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "lighting/direct",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/lighting/direct.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/lighting/direct.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
            (6, Descriptor::STORAGE_IMAGE),
            (7, Descriptor::STORAGE_IMAGE),
            (8, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 20,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.read(2, self.shade_map);
        arguments.read(3, self.shade_tallies);
        arguments.read(4, self.hits);
        arguments.read(5, self.rays);
        arguments.read(6, self.adaptation);
        arguments.read(7, self.history_ages);
        arguments.write(8, self.samples);
        arguments.constant(0, &self.spending);
        arguments.constant(12, &self.frame);
        arguments.constant(16, &self.tally_period);
    }
}

pub struct Merge<'a> {
    pub radiance: &'a Image,
    pub motion: &'a Image,
    pub forked_radiance: &'a Image,
    pub forked_motion: &'a Image,
}

impl Pass for Merge<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "merge",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/merge.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::COMBINED_IMAGE_SAMPLER),
            (3, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.radiance);
        arguments.read(1, self.motion);
        arguments.read(2, self.forked_radiance);
        arguments.read(3, self.forked_motion);
    }
}

pub struct Overlay {
    pub size: glam::Vec2,
    pub corners: Address,
    pub image: u32,
}

impl Pass for Overlay {
    const PROGRAM: &'static Program = &Program {
        name: "overlay",
        stages: &[
            ShaderStage { kind: Kind::FRAGMENT, spirv: include_bytes!("../../spirv/overlay.frag.spv") },
            ShaderStage { kind: Kind::VERTEX, spirv: include_bytes!("../../spirv/overlay.vert.spv") },
        ],
        bindings: &[
        ],
        constant_bytes: 20,
        workgroup: [0, 0],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.constant(0, &self.size);
        arguments.constant(8, &self.corners);
        arguments.constant(16, &self.image);
    }
}

pub struct Reactive<'a> {
    pub radiance: &'a Image,
    pub veils: &'a Image,
    pub forked_veils: &'a Image,
}

impl Pass for Reactive<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "reactive",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/reactive.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::COMBINED_IMAGE_SAMPLER),
            (2, Descriptor::COMBINED_IMAGE_SAMPLER),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.radiance);
        arguments.read(1, self.veils);
        arguments.read(2, self.forked_veils);
    }
}

pub struct Reference<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub mean: &'a Image,
    pub subject: &'a Image,
    pub first_pixel: glam::UVec2,
    pub block_size: glam::UVec2,
    pub sample_index: u32,
    pub bounces: u32,
    pub lens_radius: f32,
    pub vergence: f32,
}

impl Pass for Reference<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "reference",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/reference.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/reference.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::COMBINED_IMAGE_SAMPLER),
        ],
        constant_bytes: 32,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.read(2, self.mean);
        arguments.read(3, self.subject);
        arguments.constant(0, &self.first_pixel);
        arguments.constant(8, &self.block_size);
        arguments.constant(16, &self.sample_index);
        arguments.constant(20, &self.bounces);
        arguments.constant(24, &self.lens_radius);
        arguments.constant(28, &self.vergence);
    }
}

pub struct Resample<'a> {
    pub radiance: &'a Image,
    pub resampled: &'a Image,
}

impl Pass for Resample<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "resample",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/resample.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::COMBINED_IMAGE_SAMPLER),
            (1, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.radiance);
        arguments.write(1, self.resampled);
    }
}

pub struct ShadeMap<'a> {
    pub tallies: &'a Image,
    pub shade_map: &'a Image,
}

impl Pass for ShadeMap<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "shade_map",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/shade_map.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.tallies);
        arguments.read(1, self.shade_map);
    }
}

pub struct Skin {
    pub jobs: Address,
}

impl Pass for Skin {
    const PROGRAM: &'static Program = &Program {
        name: "skin",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/skin.comp.spv") },
        ],
        bindings: &[
        ],
        constant_bytes: 8,
        workgroup: [64, 1],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.constant(0, &self.jobs);
    }
}

pub struct SkyAmbient {
    pub air: Air,
    pub ambient: Address,
}

impl Pass for SkyAmbient {
    const PROGRAM: &'static Program = &Program {
        name: "sky/ambient",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/sky/ambient.comp.spv") },
        ],
        bindings: &[
        ],
        constant_bytes: 80,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.constant(0, &self.air);
        arguments.constant(72, &self.ambient);
    }
}

pub struct SkyView {
    pub air: Air,
    pub ambient: Address,
    pub table: Address,
    pub moonlight: glam::Vec3,
    pub sun_height: f32,
    pub gain: f32,
}

impl Pass for SkyView {
    const PROGRAM: &'static Program = &Program {
        name: "sky/view",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/sky/view.comp.spv") },
        ],
        bindings: &[
        ],
        constant_bytes: 108,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.constant(0, &self.air);
        arguments.constant(72, &self.ambient);
        arguments.constant(80, &self.table);
        arguments.constant(88, &self.moonlight);
        arguments.constant(100, &self.sun_height);
        arguments.constant(104, &self.gain);
    }
}

pub struct Split<'a> {
    pub real_time: &'a Image,
    pub reference: &'a Image,
    pub radiance: &'a Image,
}

impl Pass for Split<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "split",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/split.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.real_time);
        arguments.read(1, self.reference);
        arguments.write(2, self.radiance);
    }
}

#[cfg(test)]
pub struct TestsBsdf<'a> {
    pub drawn: &'a Image,
    pub weights: &'a Image,
    pub grid: &'a Image,
    pub wo: glam::Vec3,
    pub coverage: f32,
    pub metallic: f32,
    pub roughness: f32,
    pub specular: f32,
    pub transmission: f32,
    pub eta: f32,
    pub solid: u32,
}

#[cfg(test)]
impl Pass for TestsBsdf<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "tests/bsdf",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/tests/bsdf.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 40,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.write(0, self.drawn);
        arguments.write(1, self.weights);
        arguments.write(2, self.grid);
        arguments.constant(0, &self.wo);
        arguments.constant(12, &self.coverage);
        arguments.constant(16, &self.metallic);
        arguments.constant(20, &self.roughness);
        arguments.constant(24, &self.specular);
        arguments.constant(28, &self.transmission);
        arguments.constant(32, &self.eta);
        arguments.constant(36, &self.solid);
    }
}

#[cfg(test)]
pub struct TestsLights<'a> {
    pub scene: &'a Staged,
    pub tlas: &'a Accel,
    pub drawn: &'a Image,
    pub weights: &'a Image,
    pub grid: &'a Image,
    pub position: glam::Vec3,
    pub normal: glam::Vec3,
}

#[cfg(test)]
impl Pass for TestsLights<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "tests/lights",
        stages: &[
            ShaderStage { kind: Kind::RAYGEN_KHR, spirv: include_bytes!("../../spirv/tests/lights.rgen.spv") },
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/tests/lights.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (1, Descriptor::ACCELERATION_STRUCTURE_KHR),
            (2, Descriptor::STORAGE_IMAGE),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 24,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.tlas(1, self.tlas);
        arguments.write(2, self.drawn);
        arguments.write(3, self.weights);
        arguments.write(4, self.grid);
        arguments.constant(0, &self.position);
        arguments.constant(12, &self.normal);
    }
}

#[cfg(test)]
pub struct TestsVertices<'a> {
    pub scene: &'a Staged,
    pub rows: &'a Image,
}

#[cfg(test)]
impl Pass for TestsVertices<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "tests/vertices",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/tests/vertices.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::UNIFORM_BUFFER),
            (2, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 0,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.uniform(0, self.scene);
        arguments.write(2, self.rows);
    }
}

pub struct ToneMap<'a> {
    pub radiance: &'a Image,
    pub adaptation: &'a Image,
    pub glow: &'a Image,
    pub display: &'a Image,
    pub gain: f32,
    pub is_automatic: u32,
    pub bloom: f32,
}

impl Pass for ToneMap<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "tone_map",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/tone_map.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::COMBINED_IMAGE_SAMPLER),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::COMBINED_IMAGE_SAMPLER),
            (3, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 12,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.radiance);
        arguments.read(1, self.adaptation);
        arguments.read(2, self.glow);
        arguments.write(3, self.display);
        arguments.constant(0, &self.gain);
        arguments.constant(4, &self.is_automatic);
        arguments.constant(8, &self.bloom);
    }
}

pub struct Upscale<'a> {
    pub radiance: &'a Image,
    pub motion: &'a Image,
    pub previous: &'a Image,
    pub previous_notes: &'a Image,
    pub upscaled: &'a Image,
    pub notes: &'a Image,
    pub jitter: glam::Vec2,
}

impl Pass for Upscale<'_> {
    const PROGRAM: &'static Program = &Program {
        name: "upscale",
        stages: &[
            ShaderStage { kind: Kind::COMPUTE, spirv: include_bytes!("../../spirv/upscale.comp.spv") },
        ],
        bindings: &[
            (0, Descriptor::STORAGE_IMAGE),
            (1, Descriptor::STORAGE_IMAGE),
            (2, Descriptor::COMBINED_IMAGE_SAMPLER),
            (3, Descriptor::STORAGE_IMAGE),
            (4, Descriptor::STORAGE_IMAGE),
            (5, Descriptor::STORAGE_IMAGE),
        ],
        constant_bytes: 8,
        workgroup: [8, 8],
    };

    fn bind(&self, arguments: &mut Arguments) {
        arguments.read(0, self.radiance);
        arguments.read(1, self.motion);
        arguments.read(2, self.previous);
        arguments.read(3, self.previous_notes);
        arguments.write(4, self.upscaled);
        arguments.write(5, self.notes);
        arguments.constant(0, &self.jitter);
    }
}

pub const PROGRAMS: &[&Program] = &[
    BloomDown::PROGRAM,
    BloomUp::PROGRAM,
    CacheReview::PROGRAM,
    CacheSettle::PROGRAM,
    CacheWalk::PROGRAM,
    Camera::PROGRAM,
    Compose::PROGRAM,
    DenoiseAccumulate::PROGRAM,
    DenoiseCompare::PROGRAM,
    DenoiseFilter::PROGRAM,
    DenoiseJudge::PROGRAM,
    DenoisePool::PROGRAM,
    DenoiseReproject::PROGRAM,
    Exposure::PROGRAM,
    EyeMedium::PROGRAM,
    FirstHits::PROGRAM,
    FogAccumulate::PROGRAM,
    FogApply::PROGRAM,
    FogBlur::PROGRAM,
    FogReference::PROGRAM,
    FogTrace::PROGRAM,
    Inspect::PROGRAM,
    LightingBounce::PROGRAM,
    LightingDirect::PROGRAM,
    Merge::PROGRAM,
    Overlay::PROGRAM,
    Reactive::PROGRAM,
    Reference::PROGRAM,
    Resample::PROGRAM,
    ShadeMap::PROGRAM,
    Skin::PROGRAM,
    SkyAmbient::PROGRAM,
    SkyView::PROGRAM,
    Split::PROGRAM,
    ToneMap::PROGRAM,
    Upscale::PROGRAM,
];
