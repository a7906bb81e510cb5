#version 300 es
#include "constants"
#include "quad"

// The kinds are those of shapes.py. For a shape, v_detail is its rim, blur, shade and rounding.
const int BOX = 0, OVAL = 1, STAR = 2, ARC = 3, GLOW = 4;

float outside_oval(vec2 point, vec2 radii) {
    vec2 scaled = point / radii;
    float reach = length(scaled) + 1e-5;
    return (reach - 1.0) * reach / (length(scaled / radii) + 1e-5 / min(radii.x, radii.y));
}

float outside_star(vec2 point, float radius, float points, float waist, float rounding) {
    // Fold the plane into half of one point, then measure to that point's edge.
    float slice = 3.14159265 / points;
    float bearing = abs(mod(atan(point.x, 1e-6 - point.y) + slice, 2.0 * slice) - slice);
    vec2 folded = length(point) * vec2(sin(bearing), cos(bearing));
    float core = radius * (1.0 - rounding);
    vec2 edge = core * (waist * vec2(sin(slice), cos(slice)) - vec2(0.0, 1.0));
    vec2 from_tip = folded - vec2(0.0, core);
    float apart = length(from_tip - edge * clamp(dot(from_tip, edge) / dot(edge, edge), 0.0, 1.0));
    return apart * sign(edge.x * from_tip.y - edge.y * from_tip.x) - radius * rounding;
}

float outside_arc(vec2 point, float reach, float half_thickness, float half_sweep) {
    float radius = reach - half_thickness;
    vec2 end = vec2(sin(half_sweep), cos(half_sweep));
    vec2 up = vec2(abs(point.x), -point.y);
    bool past_the_end = half_sweep < 3.14 && end.y * up.x > end.x * up.y;
    return (past_the_end ? length(up - end * radius) : abs(length(up) - radius)) - half_thickness;
}

void main() {
    int kind = int(v_form.x);
    float pixel = v_place.z;
    if (kind == GLYPH) {
        float em = v_rim.z;
        float outside = ((0.502 - cropped().r) * 2.0 * GLYPH_SPREAD - v_form.z) * em;
        vec2 beyond = abs(v_point) - v_place.xy;
        o_colour = vec4(v_fill.rgb, 1.0) * v_fill.a * covered(outside, pixel) * step(max(beyond.x, beyond.y), 0.0);
        return;
    }
    if (kind == GLOW) {
        float near = max(1.0 - length(v_point) / v_place.x, 0.0);
        o_colour = vec4(v_fill.rgb * v_fill.a * near * near, 0.0);
        return;
    }
    float outside;
    if (kind == BOX) outside = outside_box(v_point, v_place.xy, v_form.z);
    else if (kind == OVAL) outside = outside_oval(v_point, v_place.xy);
    else if (kind == STAR) outside = outside_star(v_point, v_place.x, v_form.z, v_form.w, v_detail.w);
    else outside = outside_arc(v_point, v_place.x, v_form.z, v_form.w);

    float blur = v_detail.y;
    float light = -v_detail.z * clamp(v_point.y / v_place.y, -1.0, 1.0);
    vec3 lit = light > 0.0 ? mix(v_fill.rgb, vec3(1.0), light * 0.6) : v_fill.rgb * (1.0 + light * 0.7);
    float in_rim = v_detail.x > 0.0 ? 1.0 - covered(outside + v_detail.x, pixel) : 0.0;
    vec4 colour = mix(vec4(lit, 1.0) * v_fill.a, vec4(v_rim.rgb, 1.0) * v_rim.a, in_rim);
    o_colour = colour * smoothstep(0.0, 1.0, covered(outside + blur * 0.5, pixel * 1.4 + blur));
}
