#version 300 es
precision highp float;

in vec2 v_cloth;
in vec2 v_lightmap;
in vec4 v_fog;
uniform sampler2D u_stripe, u_lightmap;  // see view/tablecloth.py
out vec4 o_colour;

void main() {
    // Warp and weft are read apart, so each picks its own mipmap and stays sharp at a grazing angle.
    vec3 cloth = texture(u_stripe, v_cloth.xx).rgb + texture(u_stripe, v_cloth.yy).rgb;
    vec4 light = texture(u_lightmap, v_lightmap) * v_fog.a;
    // Alpha is the sunlight that an animal's shadow can take away.
    o_colour = vec4(cloth * light.rgb + v_fog.rgb, light.a);
}
