#version 300 es
precision highp float;

// The picture on the cheese. The marks run from -1 to 1 across it.
in vec2 v_marks;
uniform sampler2D u_portrait;
out vec4 o_colour;

// It is not lit or tone mapped, so that a person's skin keeps its own colour.
void main() {
    // Two samples, since mipmaps would keep a face after the picture is wiped.
    vec2 at = v_marks * vec2(0.5, -0.5) + 0.5, apart = fwidth(at) * 0.25;
    vec3 sum = texture(u_portrait, at + apart).rgb + texture(u_portrait, at - apart).rgb;
    o_colour = vec4(sum * min(0.68 - 0.28 * dot(v_marks, v_marks), 0.5), 0.0);
}
