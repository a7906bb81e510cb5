#version 300 es
#include "frame"
#include "light"

// A gingham tablecloth. The marks are how much of the sky a point sees, and how much of the cheese's glow.
const float CHECK = 2.0, THREADS = 18.0;
// The checks pass five times a second under a running mouse, so they differ in hue and hardly in brightness.
const vec3 LINEN = vec3(0.40, 0.42, 0.47), GLOW = vec3(0.5, 0.31, 0.07);

// From -0.5 to 0.5 and back, with edges a pixel wide. It fades where a pixel is too wide to show it.
vec2 bands(vec2 at, vec2 pixel) {
    return clamp((abs(fract(at) - 0.5) - 0.25) / pixel, -0.5, 0.5) * clamp(1.6 - 3.2 * pixel, 0.0, 1.0);
}

void main() {
    vec2 at = v_point.xz / CHECK, pixel = fwidth(at) + 0.003;
    vec2 dyed = bands(at, pixel), thread = bands(at * THREADS, pixel * THREADS);
    float dye = 0.5 + 0.5 * (dyed.x + dyed.y);
    vec3 colour = mix(LINEN, v_paint.rgb, dye * (1.3 - 0.3 * dye)) * (1.0 + 0.07 * (thread.x + thread.y));
    float open = v_marks.x;
    vec3 light = SKYLIGHT * (1.4 + 0.3 * open) + SUNLIGHT * sunlit() * (0.36 + 0.08 * open);
    finish(colour * light + GLOW * v_marks.y);
}
