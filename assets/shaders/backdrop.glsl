// The night sky, with the camera's picture over it. See art/backdrop.py.
// a_form.zw is whether the sky drifts and how widely the picture's edge is feathered, a_fill the sky's lower colour and the
// picture's opacity, a_rim the sky's upper colour and the picture's brightness, and a_detail the picture's corners.

vec2 in_picture(vec2 share) {
    return mix(a_detail.xy, a_detail.zw, share);
}

// How much of the picture, and how much of the sky, shows at this share of the screen's sides.
vec2 weights(vec2 share) {
    // The picture fades out only where a tall screen has had to show less than a screenful of it.
    float within = a_form.w > 0.0 ? clamp((0.5 - abs(in_picture(share).y - 0.5)) / a_form.w, 0.0, 1.0) : 1.0;
    // Shadows take the sky's colour, so that any room looks like part of the game.
    float picture = a_fill.a * a_rim.a * within;
    vec2 across = share * 2.0 - 1.0;
    return vec2(picture, 1.0 - picture) * (1.0 - 0.19 * dot(across, across));
}
