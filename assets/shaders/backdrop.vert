#version 300 es
#include "constants"
#include "view"
#include "backdrop"

// The grading is worked out at the corners of a grid over the screen, cut down to the part whose corners
// are a_place. Four of its rows lie where the feathering starts and ends.
out vec2 v_at;
out vec4 v_fill;  // the sky's light, and the picture's weight

void main() {
    int cell = gl_VertexID / 6;
    vec2 node = vec2(cell % GRID, cell / GRID) + listed_corner();
    float row = node.y / float(GRID) * 5.0;
    vec2 edges = a_form.w > 0.0 ? (vec2(0.0, a_form.w) - a_detail.y) / (a_detail.w - a_detail.y) : vec2(0.2, 0.4);
    float from_edge = min(row, 5.0 - row);
    vec3 passed = clamp(from_edge - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    float down = dot(passed, vec3(edges.x, edges.y - edges.x, 1.0 - 2.0 * edges.y));
    vec2 at = vec2(node.x / float(GRID), row > 2.5 ? 1.0 - down : down) * u_screen.xy;
    at = clamp(at, a_place.xy, a_place.zw);

    vec2 share = at / u_screen.xy, weight = weights(share);
    v_at = in_picture(share);
    v_fill = vec4(mix(a_rim.rgb, a_fill.rgb, share.y) * weight.y, weight.x);
    gl_Position = on_screen(at);
}
