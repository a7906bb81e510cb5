#version 300 es
#include "constants"
precision highp float;

in vec2 v_at;
in vec4 v_fill;
uniform sampler2D u_texture;
out vec4 o_colour;

void main() {
    o_colour = vec4(v_fill.rgb, 1.0);
#ifdef PICTURE
    o_colour.rgb += texture(u_texture, v_at).rgb * v_fill.a;
#endif
}
