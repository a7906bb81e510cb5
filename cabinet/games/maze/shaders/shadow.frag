#version 300 es
precision highp float;

out vec4 o_colour;

// The blend subtracts this as far as the floor's alpha says it is sunlit, and clears that alpha.
// So a pixel is darkened once, however many triangles and walls shade it.
void main() {
    o_colour = vec4(0.24, 0.27, 0.11, 0.0);
}
