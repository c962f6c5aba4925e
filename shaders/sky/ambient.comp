// The mean radiance of light that the air and ground have already scattered, by height and by the sun's angle.
// It takes that light to be the same from every side and at every nearby point, so that all orders of scattering
// sum as a geometric series (Hillaire 2020).
#version 460

#include "../lib/pixel_pass.glsl"
#include "../lib/warps.glsl"
#include "air.glsl"

layout(push_constant, scalar) uniform Constants {
    Air air;
    NewTable ambient;
};

const uint DIRECTIONS = 48u, STEPS = 16u;
const float GOLDEN_TURN = 0.618034;

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    if (!inside(ivec2(cell), ivec2(AIR_TABLE_SIDE))) return;
    vec2 place = vec2(cell) / float(AIR_TABLE_SIDE - 1u);
    float rise = (2.0 * place.x - 1.0) * abs(2.0 * place.x - 1.0), height = square(place.y) * air.thickness;
    vec3 to_sun = vec3(sqrt(saturate(1.0 - square(rise))), rise, 0.0);

    vec3 once = vec3(0.0), returned = vec3(0.0);
    for (uint i = 0u; i < DIRECTIONS; i++) {
        vec3 direction = uniform_cone(vec2((float(i) + 0.5) / float(DIRECTIONS), float(i) * GOLDEN_TURN), 2.0).xzy;
        bool lands;
        vec3 ray = direction * length_in_air(air, height, direction.y, lands), transmittance = vec3(1.0);
        Stretch stretch;
        for (uint j = 0u; j < STEPS; j++) {
            stretch = take_step(air, height, ray, j, STEPS, transmittance);
            vec3 scattered = stretch.molecules + stretch.dust;
            once += scattered * sunlight(air, stretch.height, dot(stretch.up, to_sun)) / (4.0 * PI);
            returned += scattered;
        }
        float cosine = max(dot(stretch.up, to_sun), 0.0);
        if (lands) once += transmittance * air.ground_albedo / PI * cosine * sunlight(air, 0.0, cosine);
    }
    ambient.at[cell.y * AIR_TABLE_SIDE + cell.x] = vec4(once / max(float(DIRECTIONS) - returned, 1.0), 0.0);
}
