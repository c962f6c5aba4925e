// Waves on level water, as the slope of a sum of sines. The surface itself stays flat.
//
// Each wave is shorter than the last, travels at the speed that deep water gives it, and is pushed about by those
// before it, so that no pattern repeats.
#ifndef WAVES_GLSL
#define WAVES_GLSL

#include "math.glsl"
#include "scene.glsl"

const uint WAVE_COUNT = 10u;
const float WAVE_SHORTENING = 0.76;
// Waves head up to this many radians to either side of the wind.
const float WAVE_FAN = 1.5;
// How far a wave pushes the shorter ones, in its own lengths.
const float WAVE_PUSH = 0.07;
const float GRAVITY = 9.81;

// The slope along X and Z. `footprint` is the two axes of the patch that a ray covers. Waves too short for it are
// left out, and `lost_slope` is the root mean square of theirs.
vec2 wave_slope(Material material, vec2 point, mat2 footprint, out float lost_slope) {
    vec2 slope = vec2(0.0), wind = material.wave_heading;
    float wavelength = material.wave_length, lost = 0.0;
    for (uint i = 0u; i < WAVE_COUNT; i++) {
        float angle = WAVE_FAN * (2.0 * fract(0.5 + 0.618034 * float(i)) - 1.0);
        vec2 heading = cos(angle) * wind + sin(angle) * vec2(-wind.y, wind.x);
        // A whole number of crests pass in each turn of the clock, so nothing jumps when it wraps.
        float crests = round(float(WAVE_CLOCK_SECONDS) * sqrt(GRAVITY / (2.0 * PI * wavelength)));
        float phase = 2.0 * PI * fract(dot(heading, point) / wavelength - crests * scene.wave_clock + angle);
        float kept = 1.0 - smoothstep(0.1, 0.5, length(heading * footprint) / wavelength);

        vec2 tilt = heading * cos(phase);
        slope += kept * tilt;
        lost += 1.0 - square(kept);
        point -= WAVE_PUSH * wavelength * tilt;
        wavelength *= WAVE_SHORTENING;
    }
    lost_slope = material.wave_slope * sqrt(lost / float(WAVE_COUNT));
    return slope * material.wave_slope * sqrt(2.0 / float(WAVE_COUNT));
}

#endif
