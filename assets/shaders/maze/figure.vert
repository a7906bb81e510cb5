#version 300 es
#include "frame"
#include "pose"
#include "surface"

void main() {
    normal = a_normal;
    pose_actor();
    hand_over(point, normal, a_tags.zw);
    // The map is too coarse for the shadow of an ear on a head, so only what is well above a point shades it.
    v_shadow.z -= 0.09;
    int actor = int(a_tags.x);
    if (a_tags.y > 0.5) v_paint.rgb = pow(u_poses[actor].colour.rgb, vec3(2.2));
    // White would flash as it sweeps past: a cat's hat near the camera, or the picnic against the night sky.
    float near = 1.0 - smoothstep(3.0, 5.5, distance(u_eye.xyz, point));
    float glare = actor == PICNIC ? 1.0 : actor >= FIRST_CAT && int(a_hinge.w) != EYE ? near : 0.0;
    if (v_paint.a >= 0.0) v_paint.rgb /= 1.0 + glare * 2.2 * max(dot(v_paint.rgb, vec3(0.21, 0.72, 0.07)) - 0.25, 0.0);
    // A shut eye is a dark line.
    if (int(a_hinge.w) == EYE && u_poses[actor].head.w < 0.3) v_paint = vec4(0.01, 0.008, 0.02, 0.0);
}
