// Colours the overlay. Everything is sRGB with premultiplied alpha, and is blended as it is.
#version 460

#include "lib/overlay.glsl"
#include "lib/textures.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    result = image == NONE ? color : color * texture(textures[texture_slot(image)], uv);
}
