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

    // Near walls rush past the camera, where steps in brightness would flicker. So contrast grows with distance.
    vec3 away = v_point - u_eye.xyz;
    float far = clamp(dot(away, away) / 140.0 - 0.15, 0.0, 1.0);
    // Light that has been through cheese is deeper in colour, as in the holes and the shade.
    vec3 hole = vec3(0.95, 0.66, 0.3) - 0.2 * far;
    vec3 colour = v_paint.rgb * (0.88 + 0.24 * holes.a) * mix(vec3(1.0), hole, depth);
    float overhang = 1.0 - depth * smoothstep(-0.25, 0.3, -dot(tilt, SUN)) * 0.8;
    float sun = clamp(dot(normal, SUN), 0.0, 0.45 + 0.55 * far) * smoothstep(0.0, 0.2, dot(face, SUN));
    float foot = 0.72 + 0.28 * smoothstep(0.0, 1.1, v_point.y);
    vec3 shade = (vec3(0.72, 0.46, 0.3) + vec3(0.04, 0.06, 0.3) * normal.y - 0.05 * normal.x) * foot;
    finish(colour * (shade * (1.0 - 0.2 * far) + SUNLIGHT * sun * sunlit() * overhang * (0.6 + 0.25 * far)));
}
