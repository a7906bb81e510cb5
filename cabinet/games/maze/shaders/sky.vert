#version 300 es
#include "frame"

// A dome round the eye, behind everything. The first mark is the brightness of a star.
const vec3 NIGHT = vec3(0.09, 0.09, 0.32);

layout(location = 0) in vec3 a_point;
layout(location = 4) in vec4 a_tags;

out vec4 v_colour;

void main() {
    vec3 sky = mix(mix(u_haze.rgb, u_dusk.rgb, smoothstep(0.0, 0.2, a_point.y)), NIGHT, smoothstep(0.12, 0.6, a_point.y));
    v_colour = vec4(mix(sky, u_haze.rgb, u_haze.a) + a_tags.z, 0.0);
    vec4 clip = u_to_clip * vec4(a_point, 0.0);
    gl_Position = vec4(clip.xy, clip.w * 0.99999, clip.w);
}
