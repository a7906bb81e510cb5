#version 300 es
#include "frame"

layout(location = 0) in vec3 a_point;
layout(location = 4) in vec4 a_tags;  // actor, and in the third place how dark the patch is here

out vec4 v_colour;

// The dark under an animal, without which it seems to float wherever the sun does not reach.
// It stays on the floor, and fades as the animal jumps.
void main() {
    Pose pose = u_poses[int(a_tags.x)];
    vec2 at = turned(a_point.xz, pose.place.w) * pose.neck.w + pose.place.xz;
    v_colour = vec4(0.03, 0.02, 0.14, 1.0) * a_tags.z / (1.0 + 2.0 * pose.place.y);
    gl_Position = u_to_clip * vec4(at.x, a_point.y, at.y, 1.0);
}
