#version 300 es
precision highp float;

// The shaft of light over the cheese.
in float v_facing;
in float v_strength;
out vec4 o_colour;

void main() {
    o_colour = vec4(1.0, 0.85, 0.45, 0.75) * (v_facing * v_facing * v_strength);
}
