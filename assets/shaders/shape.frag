#version 300 es
precision highp float;

// Every shape and letter, without a branch: a Pi would pay for all of them in every pixel.
// Lengths are in widths of the smoothed edge. Colours leave multiplied by their opacity.
in vec2 v_point;       // from the shape's centre, or a place in the atlas
in vec4 v_fill;        // less the rim's colour
flat in vec4 v_rim;
flat in vec2 v_core;   // half the rectangle that distance is measured from
flat in vec3 v_edges;  // how far the shape and its fill reach, and the weight of the atlas's distance

uniform sampler2D u_texture;
out vec4 o_colour;

void main() {
    float away = length(max(abs(v_point) - v_core, 0.0)) + texture(u_texture, v_point).r * v_edges.z;
    vec2 covered = clamp(v_edges.xy - away, 0.0, 1.0);
    o_colour = (v_rim + v_fill * covered.y) * covered.x;
}
