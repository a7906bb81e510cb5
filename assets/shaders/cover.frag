#version 300 es
#include "quad"

void main() {
    o_colour = vec4(cut_out().rgb, 1.0);
}
