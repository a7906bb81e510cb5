#version 300 es
#include "frame"
#include "light"

// The animals, the cheese and the picnic. The marks are the phase and depth of a cat's stripes.
void main() {
    vec3 normal = normalize(v_normal), to_eye = normalize(u_eye.xyz - v_point);
    float stripe = smoothstep(0.28, 0.34, abs(fract(v_marks.x) - 0.5)) * v_marks.y;
    vec3 colour = v_paint.rgb * (1.0 - stripe * vec3(1.0, 1.2, 1.1));
    float gloss = max(v_paint.a, 0.0), lit = sunlit(), facing = max(dot(normal, to_eye), 0.0);
    // The sun wraps round a little, as on fur, and a light at the camera keeps faces clear in the shade.
    float sun = max(dot(normal, SUN) * 0.8 + 0.2, 0.0) * lit;
    vec3 light = colour * (ambient(normal) * 0.8 + SUNLIGHT * sun + 0.2 * facing);
    float rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    light += rim * (0.12 + colour * 0.4) * vec3(1.0, 0.8, 1.0) * (0.6 + 0.4 * normal.y);
    light += gloss * pow(max(dot(normal, normalize(SUN + to_eye)), 0.0), 50.0) * (0.25 + 0.75 * lit);
    finish(v_paint.a < 0.0 ? colour * 1.8 : light);
}
