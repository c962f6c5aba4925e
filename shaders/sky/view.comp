// The sky's radiance in each direction from the ground, lit by the sun and by the moon opposite, without their discs.
// The whole scene is taken to be at sea level. The ground below the horizon is a plain that fades into it.
#version 460

#include "../lib/pixel_pass.glsl"
#include "air.glsl"

layout(push_constant, scalar) uniform Constants {
    Air air;
    Table ambient;
    NewTable table;
    vec3 moonlight;
    float sun_height; // the sine of its angle
    float gain;       // of its light
};

const uint STEPS = 24u;
// The ground is half lost in haze at about this angle below the horizon, in radians.
const float HORIZON_HAZE = 0.012;
// The night sky's own light, which keeps it from black before the moon has risen.
const vec3 AIRGLOW = vec3(2e-5, 3.5e-5, 8e-5);

vec3 ambient_at(float height, float rise) {
    return read_table(ambient, uvec2(AIR_TABLE_SIDE), ambient_place(air, height, rise));
}

vec3 scattered(Stretch stretch, vec3 direction, vec3 to_light) {
    float cosine = dot(direction, to_light), rise = dot(stretch.up, to_light);
    vec3 direct = stretch.molecules * rayleigh(cosine) + stretch.dust * henyey_greenstein(cosine, DUST_ANISOTROPY);
    return direct * sunlight(air, stretch.height, rise)
        + (stretch.molecules + stretch.dust) * ambient_at(stretch.height, rise);
}

vec3 ground(float rise) {
    return air.ground_albedo * (sunlight(air, 0.0, rise) * max(rise, 0.0) / PI + ambient_at(0.0, rise));
}

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy, size = uvec2(SKY_TABLE_COLUMNS, SKY_TABLE_ROWS);
    if (!inside(ivec2(cell), ivec2(size))) return;
    // The inverse of `atmosphere_radiance` in lib/atmosphere.glsl.
    vec2 place = vec2(cell) / vec2(size - 1u);
    float sunward = cos(PI * place.x), rise = (2.0 * place.y - 1.0) * abs(2.0 * place.y - 1.0);
    vec3 direction = vec3(sunward, 0.0, sqrt(saturate(1.0 - square(sunward))));
    if (rise > 0.0) direction = direction * sqrt(saturate(1.0 - square(rise))) + vec3(0.0, rise, 0.0);
    vec3 to_sun = vec3(sqrt(saturate(1.0 - square(sun_height))), sun_height, 0.0);

    bool lands;
    vec3 ray = direction * length_in_air(air, 0.0, direction.y, lands);
    vec3 radiance = AIRGLOW, transmittance = vec3(1.0);
    for (uint i = 0u; i < STEPS; i++) {
        Stretch stretch = take_step(air, 0.0, ray, i, STEPS, transmittance);
        radiance += gain * scattered(stretch, direction, to_sun) + moonlight * scattered(stretch, direction, -to_sun);
    }
    if (rise < 0.0) {
        vec3 plain = gain * ground(sun_height) + moonlight * ground(-sun_height) + air.ground_albedo * AIRGLOW;
        radiance = mix(plain, radiance, 1.0 / (1.0 + square(rise / HORIZON_HAZE)));
    }
    table.at[cell.y * size.x + cell.x] = vec4(radiance, 0.0);
}
