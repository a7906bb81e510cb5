#version 300 es
precision highp float;

// Only a highlight and the edge of a stripe are too fine for the vertices. See gloss.glsl.
in vec3 v_colour;
in vec4 v_shine;
in vec2 v_stripes;
out vec4 o_colour;

void main() {
    float stripe = clamp(abs(fract(v_stripes.x) - 0.5) * 20.0 - 5.7, 0.0, 1.0) * v_stripes.y;
    float shine = max(1.0 - dot(v_shine.xyz, v_shine.xyz), 0.0);
    shine *= shine;
    shine *= shine * v_shine.w;
    o_colour = vec4(v_colour * (1.0 - stripe - 0.6 * shine) + shine, 0.0);
}
