#version 300 es
#include "frame"

in vec2 v_at;
in vec3 v_colour;
in float v_flat;
in float v_relief;
in float v_fog;
uniform sampler2D u_holes;  // see view/holes.py
out vec4 o_colour;

void main() {
    vec4 holes = texture(u_holes, v_at);
    float relief = (holes.a - 0.5) * v_relief;
    // Red is nearly full already, so light and shade show more in green.
    vec3 tint = vec3(1.0 + 0.45 * relief, (holes.gb - 1.0) * v_flat + (1.0 + relief));
    o_colour = vec4(v_colour * tint + u_haze.rgb * v_fog, 0.0);
}
