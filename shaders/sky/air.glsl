// Light scattered along a ray through a planet's air (Hillaire 2020), for a sun of irradiance 1. Lengths are in
// kilometres, and the planet's centre is the origin. world/atmosphere.rs has the numbers.
#ifndef AIR_GLSL
#define AIR_GLSL

#include "../lib/phase.glsl"
#include "../lib/table.glsl"

struct Air {
    Table columns; // of molecules, dust and ozone, on the way out from each height at each angle
    vec3 molecule_scattering;
    float dust_extinction;
    vec3 ozone_absorption;
    float ground_radius;
    vec3 ground_albedo;
    float thickness;
    vec2 profile;     // the scale heights of molecules and dust
    vec2 ozone_layer; // its height and half its width
};

layout(buffer_reference, scalar, buffer_reference_align = 16) writeonly buffer NewTable { vec4 at[]; };

const float DUST_ALBEDO = 0.9;
const float DUST_ANISOTROPY = 0.8;
// The edge of the planet's shadow is this wide, in radians: about the sun's width.
const float PENUMBRA = 0.01;

// One step along a ray.
struct Stretch {
    float height;
    vec3 up;
    // The share of light that each scatters here, times the share of that which gets back to the ray's start.
    vec3 molecules;
    vec3 dust;
};

vec3 optical_depth(Air air, vec3 amounts) {
    return air.molecule_scattering * amounts.x + air.dust_extinction * amounts.y + air.ozone_absorption * amounts.z;
}

// The share of sunlight that reaches a height. `rise` is the sine of the sun's angle above level there.
vec3 sunlight(Air air, float height, float rise) {
    float horizon = -sqrt(height * (height + 2.0 * air.ground_radius)) / (height + air.ground_radius);
    vec2 place = sqrt(max(vec2((rise - horizon) / (1.0 - horizon), height / air.thickness), 0.0));
    vec3 columns = read_table(air.columns, uvec2(AIR_TABLE_SIDE), place);
    return exp(-optical_depth(air, columns)) * saturate(0.5 + (rise - horizon) / PENUMBRA);
}

// The table of ambient light is finest near the ground and round sunset.
vec2 ambient_place(Air air, float height, float rise) {
    return vec2(0.5 + 0.5 * sign(rise) * sqrt(abs(rise)), sqrt(height / air.thickness));
}

// How far a ray from `height` goes before it leaves the air or lands.
float length_in_air(Air air, float height, float rise, out bool lands) {
    float radius = air.ground_radius + height, along = radius * rise;
    float to_ground = square(along) - height * (radius + air.ground_radius);
    lands = rise < 0.0 && to_ground >= 0.0;
    if (lands) return -along - sqrt(to_ground);
    float top_radius = air.ground_radius + air.thickness;
    return sqrt(square(along) + max(air.thickness - height, 0.0) * (radius + top_radius)) - along;
}

// Step `index` of `count` along `ray`, from `height` up the Y axis. Steps grow as they go.
Stretch take_step(Air air, float height, vec3 ray, uint index, uint count, inout vec3 transmittance) {
    float share = (float(index) + 0.5) / float(count);
    vec3 point = vec3(0.0, air.ground_radius + height, 0.0) + ray * square(share);
    height = max(length(point) - air.ground_radius, 0.0);
    float ozone = max(1.0 - abs(height - air.ozone_layer.x) / air.ozone_layer.y, 0.0);
    vec3 amounts = vec3(exp(-height / air.profile), ozone) * (2.0 * length(ray) * share / float(count));

    vec3 depth = optical_depth(air, amounts), through = exp(-depth);
    vec3 seen = transmittance * mix((1.0 - through) / max(depth, 1e-3), vec3(1.0), lessThan(depth, vec3(1e-3)));
    transmittance *= through;
    return Stretch(
        height, normalize(point), seen * air.molecule_scattering * amounts.x,
        seen * DUST_ALBEDO * air.dust_extinction * amounts.y);
}

#endif
