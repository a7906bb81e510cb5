#version 300 es
precision highp float;

in vec2 v_at;
in vec2 v_point;         // in pixels from the centre
flat in vec3 v_outline;  // half the rectangle between the corners' centres, and how far it reaches past that
flat in vec4 v_tint;
flat in float v_sharp;

uniform sampler2D u_texture;
out vec4 o_colour;

void main() {
    vec2 texels = vec2(textureSize(u_texture, 0));
    o_colour = texture(u_texture, v_sharp > 0.5 ? (floor(v_at * texels) + 0.5) / texels : v_at) * v_tint;
    o_colour.a *= clamp(v_outline.z - length(max(abs(v_point) - v_outline.xy, 0.0)), 0.0, 1.0);
}
