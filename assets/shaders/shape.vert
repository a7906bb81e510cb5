#version 300 es
#include "constants"
#include "view"
#include "lives"

// Turns an instance from shapes.py or lettering.py into the few numbers that shape.frag needs.
// a_place is its centre and half size, a_form its kind, its angle and two numbers of the kind's own, and
// a_detail its rim, blur and shade and which piece of the shape it is. a_more and a_most are a stamp's.
out vec2 v_point;
out vec4 v_fill;
flat out vec4 v_rim;
flat out vec2 v_core;
flat out vec3 v_edges;

const float FAR = 1e4;
// Past this share of its radius, a glow adds less than two levels of 255.
const float GLOW_REACH = 0.9;

vec4 premultiplied(vec4 colour, float opacity) {
    return vec4(colour.rgb, 1.0) * colour.a * opacity;
}

// A point of the outline of a rectangle with round corners, and which way is out there.
vec2 on_outline(int step, vec2 half_size, float radius, out vec2 outward) {
    int corner = (step / 4) % 4;
    outward = turned(vec2(1.0, 0.0), (float(corner) + float(step % 4) / 3.0) * 1.5707963);
    vec2 side = vec2(corner == 0 || corner == 3 ? 1.0 : -1.0, corner < 2 ? 1.0 : -1.0);
    return side * (half_size - radius) + outward * radius;
}

void main() {
#ifdef ROUND
    vec2 corner = octagon_corner();
#else
    vec2 corner = square_corner();
#endif
    Placing stamp = placed(a_more, a_most, u_clock.x);
    float scale = max(stamp.scale, 1e-4), pixel = u_screen.z / scale;
    int kind = int(a_form.x);
    vec2 centre = a_place.xy, half_size = max(a_place.zw, 1e-4);
    float rim = a_detail.x, blur = a_detail.y, shade = a_detail.z;
    int piece = int(a_detail.w);
    vec4 fill = premultiplied(a_fill, stamp.opacity), edge = premultiplied(a_rim, stamp.opacity);
    // A blur eats inward, so only the smoothing needs room outside the shape.
    float softness = pixel + blur;
    vec2 at = corner * (half_size + 0.5 * pixel), core = vec2(0.0);
    float radius = half_size.x, gain = 0.0;

    if (kind == GLYPH) {
        // Its place is in ems, a_rim holds its line's centre and size, and a_detail its cell in the atlas.
        float em = a_rim.z, weight = a_form.z;
        centre = centre * em + a_rim.xy;
        corner *= 1.0 - max(GLYPH_SPREAD - weight - 0.5 * pixel / em, 0.0) / half_size;
        at = corner * half_size * em;
        v_point = mix(a_detail.xy, a_detail.zw, corner * 0.5 + 0.5);
        core = vec2(FAR);
        gain = -2.0 * GLYPH_SPREAD * em / pixel;
        radius = (weight - 1.004 * GLYPH_SPREAD) * em;
        rim = blur = shade = 0.0;
        softness = pixel;
        // An outline fades first, or it would show through its letter.
        fill *= weight > 0.0 ? stamp.opacity * stamp.opacity : 1.0;
    } else if (kind == STAR) {
        // a_form.zw is the centre of its cell in the atlas, and a_detail.w that field's spread.
        float spread = a_detail.w * radius;
        softness = pixel = min(1.2 * pixel, 2.0 * spread);
        corner *= min(1.0 + 0.5 * pixel / radius, STAR_REACH);
        at = corner * radius;
        v_point = a_form.zw + corner * (STAR_CELL / 2.0 / STAR_REACH);
        core = vec2(FAR);
        gain = -2.0 * spread / pixel;
        rim = min(rim, spread - 0.5 * pixel);
        radius = -1.004 * spread;
    } else if (kind == OVAL) {
        // It is measured as a disc, so the rim of a long oval is thicker at its ends.
        radius = sqrt(half_size.x * half_size.y);
        v_point = at / half_size * radius / softness;
    } else if (kind == GLOW) {
        at = corner * radius * GLOW_REACH;
        v_point = corner * GLOW_REACH;
        fill.a = 0.0;
    } else if (kind == ARC) {
        // a_place.zw is its radius and half its thickness, and a_form.zw its sweep and its count of pieces.
        // Pieces -1 and that count are its round ends.
        float along = float(piece) + corner.x * 0.5 + 0.5, count = a_form.w;
        float within = clamp(along, 0.0, count), reach = half_size.y + 0.5 * pixel;
        vec2 outward = turned(vec2(0.0, -1.0), mod(a_form.z * (within / count), 6.2831853));
        float from_centre = corner.y < 0.0 ? max(radius - reach, 0.0) : (radius + reach) / cos(a_form.z / count / 2.0);
        at = outward * from_centre + vec2(-outward.y, outward.x) * (along - within) * reach;
        bool is_end = piece < 0 || float(piece) >= count;
        v_point = (is_end ? at - outward * radius : at) / softness;
        rim = is_end ? 0.0 : 2.0 * half_size.y;
        radius = is_end ? half_size.y : radius + half_size.y;
        edge = fill;
        fill *= float(is_end);
    } else if (kind == HALO) {
        // a_form.zw is the corners' radius and the spread, and a_detail.x how far the outer edge drops.
        vec2 outward;
        at = on_outline(piece + int(corner.x > 0.0), half_size, a_form.z, outward);
        at += corner.y > 0.0 ? outward * a_form.w + vec2(0.0, rim) : vec2(0.0);
        fill *= float(corner.y < 0.0);
        v_point = vec2(0.0);
        radius = FAR;
        rim = 0.0;
    } else {
        if (kind == FRAME) {
            // One side of a box, a_form.w deep.
            int end = (piece + int(corner.x > 0.0)) % 4;
            vec2 side = vec2(end == 0 || end == 3 ? 1.0 : -1.0, end < 2 ? 1.0 : -1.0);
            at = side * (half_size + (corner.y > 0.0 ? 0.5 * pixel : -a_form.w));
        }
#ifdef FLAT
        // It has no smoothed edge, so it needs no room for one.
        at = corner * half_size;
#endif
        // There is no distance inside the core, so the rim and the smoothing must fit outside it.
        radius = max(min(max(a_form.z, rim + blur + 0.5 * pixel), min(half_size.x, half_size.y)), 0.0);
        core = (half_size - radius) / softness;
        v_point = at / softness;
    }

    float outer = (radius + 0.5 * pixel) / softness;
    float inner = rim > 0.0 ? outer - rim / softness : FAR;
    vec3 slope = (0.3 * fill.a + 0.05 * fill.rgb) * shade;
    fill.rgb -= slope * at.y / half_size.y;
    if (kind == GLOW) {
        outer = inner = 1.0;
    } else if (rim <= 0.0 && blur > 0.0) {
        // Both ramps together ease the blur's outer end.
        inner = outer;
        edge = fill * 0.7;
    } else if (rim <= 0.0) {
        edge = vec4(0.0);
    }
    v_fill = fill - edge;
    v_rim = edge;
    v_core = core;
    v_edges = vec3(outer, inner, gain);

    centre = stamp.at + turned(centre * stamp.spread, stamp.turn) * scale;
    bool shown = stamp.opacity > 0.0 && a_place.z > 0.0 && a_place.w > 0.0;
    gl_Position = on_screen(centre + turned(at, a_form.y + stamp.spin + stamp.turn) * (shown ? scale : 0.0));
}
