// From the luminance that the eye is adapted to, to the number that radiance is multiplied by.
#ifndef EXPOSURE_GLSL
#define EXPOSURE_GLSL

#include "math.glsl"

// Where automatic exposure puts the brightness of a well-lit picture.
const float KEY = 0.22;
// Below about this luminance the eye adapts only in part, so that night looks dark; and below the next, not at all.
const float DUSK = 0.06, NIGHT = 2e-4;
// Between the two, a scene one stop darker is shown this many stops darker.
const float DIMMING = 0.45;

// The most that a sample may be, if it may be `times` the picture's brightness. Before the first frame that is unknown.
float firefly_limit(float adapted, float times) { return adapted > 0.0 ? times * max(adapted, NIGHT) : LARGEST_HALF; }

float exposure_for(float adapted, float gain, bool is_automatic) {
    if (!is_automatic) return gain;
    adapted = max(adapted, NIGHT);
    return gain * KEY * pow(adapted / (adapted + DUSK), DIMMING) / adapted;
}

#endif
