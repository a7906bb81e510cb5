#version 300 es
#include "frame"

in vec3 v_ray;
out vec4 o_colour;

const vec3 DUSK = vec3(0.36, 0.22, 0.62), NIGHT = vec3(0.09, 0.09, 0.32);

void main() {
    vec3 ray = normalize(v_ray);
    vec3 sky = mix(mix(u_haze.rgb, DUSK, smoothstep(0.0, 0.2, ray.y)), NIGHT, smoothstep(0.12, 0.6, ray.y));
    // A star in some of the cells of a lattice that the sky's dome cuts through.
    vec3 cell = floor(ray * 42.0);
    float luck = fract(sin(dot(cell, vec3(12.9, 78.2, 37.7))) * 437.5);
    float star = 1.0 - smoothstep(0.03, 0.14, distance(ray * 42.0, cell + 0.3 + 0.4 * luck));
    o_colour = vec4(mix(sky, u_haze.rgb, u_haze.a) + star * smoothstep(0.06, 0.3, ray.y), 1.0);
}
