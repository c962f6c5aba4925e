// Where a thing seems to be when it is seen in mirrors and through glass, by paraxial optics. The image of a wall in
// a glass ball floats just in front of the ball, and moves on the screen as something there would.
//
// Two rays close to the camera's are followed: one that starts beside the eye, and one that starts at an angle. The
// image is at the distance where the second, had it gone straight, would be as far off as the first.
// Every surface is taken as a sphere that is met square on.
#ifndef OPTICS_GLSL
#define OPTICS_GLSL

struct Optics {
    vec2 offsets; // of those two rays
    vec2 slopes;
};

const Optics STRAIGHT = Optics(vec2(1.0, 0.0), vec2(0.0, 1.0));

void advance(inout Optics optics, float distance) { optics.offsets += optics.slopes * distance; }

// `curvature` is positive if the surface bulges towards the ray.
void bend_in_mirror(inout Optics optics, float curvature) { optics.slopes += 2.0 * curvature * optics.offsets; }

void bend_in_glass(inout Optics optics, float curvature, float eta) {
    optics.slopes = (optics.slopes - (eta - 1.0) * curvature * optics.offsets) / eta;
}

// The angle by which the image moves for each metre that the thing does. A metre that the eye moves counts as
// `offsets.x` metres the other way.
float image_scale(Optics optics) { return 1.0 / (abs(optics.offsets.y) > 1e-6 ? optics.offsets.y : 1e-6); }

#endif
