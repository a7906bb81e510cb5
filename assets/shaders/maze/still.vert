#version 300 es
#include "frame"
#include "surface"

layout(location = 0) in vec3 a_point;
layout(location = 4) in vec4 a_tags;

void main() {
    hand_over(a_point, a_normal, a_tags.zw);
}
