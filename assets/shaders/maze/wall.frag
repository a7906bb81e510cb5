#version 300 es
#include "frame"
#include "light"

uniform sampler2D u_texture;  // see view/holes.py

const float TILE = 4.2;

void main() {
    vec3 face = normalize(v_normal), size = abs(face);
    bool top = size.y > max(size.x, size.z);
    vec3 across = top || size.z > size.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 up = top ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec4 holes = texture(u_texture, vec2(dot(v_point, across), dot(v_point, up)) / TILE + v_marks);
    // Holes fade out on the rounded edges, where the texture changes sides.
    float flatness = smoothstep(0.8, 0.98, max(size.y, max(size.x, size.z)));
    vec2 slope = (holes.rg * 2.0 - 1.0) * flatness;
    float depth = holes.b * flatness;
    vec3 tilt = across * slope.x + up * slope.y;
    vec3 normal = normalize(face * (1.0 - 0.5 * dot(slope, slope)) + tilt);

    // Light that has been through cheese is deeper in colour, as in the holes and the shade.
    vec3 colour = v_paint.rgb * (0.88 + 0.24 * holes.a) * mix(vec3(1.0), vec3(0.8, 0.52, 0.25), depth);
    float overhang = 1.0 - depth * smoothstep(-0.25, 0.3, -dot(tilt, SUN)) * 0.8;
    float sun = max(dot(normal, SUN), 0.0) * smoothstep(0.0, 0.2, dot(face, SUN)) * sunlit() * overhang;
    float foot = 0.62 + 0.38 * smoothstep(0.0, 1.1, v_point.y);
    vec3 shade = (ambient(normal) + vec3(0.16, 0.07, 0.0) + 0.1 * normal.y - 0.05 * normal.x) * foot;
    finish(colour * (shade + SUNLIGHT * sun * 0.85));
}
