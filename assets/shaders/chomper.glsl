// What chomper.vert hands to chomper.frag, in a space where the body has radius 1.
// LIVE has a face from the camera in place of drawn eyes, and WEDGE has jaws in place of a mouth seen from the front.
PASSED vec2 v_point;
PASSED vec3 v_body;         // its colour
flat PASSED vec3 v_rim;
flat PASSED vec2 v_look;    // pixels to the radius, and opacity
#ifdef LIVE
PASSED vec2 v_at;
flat PASSED vec4 v_grading;  // two weights that lift shadows, then those of the face's colours and of its grey
flat PASSED vec3 v_tint;
#else
PASSED vec2 v_eyes;         // from the point between them
flat PASSED vec4 v_eye;     // from there to the right one, and from its centre to its pupil
flat PASSED vec2 v_lids;    // how much a blink flattens it, and the square of the white's radius
#endif
#ifdef WEDGE
PASSED vec2 v_heading;      // ahead of the jaws' hinge, and to its side
flat PASSED vec3 v_jaw;     // the way that one points, and the radius of a throat between them
#elif !defined(LIVE)
flat PASSED vec2 v_mouth;   // the smile, and half the gape
#endif
