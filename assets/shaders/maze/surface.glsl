// What a vertex shader hands to light.glsl.
const float NORMAL_BIAS = 0.04, DEPTH_BIAS = -0.0005;

layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_paint;  // colour and gloss

out vec3 v_point;
out vec3 v_normal;
out vec4 v_paint;
out vec2 v_marks;
out vec3 v_shadow;

void hand_over(vec3 point, vec3 normal, vec2 marks) {
    v_point = point;
    v_normal = normal;
    v_paint = a_paint;
    v_marks = marks;
    v_shadow = on_shadow_map(point + normal * NORMAL_BIAS) + vec3(0.0, 0.0, DEPTH_BIAS);
    gl_Position = u_to_clip * vec4(point, 1.0);
}
