// What every shader of the maze starts with. view/world.py and view/poses.py fill the block.
precision highp float;

struct Pose {
    vec4 place;   // position, and the way it faces
    vec4 gait;    // the phase of its stride, how hard it runs, its lean, and its squash
    vec4 head;    // turn, tilt and nod, and how open the eyes are
    vec4 mood;    // how far the arms are raised, the phase of the tail, how dizzy it is, and how much dust it raises
    vec4 neck;    // where the head turns, and the size of the whole
    vec4 colour;  // of its player, and how high the walls' shadow reaches there
};

layout(std140) uniform Frame {
    mat4 u_to_clip;
    vec4 u_eye;    // and the time, which reduced motion holds still
    vec4 u_clear;  // where the fog is thinnest, and its density
    vec4 u_haze;   // the fog's colour, and how much of the sky it covers
    vec4 u_mapped; // the corner and size of the floor that the lightmap covers
    vec4 u_shade;  // of the level's look
    vec4 u_dusk;
    Pose u_poses[6];
};

const int CHEESE = 0, FIRST_CAT = 2;
const float TAU = 6.2831853;

vec2 turned(vec2 pair, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * pair;
}
