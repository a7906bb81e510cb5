#version 300 es
#include "constants"
precision highp float;
#define PASSED in
#include "chomper"

uniform sampler2D u_texture;
out vec4 o_colour;

const vec3 INK = vec3(0.05, 0.055, 0.17);
const vec3 TOOTH = vec3(1.0, 0.98, 0.93);
const vec3 TONGUE = vec3(0.95, 0.35, 0.45);
const float RIM = 0.075;

// How much of a pixel is covered, given how far it is inside an edge.
float covered(float inside) {
    return clamp(inside * v_look.x + 0.5, 0.0, 1.0);
}

// Near a circle's edge this is the distance inside it, and it needs no root.
float in_circle(vec2 from_centre, float radius) {
    return (radius * radius - dot(from_centre, from_centre)) * (0.5 / radius);
}

#ifdef LIVE
vec3 skin(float reach_squared) {
    vec3 face = texture(u_texture, v_at).rgb;
    float grey = dot(face, vec3(0.3, 0.59, 0.11));
    float gain = v_grading.x + v_grading.y * inversesqrt(grey + 0.004);
    grey *= gain;
    // The tint is laid over the face's middle tones, so its lights and darks stay.
    face = face * (gain * v_grading.z) + grey * v_grading.w + v_tint * min(grey, 1.0 - grey);
    return mix(face, v_body, clamp(reach_squared * 5.5 - 3.1, 0.0, 1.0));
}
#else
vec3 skin(float reach_squared) {
    float light = dot(vec3(v_point, sqrt(max(1.0 - reach_squared, 0.0))), vec3(-0.35, -0.6, 0.72));
    float shine = max(light * 2.35 - 1.49, 0.0);
    shine *= shine;
    vec3 colour = v_body * (0.7 + 0.36 * light) + shine * shine * 0.55;

    // Only the nearer eye is drawn.
    vec2 from_eye = v_eyes.x > 0.0 ? v_eyes - v_eye.xy : v_eyes + v_eye.xy;
    vec2 from_pupil = from_eye - v_eye.zw;
    from_eye.y *= v_lids.x;
    float off_eye = dot(from_eye, from_eye);
    float white = min((v_lids.y - off_eye) * 2.5, max(-in_circle(from_pupil, 0.11), in_circle(from_pupil + vec2(0.035, 0.045), 0.036)));
    float ink = (0.0586 - off_eye) * 2.07;
#ifdef WEDGE
    return mix(colour, INK, covered(ink)) + (1.0 - INK) * covered(white);
#else
    vec2 from_lips = vec2(v_point.x, v_point.y - 0.36 + v_mouth.x * (v_point.x * v_point.x * 1.5 - 0.06));
    float gape = v_mouth.y;
    float mouth = gape - length(vec2(max(abs(from_lips.x) - 0.32 + gape, 0.0), from_lips.y - gape * 0.4));
    float tongue = min(mouth - 0.04, in_circle(from_lips - vec2(0.0, 0.42), 0.22));
    return mix(colour, INK, covered(max(ink, mouth))) + (1.0 - INK) * covered(white) + (TONGUE - INK) * covered(tongue);
#endif
}
#endif

void main() {
    float reach_squared = dot(v_point, v_point);
    float inside = 1.0 - sqrt(reach_squared);
    vec3 colour = skin(reach_squared), rim = v_rim;
#ifdef WEDGE
    float in_throat = inside + v_jaw.z - 1.0;
    // Both jaws are folded into one, and measured along its edge and into it.
    vec2 folded = vec2(v_heading.x, abs(v_heading.y));
    float along = dot(folded, v_jaw.xy), into = folded.y * v_jaw.x - folded.x * v_jaw.y;
    float in_jaw = length(vec2(min(along, 0.0), into)) * (into < 0.0 ? -1.0 : 1.0);
    float corner = max(0.12 - abs(inside - in_jaw), 0.0);
    inside = min(inside, in_jaw) - corner * corner / 0.48;
    float tooth = 0.09 - length(vec2(abs(along - 0.6) - 0.125, max(abs(into) - 0.045, 0.0)));
    rim = mix(mix(INK, TOOTH, covered(tooth)), rim, covered(max(inside, -0.06 - tooth)));
    o_colour = vec4(mix(rim, colour, covered(inside - RIM)), covered(max(max(inside, in_throat), tooth + 0.04)) * v_look.y);
#else
    o_colour = vec4(mix(rim, colour, covered(inside - RIM)), covered(inside) * v_look.y);
#endif
}
