// The frame's constants, from which everything in the world is reached by device address.
#ifndef SCENE_GLSL
#define SCENE_GLSL

#include "shared.glsl"

layout(binding = 0, scalar) uniform SceneBlock { Scene scene; };

#endif
