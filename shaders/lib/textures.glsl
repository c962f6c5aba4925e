// The bindless texture table.
#ifndef TEXTURES_GLSL
#define TEXTURES_GLSL

#extension GL_EXT_nonuniform_qualifier : require

#include "shared.glsl"

layout(set = 1, binding = 0) uniform sampler2D textures[];

// A footprint that selects the sharpest mip level of any texture.
const float SHARPEST = -100.0;

uint texture_slot(uint reference) { return reference & ((1u << TEXTURE_SLOT_BITS) - 1u); }

// `footprint` is log2 of the width that the reader covers, in texture coordinates.
vec4 read_texture(uint reference, vec2 uv, float footprint) {
    float log2_side = float(reference >> TEXTURE_SLOT_BITS) / 16.0;
    return textureLod(textures[nonuniformEXT(texture_slot(reference))], uv, max(footprint + log2_side, 0.0));
}

#endif
