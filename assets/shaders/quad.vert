#version 300 es
#include "constants"
#include "lives"

// One turned rectangle for each instance. Only the place and the angle mean the same to every material.
layout(std140) uniform View {
    vec4 u_turn;    // the screen's rotation, as a 2 x 2 matrix
    vec4 u_screen;  // width and height in units, units to a pixel, and 0
    vec4 u_clock;   // seconds, and three spare
};

layout(location = 0) in vec4 a_place;  // centre and half size
layout(location = 1) in vec4 a_form;   // kind, angle and two numbers
layout(location = 2) in vec4 a_fill;
layout(location = 3) in vec4 a_rim;
layout(location = 4) in vec4 a_detail;
layout(location = 5) in vec4 a_more;
layout(location = 6) in vec4 a_most;

out vec2 v_point;
flat out vec4 v_place;  // half size, units to a pixel, and the angle
flat out vec4 v_form;
flat out vec4 v_fill;
flat out vec4 v_rim;
flat out vec4 v_detail;
flat out vec4 v_more;
flat out vec4 v_most;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec4 place = a_place;
    float scale = 1.0, angle = a_form.y;
    v_fill = a_fill;
    v_rim = a_rim;
#if SPRITES
    // A letter's place is in ems. Its rim holds its line's centre and size. See lettering.py.
    bool letter = int(a_form.x) == GLYPH;
    if (letter) place = place * a_rim.z + vec4(a_rim.xy, 0.0, 0.0);
    // See stamps.py. The fragment shader works in the stamp's own units.
    Placing stamp = placed(a_more, a_most, u_clock.x);
    float opacity = stamp.opacity;
    if (opacity <= 0.0) corner = vec2(0.0);
    scale = max(stamp.scale, 1e-4);
    vec2 turn = vec2(cos(stamp.turn), sin(stamp.turn));
    place.xy = stamp.at + mat2(turn, -turn.y, turn.x) * place.xy * scale * stamp.spread;
    angle += stamp.spin + stamp.turn;
    // A letter's outline fades first, or it would show through the letter.
    v_fill.a *= letter && a_form.z > 0.0 ? opacity * opacity * opacity : opacity;
    v_rim.a *= opacity;
#endif
    float pixel = u_screen.z / scale;
    // Room for the smoothed edge. Blur eats inward, so it needs none.
    v_point = corner * (place.zw + pixel);
    float c = cos(angle), s = sin(angle);
    vec2 at = place.xy + mat2(c, s, -s, c) * v_point * scale;
    vec2 upright = (at / u_screen.xy * 2.0 - 1.0) * vec2(1.0, -1.0);
    gl_Position = vec4(mat2(u_turn.xy, u_turn.zw) * upright, 0.0, 1.0);
    // A driver drops an attribute that a material never reads, and zengl then refuses to bind it.
    gl_Position.z = u_screen.w * (a_fill.x + a_rim.x + a_detail.x + a_more.x + a_most.x);

    v_place = vec4(place.zw, pixel, angle);
    v_form = a_form;
    v_detail = a_detail;
    v_more = a_more;
    v_most = a_most;
}
