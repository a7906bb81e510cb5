#version 300 es
#include "frame"

layout(location = 0) in vec3 a_point;
layout(location = 4) in vec4 a_tags;  // actor, and in the third place how dark the patch is here

out float v_darkness;

// It follows its animal, but stays on the floor and fades as the animal jumps.
void main() {
    Pose pose = u_poses[int(a_tags.x)];
    vec2 at = turned(a_point.xz, pose.place.w) * pose.neck.w + pose.place.xz;
    v_darkness = a_tags.z / (1.0 + 2.0 * pose.place.y);
    gl_Position = u_to_clip * vec4(at.x, a_point.y, at.y, 1.0);
}
