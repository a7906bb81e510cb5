#version 300 es
#include "frame"
#include "constants"
#include "light"

layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_paint;  // colour, and how much sun reaches it
layout(location = 4) in vec4 a_tags;   // the marks are its place in the texture

out vec2 v_at;
out vec3 v_colour;
out float v_flat;
out float v_relief;
out float v_fog;

void main() {
    // Near walls rush past the camera, where steps in brightness would flicker. So contrast grows with distance.
    vec3 away = a_point - u_eye.xyz;
    float far = clamp(dot(away, away) / 140.0 - 0.15, 0.0, 1.0), clear = clearness(a_point);
    float sun = clamp(dot(a_normal, SUN), 0.0, 0.45 + 0.55 * far) * a_paint.a * (0.6 + 0.25 * far);
    float foot = 0.72 + 0.28 * smoothstep(0.0, 1.1, a_point.y);
    // Light that has been through cheese is deeper in colour.
    vec3 shade = (u_shade.rgb + vec3(0.04, 0.06, 0.3) * a_normal.y - 0.05 * a_normal.x) * foot;
    v_at = a_tags.zw;
    v_colour = tone_mapped(a_paint.rgb * (shade * (1.0 - 0.2 * far) + SUNLIGHT * sun)) * clear;
    // Holes fade out on the rounded edges, where the texture changes sides.
    v_flat = step(0.9, max(abs(a_normal.x), max(a_normal.y, abs(a_normal.z))));
    v_relief = (0.14 + 0.9 * min(sun, 0.4)) * v_flat;
    v_fog = 1.0 - clear;
    gl_Position = u_to_clip * vec4(a_point, 1.0);
}
