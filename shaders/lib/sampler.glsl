// Random numbers: the first two dimensions of Sobol's sequence, shuffled and Owen-scrambled afresh for every pair
// that a path draws (Burley 2020). Any aligned run of 2^k indices is stratified in each pair.
#ifndef SAMPLER_GLSL
#define SAMPLER_GLSL

struct Sampler {
    uint reversed_index;
    uint seed;
};

// Wellons's lowbias32.
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// A random permutation in which each bit depends only on those below it: Owen scrambling, with the bits reversed.
// The constants are Vegdahl's.
uint scramble(uint x, uint seed) {
    x ^= x * 0x3d20adeau;
    x += seed;
    x *= (seed >> 16) | 1u;
    x ^= x * 0x05526c56u;
    return x ^ x * 0x53a22864u;
}

// Sobol's second dimension, with the bits reversed. Its matrix is Pascal's triangle modulo 2.
uint pascal(uint x) {
    x ^= (x >> 1) & 0x55555555u;
    x ^= (x >> 2) & 0x33333333u;
    x ^= (x >> 4) & 0x0f0f0f0fu;
    x ^= (x >> 8) & 0x00ff00ffu;
    return x ^ (x >> 16);
}

// For many samples of one pixel: they are stratified among themselves.
Sampler sampler_for_sample(uvec2 pixel, uint sample_index) {
    return Sampler(bitfieldReverse(sample_index), hash(pixel.x ^ hash(pixel.y + 1u)));
}

// For one sample of many pixels: the screen shares one sequence, in Morton order, so that each block of pixels is
// stratified and its error is the kind that a blur removes (Ahmed and Wonka 2020).
// Each pass has its own `stream`.
Sampler sampler_for_frame(uvec2 pixel, uint frame, uint stream) {
    uvec2 spread = (pixel | pixel << 8) & 0x00ff00ffu;
    spread = (spread | spread << 4) & 0x0f0f0f0fu;
    spread = (spread | spread << 2) & 0x33333333u;
    spread = (spread | spread << 1) & 0x55555555u;
    return Sampler(bitfieldReverse(spread.x | spread.y << 1), hash(hash(frame + 1u) + stream));
}

// Two numbers in [0, 1).
vec2 next_pair(inout Sampler rng) {
    rng.seed = hash(rng.seed + 0x9e3779b9u);
    uint index = bitfieldReverse(scramble(rng.reversed_index, rng.seed));
    uvec2 point = uvec2(scramble(index, rng.seed * 0x85ebca6bu), scramble(pascal(index), rng.seed * 0xc2b2ae35u));
    return vec2(bitfieldReverse(point) >> 8) / 16777216.0;
}

#endif
