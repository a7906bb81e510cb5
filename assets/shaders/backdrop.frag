#version 300 es
#include "quad"

// The night sky, with the camera's picture over it.
// v_form.z is the time, v_fill the sky's lower colour and the picture's opacity, v_rim its upper colour and
// the picture's brightness.
void main() {
    vec2 across = v_point / v_place.xy;
    vec3 sky = mix(v_rim.rgb, v_fill.rgb, across.y * 0.5 + 0.5);
    vec2 lattice = (v_point + v_form.z * vec2(7.0, 4.0)) / 96.0;
    vec2 cell = fract(vec2(lattice.x + lattice.y, lattice.x - lattice.y) * 0.7071) - 0.5;
    float spot = 0.05 + 0.09 * dot(across, across);
    sky += 0.028 * covered(length(cell) - spot, v_place.z / 70.0);

    vec2 at = mix(v_detail.xy, v_detail.zw, across * 0.5 + 0.5);
    vec3 camera = textureLod(u_texture, at, 0.0).rgb * v_rim.a;
    // Shadows take the sky's colour, so that any room looks like part of the game.
    camera += sky * (1.0 - v_rim.a);
    // The picture fades out only where a tall screen has had to show less than a screenful of it.
    float within = clamp((0.5 - abs(at.y - 0.5)) / max(v_form.w, 1e-4) + step(v_form.w, 0.0), 0.0, 1.0);

    float vignette = 1.0 - 0.19 * dot(across, across);
    o_colour = vec4(mix(sky, camera, v_fill.a * within) * vignette, 1.0);
}
