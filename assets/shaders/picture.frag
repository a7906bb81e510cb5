#version 300 es
#include "quad"

void main() {
    vec4 colour = cut_out() * v_fill;
    float inside = covered(outside_box(v_point, v_place.xy, v_form.z), v_place.z);
    o_colour = vec4(colour.rgb, 1.0) * colour.a * inside;
}
