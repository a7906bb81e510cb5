#version 300 es
#include "frame"

layout(location = 0) in vec3 a_point;

out float v_facing;
out float v_height;

void main() {
    vec3 point = a_point + u_poses[CHEESE].place.xyz;
    v_facing = dot(normalize(a_point.xz), normalize(u_eye.xz - point.xz));
    v_height = point.y;
    gl_Position = u_to_clip * vec4(point, 1.0);
}
