// How a stamp lies in this frame: as it was placed, or as far as its life has got. See stamps.py.
struct Placing {
    vec2 at;
    float scale;
    float opacity;
    vec2 spread;   // moves the shapes apart
    float spin;
    float turn;
};

const float SPARK_DRAG = 4.0;
// The clock and a birth are rounded apart, so what is born in this very frame can seem early.
const float ROUNDING_S = 1e-3;

// The curves of art/easing.py.
float settle(float share) {
    float left = 1.0 - clamp(share, 0.0, 1.0);
    return 1.0 - left * left * left;
}

float pop(float share) {
    float left = clamp(share, 0.0, 1.0) - 1.0;
    return 1.0 + left * left * (2.9 * left + 1.9);
}

Placing placed(vec4 where, vec4 how, float clock_s) {
    int life = int(how.w);
    if (life == 0) return Placing(where.xy, where.z + 1.0, 1.0 - where.w, 1.0 + vec2(how.x, -how.x), how.y, how.z);

    Placing it = Placing(where.xy, where.z, 1.0, vec2(1.0), 0.0, 0.0);
    float age_s = mod(clock_s - how.x + CLOCK_PERIOD_S / 2.0, CLOCK_PERIOD_S) - CLOCK_PERIOD_S / 2.0;
    float gone = age_s / how.z, travel = where.w;
    bool grows = life == POP_IN || life == EASE_IN;
    if (life == THROB) {
        it.scale *= 1.16 - 0.16 * settle(gone);
    } else if (grows ? gone <= 0.0 : age_s < -ROUNDING_S || gone >= 1.0) {
        it.opacity = 0.0;
    } else if (grows) {
        it.scale *= life == POP_IN ? pop(gone) : settle(gone);
    } else if (life == PUFF) {
        it.scale *= 1.0 - 0.88 * gone;
        it.opacity = (1.0 - gone) * smoothstep(0.125, 0.375, gone);
    } else if (life == BURST) {
        float shrunk = 1.02 - gone * gone * gone;
        it.at.y += travel * gone * gone;
        it.scale *= shrunk;
        it.spread = vec2(1.0 - exp(-SPARK_DRAG * age_s)) / shrunk;
        it.spin = how.y * age_s;
    } else {
        it.opacity = min(1.0, (1.0 - gone) * 4.0);
        if (life == DRIFT) {
            it.at.y += travel * settle(gone);
            it.scale *= pop(0.15 + gone * 4.0);
        }
    }
    return it;
}
