#version 300 es
#include "view"

// a_place is its centre and half size, a_form.yzw its angle, its corners' radius and whether its texels are
// sharp squares, a_fill its tint, and a_detail the corners of its part of the texture.
out vec2 v_at;
out vec2 v_point;
flat out vec3 v_outline;
flat out vec4 v_tint;
flat out float v_sharp;

void main() {
    float pixel = u_screen.z, radius = min(max(a_form.z, 0.5 * pixel), min(a_place.z, a_place.w));
    vec2 at = square_corner() * (a_place.zw + 0.5 * pixel);
    v_at = mix(a_detail.xy, a_detail.zw, at / a_place.zw * 0.5 + 0.5);
    v_point = at / pixel;
    v_outline = vec3(a_place.zw - radius, radius + 0.5 * pixel) / pixel;
    v_tint = a_fill;
    v_sharp = a_form.w;
    gl_Position = on_screen(a_place.xy + turned(at, a_form.y));
}
