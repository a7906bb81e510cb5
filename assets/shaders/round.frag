#version 300 es
precision highp float;

// A glow or a plain disc. See shape.frag.
in vec2 v_point;
in vec4 v_fill;
flat in vec3 v_edges;
out vec4 o_colour;

void main() {
    float covered = clamp(v_edges.x - length(v_point), 0.0, 1.0);
    o_colour = v_fill * (covered * covered);
}
