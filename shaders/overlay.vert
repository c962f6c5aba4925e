// Places the overlay's triangles, which are given in pixels, unindexed.
#version 460

#include "lib/overlay.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    OverlayCorner corner = corners.at[gl_VertexIndex];
    uv = corner.uv;
    color = unpackUnorm4x8(corner.color);
    gl_Position = vec4(2.0 * corner.position / size - 1.0, 0.0, 1.0);
}
