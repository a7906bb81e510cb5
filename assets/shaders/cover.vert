#version 300 es
#include "view"

// a_place is the corners of one part of the screen, and a_detail the whole screen's in the texture.
out vec2 v_at;

void main() {
    vec2 at = mix(a_place.xy, a_place.zw, square_corner() * 0.5 + 0.5);
    v_at = mix(a_detail.xy, a_detail.zw, at / u_screen.xy);
    gl_Position = on_screen(at);
}
