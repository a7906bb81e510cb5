// Light, tone mapping and fog are worked out at each vertex: a Pi 4 has no time for them at each pixel.
const vec3 SUNLIGHT = vec3(1.0, 0.86, 0.66) * 0.95;

// Narkowicz's fit to the ACES curve. A square root stands in for the screen's gamma.
vec3 tone_mapped(vec3 light) {
    light *= 0.8;
    return sqrt(clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0));
}

// How much of a point the fog lets through.
float clearness(vec3 point) {
    vec3 away = point - u_clear.xyz;
    float depth = dot(away, away) * u_clear.w;
    return 1.0 / (1.0 + depth * (0.35 + depth));
}
