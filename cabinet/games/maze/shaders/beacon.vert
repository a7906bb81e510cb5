#version 300 es
#include "frame"

layout(location = 0) in vec3 a_point;

out float v_facing;
out float v_strength;

void main() {
    vec3 point = a_point + u_poses[CHEESE].place.xyz;
    float rising = 0.88 + 0.12 * sin(point.y * 1.1 - u_eye.w * 2.4);
    v_facing = dot(normalize(a_point.xz), normalize(u_eye.xz - point.xz));
    v_strength = 0.55 * rising * smoothstep(2.2, 4.0, point.y) * (1.0 - smoothstep(6.0, 34.0, point.y));
    gl_Position = u_to_clip * vec4(point, 1.0);
}
