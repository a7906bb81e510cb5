#version 300 es
#include "frame"
#include "light"

// A gingham tablecloth. The first mark is how much of the sky a point sees.
const float CHECK = 2.0;
const vec3 LINEN = vec3(0.62, 0.68, 0.74);

// 0 and 1 in turn, fading to a half where a pixel is too wide to show them.
vec2 bands(vec2 at) {
    vec2 pixel = fwidth(at);
    vec2 sharp = clamp((abs(fract(at) - 0.5) - 0.25) / (pixel + 0.008) + 0.5, 0.0, 1.0);
    return mix(sharp, vec2(0.5), smoothstep(0.2, 0.5, pixel));
}

void main() {
    vec2 dyed = bands(v_point.xz / CHECK), thread = bands(v_point.xz * 9.0);
    float dye = 0.5 * (dyed.x + dyed.y);
    vec3 colour = mix(LINEN, v_paint.rgb * 0.55, dye * (1.7 - 0.7 * dye));
    colour *= 0.93 + 0.07 * (thread.x + thread.y);
    float open = v_marks.x;
    vec3 light = SKYLIGHT * (0.4 + 0.5 * open) + SUNLIGHT * SUN.y * sunlit() * (0.55 + 0.3 * open);
    vec2 from_cheese = v_point.xz - u_poses[CHEESE].place.xz;
    finish(colour * light + vec3(1.0, 0.62, 0.14) * 0.5 / (1.0 + 0.06 * pow(dot(from_cheese, from_cheese), 2.0)));
}
