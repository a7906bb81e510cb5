#version 300 es
#include "constants"
#include "view"
#define PASSED out
#include "chomper"

// a_form is its heading, its tilt, half its wedge and its face's tint, and a_rim.a its throat's radius.
// a_detail is a live face's corners in the texture. a_more is how far that face's shadows are lifted, or else
// the drawn eyes' place. a_most is whether it blinks, its smile, how open its mouth is, and its opacity.
void main() {
    float sharpness = min(a_place.z, a_place.w) / u_screen.z / 1.2;
    float half_wedge = a_form.z, tint = a_form.w;
    vec2 point = octagon_corner() * (1.0 + 0.6 / sharpness), ahead = vec2(0.0);
    v_point = point;
    v_body = a_fill.rgb;
    v_rim = a_rim.rgb;
    v_look = vec2(sharpness, a_most.w);
#ifdef WEDGE
    ahead = vec2(cos(a_form.x), sin(a_form.x));
    v_heading = vec2(dot(point, ahead) - 0.04, point.y * ahead.x - point.x * ahead.y);
    v_jaw = vec3(cos(half_wedge), sin(half_wedge), a_rim.a);
#elif !defined(LIVE)
    v_mouth = vec2(a_most.y, 0.04 + 0.24 * a_most.z);
#endif
#ifdef LIVE
    float lift = a_more.x;
    v_at = mix(a_detail.xy, a_detail.zw, point * 0.5 + 0.5);
    v_grading = vec4(1.0 - lift, lift, 1.0 - 0.6 * tint, 0.6 * tint);
    v_tint = tint * (2.0 * a_fill.rgb - 1.0);
    v_body *= 0.94 + 0.25 * dot(point, vec2(-0.35, -0.6));
#else
    v_eyes = point - a_more.xy;
    v_eye = vec4(a_more.zw, ahead * 0.075);
    v_lids = a_most.x > 0.5 ? vec2(4.5, -1.0) : vec2(0.87, 0.04);
#endif
    gl_Position = on_screen(a_place.xy + turned(point * a_place.zw, a_form.y));
}
