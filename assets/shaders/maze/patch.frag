#version 300 es
precision highp float;

// The dark under an animal, without which it seems to float wherever the sun does not reach.
in float v_darkness;
out vec4 o_colour;

void main() {
    o_colour = vec4(0.03, 0.02, 0.14, 1.0) * v_darkness;
}
