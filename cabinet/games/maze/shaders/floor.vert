#version 300 es
#include "frame"
#include "constants"
#include "light"

// The tablecloth. Its first mark is how much the cheese's glow washes it out.
const vec3 GLOW = vec3(0.88, 0.82, 0.8);

layout(location = 0) in vec3 a_point;
layout(location = 4) in vec4 a_tags;

out vec2 v_cloth;
out vec2 v_lightmap;
out vec4 v_fog;  // what is added, and half of what is let through

void main() {
    float clear = clearness(a_point);
    v_cloth = a_point.xz / CHECK;
    v_lightmap = (a_point.xz - u_mapped.xy) / u_mapped.zw;
    v_fog = vec4(mix(u_haze.rgb, GLOW * a_tags.z, clear), 0.5 * clear * (1.0 - a_tags.z));
    gl_Position = u_to_clip * vec4(a_point, 1.0);
}
