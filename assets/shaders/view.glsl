// What every 2D vertex shader starts with: the screen, and one instance of seven vectors.
layout(std140) uniform View {
    vec4 u_turn;    // the screen's rotation, as a 2 x 2 matrix
    vec4 u_screen;  // width and height in units, units to a pixel, and 0
    vec4 u_clock;   // seconds, and three spare
};

layout(location = 0) in vec4 a_place;
layout(location = 1) in vec4 a_form;
layout(location = 2) in vec4 a_fill;
layout(location = 3) in vec4 a_rim;
layout(location = 4) in vec4 a_detail;
layout(location = 5) in vec4 a_more;
layout(location = 6) in vec4 a_most;

vec4 on_screen(vec2 at) {
    vec2 upright = (at / u_screen.xy * 2.0 - 1.0) * vec2(1.0, -1.0);
    // A driver drops an attribute that a shader never reads, and zengl then refuses to bind it.
    float zero = u_screen.w * (a_place.x + a_form.x + a_fill.x + a_rim.x + a_detail.x + a_more.x + a_most.x);
    return vec4(mat2(u_turn.xy, u_turn.zw) * upright, zero, 1.0);
}

vec2 turned(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c) * point;
}

// This vertex of a strip of 4 that is a square, from -1 to 1.
vec2 square_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}

// The same for a strip of 8, an octagon round a disc of radius 1. It has a sixth fewer pixels.
vec2 octagon_corner() {
    float down = float(gl_VertexID >> 1) - 1.5;
    vec2 corner = abs(down) > 1.0 ? vec2(0.4143, 1.0) : vec2(1.0, 0.4143);
    return corner * vec2(float(gl_VertexID & 1) * 2.0 - 1.0, sign(down));
}

// In a list of triangles that makes many squares, from 0 to 1: this vertex's corner of square gl_VertexID / 6.
vec2 listed_corner() {
    int vertex = gl_VertexID % 6;
    int corner = vertex < 3 ? vertex : vertex - 2;
    return vec2(corner & 1, corner >> 1);
}
