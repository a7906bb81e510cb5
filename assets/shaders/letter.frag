#version 300 es
precision highp float;

// What shape.frag does for a letter, and no more.
in vec2 v_point;
in vec4 v_fill;
flat in vec3 v_edges;

uniform sampler2D u_texture;
out vec4 o_colour;

void main() {
    o_colour = v_fill * clamp(v_edges.x - texture(u_texture, v_point).r * v_edges.z, 0.0, 1.0);
}
