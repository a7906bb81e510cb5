#version 300 es
#include "frame"

// The face on the cheese when there is no portrait. The marks run from -1 to 1 across it.
in vec2 v_marks;
out vec4 o_colour;

const vec3 INK = vec3(0.2, 0.08, 0.1), SKIN = vec3(1.0, 0.84, 0.3);

vec3 over(vec3 under, vec3 colour, float outside) {
    return mix(colour, under, clamp(outside / fwidth(v_marks.y) + 0.5, 0.0, 1.0));
}

vec3 drawn(vec2 at) {
    vec2 folded = vec2(abs(at.x), at.y);
    vec3 colour = SKIN * (1.03 - 0.12 * dot(at, at));
    colour = mix(colour, vec3(1.0, 0.5, 0.4), 0.8 * (1.0 - smoothstep(0.06, 0.22, distance(folded, vec2(0.62, -0.1)))));
    float open = fract(u_eye.w * 0.3 + 0.5) < 0.04 ? 0.2 : 1.0;
    colour = over(colour, INK, (length((folded - vec2(0.33, 0.26)) / vec2(0.8, 1.15 * open)) - 0.17) * 0.8);
    colour = over(colour, vec3(1.0), distance(vec2(at.x - sign(at.x) * 0.33, at.y), vec2(-0.04, 0.34)) - 0.05 * open);
    float mouth = max(length(at - vec2(0.0, -0.15)) - 0.47, at.y + 0.2 - 0.25 * at.x * at.x);
    vec3 within = over(INK, vec3(1.0, 0.4, 0.45), distance(at, vec2(0.0, -0.7)) - 0.28);
    within = over(within, vec3(1.0), -at.y - 0.32 + 0.25 * at.x * at.x);
    return over(over(colour, INK, mouth - 0.03), within, mouth + 0.015);
}

void main() {
    o_colour = vec4(drawn(v_marks) * (1.0 - 0.2 * smoothstep(0.8, 1.0, length(v_marks))), 0.0);
}
