// What the overlay's two stages share.
#ifndef OVERLAY_GLSL
#define OVERLAY_GLSL

#include "shared.glsl"

struct OverlayCorner {
    vec2 position;
    vec2 uv;
    uint color;
};
ARRAY_OF(OverlayCorner, OverlayCorners, 4);

layout(push_constant, scalar) uniform Constants {
    vec2 size;
    OverlayCorners corners;
    uint image;
};

#endif
