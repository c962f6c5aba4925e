// Copies out the first instance's vertices as hits would read them, for the skinning tests.
// The rows are positions, last frame's positions, and normals.
#version 460

#include "../lib/math.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/scene.glsl"

layout(binding = 2, rgba32f) uniform writeonly image2D rows;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(at, imageSize(rows))) return;
    Instance instance = scene.instances.at[0];
    Vertex now = instance.vertices.at[at.x], before = instance.previous_vertices.at[at.x];
    vec3 value = at.y == 0 ? now.position : at.y == 1 ? before.position : unpack_direction(now.normal);
    imageStore(rows, at, vec4(value, 0.0));
}
