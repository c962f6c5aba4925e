// Everything that Rust and GLSL share. `cargo xtask compile-shaders` reflects these structs and the `const uint`s
// into renderer/src/shaders/generated.rs. Layouts are scalar; order fields so that they need no padding.
#ifndef SHARED_GLSL
#define SHARED_GLSL

#extension GL_EXT_buffer_reference : require
// Only for constants: glslang empties a variable once, and not each time round a loop.
#extension GL_EXT_null_initializer : require
#extension GL_EXT_scalar_block_layout : require

// Declares `Name` as the device address of a read-only array.
#define ARRAY_OF(Type, Name, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) readonly buffer Name { Type at[]; }

// An index that names nothing.
const uint NONE = 0xffffffffu;

// ---- Geometry

// An affine map, as three rows. `vec4(point, 1.0) * rows` applies it.
#define Affine mat3x4

struct Vertex {
    vec3 position;
    uint normal;  // a packed direction, or 0 to shade flat
    vec2 uv;
    uint tangent; // a packed direction whose lowest bit is set if the bitangent is mirrored, or 0 to follow the uvs
    uint color;   // RGBA8, with the square roots of R, G and B
};
ARRAY_OF(Vertex, Vertices, 16);
ARRAY_OF(uvec3, Triangles, 4);

// The triangles of one material: one geometry of a BLAS.
struct Part {
    Triangles triangles;
    uint material;
    uint first_emitter; // counted from the instance's first, or NONE
};
ARRAY_OF(Part, Parts, 16);

// Ray masks. The eye's rays keep theirs until they are reflected or scattered.
const uint SEEN_BY_EYE = 1u;
const uint SEEN_BY_WORLD = 2u;

struct Instance {
    Affine world_from_object;
    Affine previous_world_from_object;
    Vertices vertices;
    Vertices previous_vertices;
    Parts parts;
    uint first_emitter;
    float handedness; // -1 if the transform mirrors
    uint leaving_mask; // of the rays that it reflects or scatters
    uint has_moved;
    uvec2 unused;
};
ARRAY_OF(Instance, Instances, 16);

// ---- Materials

// A texture reference is its slot in the bindless table, under log2 of its mean side in 1/16ths. Or it is NONE.
const uint TEXTURE_SLOT_BITS = 16u;

// Below this roughness a lobe is too narrow for floats, and is treated as a perfect mirror.
const uint SMOOTH_ROUGHNESS_PERCENT = 4u;

const uint MATERIAL_DOUBLE_SIDED = 1u;
const uint MATERIAL_MASKED = 2u;
const uint MATERIAL_BLENDED = 4u;
const uint MATERIAL_SOLID = 8u;
const uint MATERIAL_SKY_WINDOW = 16u;
// It uses a field past `emission_texture`. Most materials do not, and their hits read half as much.
const uint MATERIAL_DETAILED = 32u;
// A solid that light falls straight through.
const uint MATERIAL_LIQUID = 64u;
// Shadow rays may pass through it, tinted.
const uint MATERIAL_THIN = 128u;

// Waves repeat after this long, so their clock keeps its precision however long the game has run.
const uint WAVE_CLOCK_SECONDS = 512u;

struct Material {
    vec4 base_color;
    vec3 emission;
    uint flags;
    float roughness;
    float specular;
    uint base_color_texture;
    uint emission_texture;

    mat3x2 uv_transform;
    float metallic;
    float ior;
    vec3 specular_color;
    float transmission;
    vec3 absorption;
    float alpha_cutoff;
    float normal_scale;
    uint normal_texture;
    uint metallic_roughness_texture;
    uint transmission_texture;
    vec2 wave_heading;
    float wave_length;
    float wave_slope; // 0 for none
    vec2 uv_flow; // whole repeats in a turn of the wave clock
    float uv_sway;
    uint unused;
};
ARRAY_OF(Material, Materials, 16);

// ---- Lights

// An emitting triangle, in world space, counter-clockwise from the front.
struct Emitter {
    vec3 corner;
    uint material;
    vec3 edge_1;
    uint branch; // where it hangs in the light tree, or NONE if it is too dark to be there
    vec3 edge_2;
    mat3x2 uvs;  // of its corners
    vec3 alphas; // of their vertex colours
};
ARRAY_OF(Emitter, Emitters, 16);

// A point or spot light.
struct Lamp {
    vec3 position;
    float radius;
    vec3 intensity;
    float inverse_range_squared;
    vec3 cone; // with `cone_offset`, makes a ramp from 0 at the spot's outer angle to 1 at its inner
    float cone_offset;
    float core_squared;
};
ARRAY_OF(Lamp, Lamps, 4);

struct Sun {
    vec3 direction; // towards it
    float one_minus_cos_radius;
    vec3 irradiance;
    float cumulative_share; // of all suns' irradiance, up to and including this one
};
ARRAY_OF(Sun, Suns, 16);

