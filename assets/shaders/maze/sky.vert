#version 300 es
#include "frame"

out vec3 v_ray;

// One triangle behind everything.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_ray = u_ahead.xyz + u_right.xyz * corner.x + u_up.xyz * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
