// The shape of a compute pass with one invocation for each pixel.
#ifndef PIXEL_PASS_GLSL
#define PIXEL_PASS_GLSL

#include "math.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

#endif
