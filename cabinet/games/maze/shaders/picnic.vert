#version 300 es
#include "frame"
#include "constants"
#include "light"
#include "gloss"

layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_paint;

void main() {
    light_vertex(a_point, a_normal, a_paint, vec2(0.0), 1.0, 1.0);
}
