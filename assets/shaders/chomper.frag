#version 300 es
#include "quad"

// A chomper, in a space where its body has radius 1. See art/avatar.py for the instance.
flat in vec4 v_more;  // the centres of the two drawn eyes
flat in vec4 v_most;  // how open the eyes are, the smile, how open a front-on mouth is, and opacity

const vec3 INK = vec3(0.05, 0.055, 0.17);
const vec3 TOOTH = vec3(1.0, 0.98, 0.93);
const float RIM = 0.075;

vec3 overlay(vec3 base, vec3 tint) {
    return mix(2.0 * base * tint, 1.0 - 2.0 * (1.0 - base) * (1.0 - tint), step(0.5, base));
}

float face_brightness() {
    vec3 sum = vec3(0.0);
    for (int cheek = 0; cheek < 4; cheek++) {
        vec2 at = vec2(cheek % 2 == 0 ? 0.36 : 0.64, cheek < 2 ? 0.24 : 0.54);
        sum += textureLod(u_texture, mix(v_detail.xy, v_detail.zw, at), 0.0).rgb;
    }
    return dot(sum, vec3(0.3, 0.59, 0.11)) / 4.0;
}

vec3 with_eye(vec3 colour, vec2 from_centre, vec2 gaze, float pixel) {
    float openness = v_most.x;
    float outside = outside_box(from_centre, vec2(0.2, 0.235 * openness * openness), 1.0);
    vec2 from_pupil = from_centre - gaze * 0.075;
    vec3 eye = mix(vec3(1.0), INK, covered(length(from_pupil) - 0.11, pixel));
    eye = mix(eye, vec3(1.0), covered(length(from_pupil + vec2(0.035, 0.045)) - 0.036, pixel));
    colour = mix(colour, INK, covered(outside - 0.042, pixel));
    return mix(colour, eye, covered(outside, pixel) * step(0.3, openness));
}

vec3 with_front_mouth(vec3 colour, vec2 point, float pixel) {
    vec2 from_lips = point - vec2(0.0, 0.36);
    from_lips.y += v_most.y * (from_lips.x * from_lips.x * 1.5 - 0.06);
    float gape = 0.04 + 0.24 * v_most.z;
    float outside = outside_box(from_lips - vec2(0.0, gape * 0.4), vec2(0.32, gape), 1.0);
    vec3 mouth = mix(INK, vec3(0.95, 0.35, 0.45), covered(length(from_lips - vec2(0.0, 0.42)) - 0.22, pixel));
    colour = mix(colour, INK, covered(outside, pixel));
    return mix(colour, mouth, covered(outside + 0.04, pixel));
}

void main() {
    vec2 point = v_point / v_place.xy;
    float pixel = v_place.z / min(v_place.x, v_place.y) * 1.2;
    float heading = v_form.x, half_wedge = v_form.z, tint = v_form.w;
    bool faces_us = half_wedge <= 0.0;
    vec2 ahead = faces_us ? vec2(0.0) : vec2(cos(heading), sin(heading));

    float depth = sqrt(max(1.0 - dot(point, point), 0.0));
    float light = dot(vec3(point, depth), vec3(-0.35, -0.6, 0.72));
    vec3 colour;
    if (tint > 0.0) {
        vec3 face = cropped().rgb;
        // A face in shadow is lifted until its features show, but not so far that dark skin turns pale.
        face = pow(face + 1e-4, vec3(clamp(-1.3 / log2(clamp(face_brightness(), 0.02, 0.9)), 0.65, 1.0)));
        float grey = dot(face, vec3(0.3, 0.59, 0.11));
        colour = mix(face, overlay(mix(face, vec3(grey), 0.6), v_fill.rgb), tint);
        colour = mix(colour, v_fill.rgb * (0.85 + 0.25 * light), smoothstep(0.74, 0.88, length(point)));
    } else {
        colour = v_fill.rgb * (0.7 + 0.36 * light) + 0.3 * pow(max(light, 0.0), 14.0);
        colour = with_eye(colour, point - v_more.xy, ahead, pixel);
        colour = with_eye(colour, point - v_more.zw, ahead, pixel);
        if (faces_us) colour = with_front_mouth(colour, point, pixel);
    }

    float outside = length(point) - 1.0;
    vec4 teeth = vec4(0.0);
    if (!faces_us) {
        // Both jaws are folded into one, and measured along and off its edge.
        vec2 folded = vec2(dot(point, ahead) - 0.04, abs(point.y * ahead.x - point.x * ahead.y));
        vec2 jaw = vec2(cos(half_wedge), sin(half_wedge));
        float along = dot(folded, jaw), off = folded.x * jaw.y - folded.y * jaw.x;
        float in_mouth = along < 0.0 ? -length(folded) : off;
        float corner = max(0.12 - abs(outside - in_mouth), 0.0);
        outside = max(outside, in_mouth) + corner * corner / 0.48;
        float tooth = outside_box(vec2(abs(along - 0.6) - 0.125, off), vec2(0.095, 0.13), 0.08);
        teeth = vec4(mix(INK, TOOTH, covered(tooth, pixel)), 1.0) * covered(tooth - 0.04, pixel);
    }
    colour = mix(v_rim.rgb, colour, covered(outside + RIM, pixel));
    o_colour = mix(teeth, vec4(colour, 1.0), covered(outside, pixel)) * v_most.w;
}
