// Moves `point` and `normal` with their actor. The joints are those of view/model.py.
const int LEG = 1, ARM = 2, TAIL = 3, DUST = 4, STAR = 5, HEAD = 6, EAR = 7, EYE = 8;

layout(location = 0) in vec3 a_point;
layout(location = 3) in vec4 a_hinge;  // pivot and joint
layout(location = 4) in vec4 a_tags;   // actor, whether it wears its player's colour, and two marks

vec3 point, normal = vec3(0.0);

// Roll to the right, then pitch the front up, then yaw to the right.
void turn(vec3 pivot, float roll, float pitch, float yaw) {
    point -= pivot;
    point.yz = turned(point.yz, roll);
    normal.yz = turned(normal.yz, roll);
    point.xy = turned(point.xy, pitch);
    normal.xy = turned(normal.xy, pitch);
    point.xz = turned(point.xz, yaw);
    normal.xz = turned(normal.xz, yaw);
    point += pivot;
}

void pose_actor() {
    point = a_point;
    Pose pose = u_poses[int(a_tags.x)];
    int joint = int(a_hinge.w);
    vec3 pivot = a_hinge.xyz;
    float stride = pose.gait.x, running = pose.gait.y, side = sign(pivot.z);
    float swing = sin(stride) * running * side;
    vec3 bend = vec3(0.0);
    if (joint == LEG) bend.y = swing * sign(pivot.x) * 0.85;
    if (joint == ARM) bend = vec3(-side * pose.mood.x * 1.9, -swing * 1.1, 0.0);
    if (joint == EAR) bend = vec3(side * (0.1 * cos(stride * 2.0) * running + 0.6 * pose.mood.z), 0.25 * running, 0.0);
    if (joint == TAIL) {
        float along = distance(point, pivot);
        bend = vec3(0.5 * sin(pose.mood.y - along * 2.5), 0.3 * running, 0.5 * sin(pose.mood.y - along * 3.0)) * along;
    }
    if (joint == EYE) point.y = mix(pivot.y, point.y, max(pose.head.w, 0.14));
    turn(pivot, bend.x, bend.y, bend.z);
    if (joint >= HEAD) turn(pose.neck.xyz, pose.head.y, -pose.head.z, pose.head.x);

    if (joint == DUST) {
        float age = fract(stride / TAU * 0.5 + pivot.x);
        point = point * pose.mood.w * sin(sqrt(age) * TAU / 2.0) + vec3(-0.3 - age * 1.3, 0.08 + age * 0.2, pivot.z * (1.0 + age));
    } else if (joint == STAR) {
        point = point * pose.mood.z + vec3(0.5, 1.4, 0.0);
        turn(vec3(0.0), 0.0, 0.0, pivot.x * TAU + u_eye.w * 3.0);
    } else {
        point *= vec2(1.0 + pose.gait.w * 0.6, 1.0 - pose.gait.w).xyx;
        turn(vec3(0.0, 0.25, 0.0), sin(stride) * running * 0.07, -pose.gait.z, 0.0);
    }
    point.xz = turned(point.xz, pose.place.w);
    normal.xz = turned(normal.xz, pose.place.w);
    point = point * pose.neck.w + pose.place.xyz;
}
