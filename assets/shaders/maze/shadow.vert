#version 300 es
#include "frame"
#include "pose"

void main() {
    pose_actor();
    gl_Position = vec4(on_shadow_map(point) * 2.0 - 1.0, 1.0);
}
