// Lights a vertex of an animal, the cheese or the picnic, for figure.frag.
const vec3 SKYLIGHT = vec3(0.36, 0.34, 0.50), GROUNDLIGHT = vec3(0.30, 0.25, 0.24);

out vec3 v_colour;
out vec4 v_shine;    // how far the normal is from mirroring the sun, and the highlight's strength
out vec2 v_stripes;  // their phase and depth

// `paint` is a colour and a gloss. `glare` dims white, which would flash as it sweeps past.
void light_vertex(vec3 point, vec3 normal, vec4 paint, vec2 stripes, float lit, float glare) {
    vec3 to_eye = normalize(u_eye.xyz - point);
    vec3 colour = paint.rgb / (1.0 + glare * 2.2 * max(dot(paint.rgb, vec3(0.21, 0.72, 0.07)) - 0.25, 0.0));
    float facing = max(dot(normal, to_eye), 0.0), clear = clearness(point);
    // The sun wraps round a little, as on fur, and a light at the camera keeps faces clear in the shade.
    float sun = max(dot(normal, SUN) * 0.8 + 0.2, 0.0) * lit;
    vec3 light = colour * (mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5) * 0.8 + SUNLIGHT * sun + 0.2 * facing);
    // Only the outermost vertices are edge on, and their rim light is spread over a whole triangle.
    float rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing) * 0.7;
    light += rim * (0.12 + colour * 0.4) * vec3(1.0, 0.8, 1.0) * (0.6 + 0.4 * normal.y);
    v_colour = mix(u_haze.rgb, tone_mapped(paint.a < 0.0 ? paint.rgb * 1.8 : light), clear);
    v_shine = vec4((normal - normalize(SUN + to_eye)) * 2.7, paint.a < 0.0 ? 0.0 : paint.a * (0.4 + 0.55 * lit) * clear);
    v_stripes = vec2(stripes.x, stripes.y * clear * 0.62);
    gl_Position = u_to_clip * vec4(point, 1.0);
}
