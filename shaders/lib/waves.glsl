// Waves on level water, as the slope of a sum of sines. The surface itself stays flat.
//
// Each wave is shorter than the last, travels at the speed that deep water gives it, and is pushed about by those
// before it, so that no pattern repeats.
#ifndef WAVES_GLSL
#define WAVES_GLSL

#include "material.glsl"

const uint WAVE_COUNT = 10u;
const float WAVE_SHORTENING = 0.76;
// Waves head up to this many radians to either side of the wind.
const float WAVE_FAN = 1.5;
// How far a wave pushes the shorter ones, in its own lengths.
const float WAVE_PUSH = 0.07;
// Gusts roughen and smooth the water by up to this share, in patches about this many waves across.
const float GUSTINESS = 0.45, GUST_WAVES = 11.0;
// A wave fades out as the ray's footprint grows from the first to the second share of its length.
const vec2 WAVE_FADE = vec2(0.2, 0.7);
const float GRAVITY = 9.81;

// The slope along X and Z that a ray finds. `footprint` is the two axes of the patch that it covers. Waves too short
// for that are left out, and `lost_slope` is the root mean square of theirs.
vec2 wave_slope(MaterialRef material, vec2 point, vec3 ray_direction, mat2 footprint, out float lost_slope) {
    vec2 slope = vec2(0.0), wind = READ(material, wave_heading);
    float wavelength = READ(material, wave_length), lost = 0.0;
    vec2 gust_at = point * (2.0 * PI / (GUST_WAVES * wavelength));
    vec2 gusts = sin(gust_at * mat2(0.83, 0.31, -0.23, 0.57) + 1.7 * sin(gust_at.yx * vec2(0.37, 0.29)));
    float steepness = READ(material, wave_slope) * (1.0 + GUSTINESS * gusts.x * gusts.y);
    point += 0.6 * wavelength * gusts;
    for (uint i = 0u; i < WAVE_COUNT; i++) {
        float angle = WAVE_FAN * (2.0 * fract(0.5 + 0.618034 * float(i)) - 1.0);
        vec2 heading = cos(angle) * wind + sin(angle) * vec2(-wind.y, wind.x);
        // A whole number of crests pass in each turn of the clock, so nothing jumps when it wraps.
        float crests = round(float(WAVE_CLOCK_SECONDS) * sqrt(GRAVITY / (2.0 * PI * wavelength)));
        float phase = 2.0 * PI * fract(dot(heading, point) / wavelength - crests * scene.wave_clock + angle);
        float kept = 1.0 - smoothstep(WAVE_FADE.x, WAVE_FADE.y, length(heading * footprint) / wavelength);

        vec2 tilt = heading * cos(phase);
        slope += kept * tilt;
        lost += 1.0 - square(kept);
        point -= WAVE_PUSH * wavelength * tilt;
        wavelength *= WAVE_SHORTENING;
    }
    lost_slope = steepness * sqrt(lost / float(WAVE_COUNT));
    slope *= steepness * sqrt(2.0 / float(WAVE_COUNT));

    // At a glancing angle, the faces that lean towards the ray hide the others: it is why the sea is darker than the
    // sky at the horizon. So lean them all by the mean of those seen, and let none reflect the ray into the water.
    vec2 ahead = -sign(ray_direction.y) * ray_direction.xz;
    float lean = dot(slope, ahead), least = -0.45 * abs(ray_direction.y);
    float leant = lean + square(steepness) / (2.0 * abs(ray_direction.y) + 1.1 * steepness);
    return slope + ahead * (least + abs(leant - least) - lean);
}

#endif
