#version 300 es
#include "frame"
#include "constants"
#include "pose"

// Flattens an actor onto the floor, along the sun's rays.
void main() {
    pose_actor();
    vec2 at = point.xz - SUN.xz / SUN.y * point.y;
    gl_Position = u_to_clip * vec4(at.x, 0.012, at.y, 1.0);
}
