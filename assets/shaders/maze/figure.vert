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
    // A shut eye is a dark line.
    if (int(a_hinge.w) == EYE && u_poses[actor].head.w < 0.3) v_paint = vec4(0.01, 0.008, 0.02, 0.0);
}
