#version 300 es
#include "frame"

// The shaft of light over the cheese.
in float v_facing;
in float v_height;
out vec4 o_colour;

void main() {
    float rising = 0.88 + 0.12 * sin(v_height * 1.1 - u_eye.w * 2.4);
    float ends = smoothstep(2.2, 4.0, v_height) * (1.0 - smoothstep(6.0, 34.0, v_height));
    o_colour = vec4(1.0, 0.85, 0.45, 0.75) * v_facing * v_facing * rising * ends * 0.55;
}
