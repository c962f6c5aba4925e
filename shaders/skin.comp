// Poses every deforming instance in one dispatch: morph targets, then linear blend skinning. Y is the instance.
#version 460

#include "lib/math.glsl"
#include "lib/shared.glsl"

layout(local_size_x = 64) in;

struct Influence {
    vec4 weights;
    uvec4 joints;
};
ARRAY_OF(Influence, Influences, 16);

struct MorphOffset {
    vec3 position;
    vec3 normal;
};
ARRAY_OF(MorphOffset, MorphOffsets, 4);

// A morph target whose weight is not zero.
struct ActiveMorph {
    MorphOffsets offsets;
    float weight;
    uint unused;
};
ARRAY_OF(ActiveMorph, ActiveMorphs, 16);
ARRAY_OF(Affine, Joints, 16);

layout(buffer_reference, scalar, buffer_reference_align = 16) writeonly buffer PosedVertices { Vertex at[]; };

struct SkinJob {
    Vertices rest;
    PosedVertices posed;
    Influences influences;
    Joints joints;
    ActiveMorphs morphs;
    uint vertex_count;
    uint joint_count; // 0 if the mesh has no influences
    uint morph_count;
    uint unused;
};
ARRAY_OF(SkinJob, SkinJobs, 8);

layout(push_constant, scalar) uniform Constants {
    SkinJobs jobs;
};

void pose(SkinJob job, uint index) {
    Vertex vertex = job.rest.at[index];
    vec3 normal = unpack_direction(vertex.normal), tangent = unpack_direction(vertex.tangent);

    for (uint i = 0u; i < job.morph_count; i++) {
        ActiveMorph morph = job.morphs.at[i];
        MorphOffset offset = morph.offsets.at[index];
        vertex.position += offset.position * morph.weight;
        normal += offset.normal * morph.weight;
    }

    if (job.joint_count > 0u) {
        Influence influence = job.influences.at[index];
        Affine blend = Affine(0.0);
        for (int i = 0; i < 4; i++) {
            uint joint = influence.joints[i];
            blend += (joint < job.joint_count ? job.joints.at[joint] : Affine(1.0)) * influence.weights[i];
        }
        vertex.position = vec4(vertex.position, 1.0) * blend;
        normal = normal * cofactor(mat3(blend));
        tangent = tangent * mat3(blend);
    }

    // A refit may not turn a triangle inactive, which a NaN would.
    if (!is_finite(vertex.position)) vertex.position = vec3(0.0);
    vec3 up = vec3(0.0, 1.0, 0.0);
    if (vertex.normal != 0u) vertex.normal = pack_direction(normalize_or(normal, up));
    if (vertex.tangent != 0u) vertex.tangent = pack_direction(normalize_or(tangent, up)) & ~1u | vertex.tangent & 1u;
    job.posed.at[index] = vertex;
}

void main() {
    SkinJob job = jobs.at[gl_WorkGroupID.y];
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint index = gl_GlobalInvocationID.x; index < job.vertex_count; index += stride) pose(job, index);
}
