#version 300 es
precision highp float;

in vec2 v_at;
uniform sampler2D u_texture;
out vec4 o_colour;

void main() {
    o_colour = vec4(texture(u_texture, v_at).rgb, 1.0);
}
