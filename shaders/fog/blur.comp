// Fog, steps 2 and 4: blurs the mist among texels of like range. Wide strides fade out as it ages, and shafts sharpen.
#version 460

#include "../lib/pixel_pass.glsl"
#include "mist.glsl"

layout(binding = 1, rgba32ui) uniform readonly uimage2D mist;
layout(binding = 2, rgba32ui) uniform writeonly uimage2D blurred;

layout(push_constant, scalar) uniform Constants {
    int stride;
};

// A stride is at full strength until the age times its square is this.
const float SETTLED = 32.0;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(mist);
    if (!inside(texel, size)) return;
    Mist own = unpack_mist(imageLoad(mist, texel));
    float side = 0.6 * square(saturate(SETTLED / (own.age * float(stride * stride)))), total = 0.0;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1, tap = texel + stride * offset;
        if (!inside(tap, size)) continue;
        Mist theirs = unpack_mist(imageLoad(mist, tap));
        float weight = (offset.x == 0 ? 1.0 : side) * (offset.y == 0 ? 1.0 : side) * likeness(own.range, theirs.range);
        sum += weight * vec4(theirs.color, theirs.notes.x);
        total += weight;
    }
    imageStore(blurred, texel, pack_mist(Mist(sum.rgb / total, own.age, own.range, vec2(sum.a / total, 0.0))));
}
