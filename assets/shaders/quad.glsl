// What every fragment shader behind quad.vert starts with. Colours leave multiplied by their opacity.
precision highp float;

in vec2 v_point;
flat in vec4 v_place;
flat in vec4 v_form;
flat in vec4 v_fill;
flat in vec4 v_rim;
flat in vec4 v_detail;

uniform sampler2D u_texture;
out vec4 o_colour;

// How much of a pixel is covered, given its distance outside an edge.
float covered(float outside, float softness) {
    return clamp(0.5 - outside / softness, 0.0, 1.0);
}

float outside_box(vec2 point, vec2 half_size, float radius) {
    radius = min(radius, min(half_size.x, half_size.y));
    vec2 beyond = abs(point) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The texture, where v_detail holds the corners of the part that fills the rectangle.
vec4 cropped() {
    return textureLod(u_texture, mix(v_detail.xy, v_detail.zw, v_point / v_place.xy * 0.5 + 0.5), 0.0);
}

// The same, for a part whose neighbours must not blend into its edge.
vec4 cut_out() {
    vec2 at = mix(v_detail.xy, v_detail.zw, v_point / v_place.xy * 0.5 + 0.5);
    vec2 edge = 0.5 / vec2(textureSize(u_texture, 0));
    vec2 least = min(v_detail.xy, v_detail.zw) + edge, most = max(v_detail.xy, v_detail.zw) - edge;
    return textureLod(u_texture, min(max(at, least), most), 0.0);
}
