// Light from the sky, the ground and the sun; then tone mapping and fog.
in vec3 v_point;
in vec3 v_normal;
in vec4 v_paint;
in vec2 v_marks;
in vec3 v_shadow;

uniform highp sampler2DShadow u_shadows;
out vec4 o_colour;

const vec3 SUNLIGHT = vec3(1.0, 0.86, 0.66) * 0.95;
const vec3 SKYLIGHT = vec3(0.36, 0.34, 0.50);
const vec3 GROUNDLIGHT = vec3(0.30, 0.25, 0.24);

float sunlit() {
    vec3 apart = vec3(u_ahead.w * vec2(0.75, 1.0), 0.0);
    float lit = 0.5 * (texture(u_shadows, v_shadow + apart) + texture(u_shadows, v_shadow - apart));
    // The map ends at the outer wall.
    vec2 off_centre = abs(v_shadow.xy - 0.5);
    return max(lit, step(0.495, max(off_centre.x, off_centre.y)));
}

vec3 ambient(vec3 normal) {
    return mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5);
}

// Narkowicz's fit to the ACES curve. A square root stands in for the screen's gamma.
vec3 tone_mapped(vec3 light) {
    light *= 0.8;
    return sqrt(clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0));
}

void finish(vec3 light) {
    vec3 away = v_point - u_clear.xyz;
    float depth = dot(away, away) * u_clear.w;
    o_colour = vec4(mix(u_haze.rgb, tone_mapped(light), 1.0 / (1.0 + depth * (0.35 + depth))), 1.0);
}
