// What every shader of the maze starts with. view/world.py and view/poses.py fill the block.
precision highp float;

struct Pose {
    vec4 place;   // position, and the way it faces
    vec4 gait;    // the phase of its stride, how hard it runs, its lean, and its squash
    vec4 head;    // turn, tilt and nod, and how open the eyes are
    vec4 mood;    // how far the arms are raised, the phase of the tail, how dizzy it is, and how much dust it raises
    vec4 neck;    // where the head turns, and the size of the whole
    vec4 colour;  // of its player
};

layout(std140) uniform Frame {
    mat4 u_to_clip;
    vec4 u_eye;    // and the time, which reduced motion holds still
    vec4 u_right;  // these three make the ray through a point of the screen;
    vec4 u_up;     // their last numbers are 0, whether there is a portrait,
    vec4 u_ahead;  // and the shadows' softness
    vec4 u_clear;  // where the fog is thinnest, and its density
    vec4 u_haze;   // the fog's colour, and how much of the sky it covers
    Pose u_poses[7];
};

const int PICNIC = 0, CHEESE = 1, FIRST_CAT = 3;
const float TAU = 6.2831853;
const vec3 SUN = normalize(vec3(-0.52, 1.0, 0.34));

vec2 turned(vec2 pair, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * pair;
}

// The sun's map never moves, so shadows cannot shimmer. It is sheared to lie on the floor, where the edges
// of the walls then run along its rows and columns.
vec3 on_shadow_map(vec3 point) {
    vec2 on_floor = point.xz - SUN.xz / SUN.y * point.y;
    return vec3((on_floor + vec2(2.0, 3.0)) / vec2(48.0, 36.0), 0.9 - point.y / 6.0);
}
