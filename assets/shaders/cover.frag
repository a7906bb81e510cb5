#version 300 es
#include "quad"

void main() {
    o_colour = vec4(cropped().rgb, 1.0);
}
