#version 300 es
#include "frame"
#include "pose"

out vec2 v_marks;

void main() {
    pose_actor();
    v_marks = a_tags.zw;
    gl_Position = u_to_clip * vec4(point, 1.0);
}
