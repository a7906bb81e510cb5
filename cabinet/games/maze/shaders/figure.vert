#version 300 es
#include "frame"
#include "constants"
#include "light"
#include "gloss"
#include "pose"

layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_paint;

// The animals and the cheese. The marks are a cat's stripes.
void main() {
    normal = a_normal;
    pose_actor();
    int actor = int(a_tags.x);
    bool eye = int(a_hinge.w) == EYE;
    vec4 colour = u_poses[actor].colour, paint = a_paint;
    if (a_tags.y > 0.5) paint.rgb = colour.rgb * colour.rgb;
    // A shut eye is a dark line.
    if (eye && u_poses[actor].head.w < 0.3) paint = vec4(0.01, 0.008, 0.02, 0.0);
    float near = clamp(2.2 - 0.4 * distance(u_eye.xyz, point), 0.0, 1.0);
    float lit = clamp((point.y - colour.a) * 2.5 + 1.0, 0.0, 1.0);
    light_vertex(point, normal, paint, a_tags.zw, lit, actor >= FIRST_CAT && !eye ? near : 0.0);
}
