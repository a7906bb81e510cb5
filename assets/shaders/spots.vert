#version 300 es
#include "constants"
#include "view"
#include "backdrop"

// The faint spots that drift across the sky, for round.frag. a_form.xy is how many lie in a row, and how far apart.
out vec2 v_point;
out vec4 v_fill;
flat out vec3 v_edges;

void main() {
    int spot = gl_VertexID / 6, columns = int(a_form.x), row = spot / columns;
    vec2 centre = vec2(float(spot % columns) + 0.5 * float(row & 1), 0.5 * float(row - 1)) * a_form.y;
    // They move a whole number of places while the clock goes round once.
    centre -= fract(a_form.z * u_clock.x / CLOCK_PERIOD_S * vec2(211.0, 120.0)) * a_form.y;
    vec2 share = centre / u_screen.xy, across = share * 2.0 - 1.0;
    float radius = 5.6 + 8.6 * dot(across, across), softness = 1.5 * u_screen.z;
    vec2 at = (listed_corner() * 2.0 - 1.0) * radius;
    v_point = at / softness;
    v_fill = vec4(vec3(0.028 * weights(share).y), 0.0);
    v_edges = vec3(radius / softness);
    gl_Position = on_screen(centre + at);
}