// A branch of the light tree leads to an index, which is a node's unless one of these is added.
const uint BRANCH_TO_EMITTER = 0x40000000u;
const uint BRANCH_TO_LAMP = 0x80000000u;
const uint BRANCH_INDEX_MASK = 0x3fffffffu;

// Bounds on the lights down one branch. Node n of the tree is branches 4n to 4n + 3.
struct LightBranch {
    vec3 center;
    float radius;
    float intensity; // the most luminous intensity that they can send one way; 0 for an empty branch
    uint facing;     // four snorm bytes: their mean normal, and half the most that any normal strays from it
    uint distances;  // two halves: how far from the centre their light reaches, and their least core
    uint target;
};
ARRAY_OF(LightBranch, LightBranches, 16);
ARRAY_OF(uint, Indices, 4);

// One cell of the alias table over the sky image.
struct SkyCell {
    float keep; // the chance of staying in this cell rather than going to its alias
    uint alias;
    float pdf;  // per steradian
};
ARRAY_OF(SkyCell, SkyCells, 4);

// ---- The air

ARRAY_OF(vec4, Table, 16);

// The sizes of the tables that are made on the way to the physical sky, and of the sky's own.
const uint AIR_TABLE_SIDE = 48u;
const uint SKY_TABLE_COLUMNS = 64u;
const uint SKY_TABLE_ROWS = 128u;

struct Atmosphere {
    Table table;
    vec3 to_sun;
    float strength;       // multiplies the table; 0 if there is no atmosphere
    vec3 disc_irradiance; // of the sun, or by night of the moon
    float disc_radius;
};

struct Fog {
    vec3 albedo;
    float density; // at the height `base`; 0 if there is no fog
    float base;
    float thinning; // in e-folds for each metre of height
    float anisotropy;
    uint unused;
};

// ---- Effects

// A particle, beam or sprite.
struct Effect {
    vec3 start;
    float radius;
    vec3 span; // from its start to its end
    float opacity;
    vec3 radiance;
    uint picture; // a texture reference
    vec2 roll;    // its cosine and sine
    uint mask;
    uint unused;
};
ARRAY_OF(Effect, Effects, 16);

// A box round some effects. The nodes under it follow it.
struct EffectNode {
    vec3 center;
    uint after; // the first node that is not under it
    vec3 half_size;
    uint effect; // NONE unless it is a leaf
};
ARRAY_OF(EffectNode, EffectNodes, 16);

struct EffectTree {
    Effects effects;
    EffectNodes nodes;
    uint node_count;
    uint unused;
};

// ---- Passes

// The side, in pixels, of the blocks over which the denoiser looks for changes in the light.
const uint COMPARE_BLOCK = 4u;
// And the side, in blocks, of the pools in which it looks for fainter ones.
const uint POOL_BLOCKS = 4u;

// The width of the images that hold the radiance cache.
const uint CACHE_WIDTH = 256u;
// How many cells each of the cache's paths visits.
const uint CACHE_PATH_VISITS = 4u;

// When a real-time path ends in the radiance cache.
struct Gathering {
    float cell_angle; // a cell is between half and all of this many radians wide, seen from the eye
    float least_blur; // a first bounce ends there only if its ray cone is this share of a cell wide
    uint max_bounces; // for a path that finds no cell
};

// The rays that a real-time pixel gets.
struct Spending {
    uint shadow_rays;
    uint young_shadow_rays; // in their place, while it has little history
    uint bounces_alternate; // 1 if a matt pixel with history enough bounces only every other frame
};

const uint VIEW_ALBEDO = 0u;
const uint VIEW_NORMALS = 1u;
const uint VIEW_MOTION = 2u;
const uint VIEW_DIRECT = 3u;
const uint VIEW_INDIRECT = 4u;
const uint VIEW_VARIANCE = 5u;
const uint VIEW_HISTORY = 6u;

// ---- The frame

struct Sky {
    mat3 sky_from_world;
    vec3 color;
    SkyCells cells;
    uvec2 cell_counts;
    uint image;
    float sampled_irradiance; // an estimate of what the sampled part of the sky gives; 0 if none is sampled
    float half_texel_height;
    uint unused;
};

struct View {
    mat3 world_from_view;
    vec3 eye;
    vec2 half_extent; // of the picture, one metre ahead
};

struct Scene {
    View view;
    View previous_view;
    Sky sky;
    Atmosphere atmosphere;
    Fog fog;
    EffectTree effect_tree;
    Table eye_medium; // one cell: the absorption at the eye, if `has_volumes`
    uint has_volumes;
    float wave_clock; // from 0 to 1
    Instances instances;
    Materials materials;
    Emitters emitters;
    Lamps lamps;
    Suns suns;
    LightBranches light_branches;
    Indices light_parents; // for each node, the branch that leads to it
    uint sun_count;
    float sun_irradiance; // the luminance of all suns together
    uint has_light_tree;
    uint has_sky_windows;
};

#endif
