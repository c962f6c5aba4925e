// The shape of a compute pass with one invocation for each pixel.
#ifndef PIXEL_PASS_GLSL
#define PIXEL_PASS_GLSL

layout(local_size_x = 8, local_size_y = 8) in;

bool inside(ivec2 pixel, ivec2 size) { return all(lessThan(uvec2(pixel), uvec2(size))); }

#endif
