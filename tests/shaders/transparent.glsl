// The colours of transparent pixels, whole and filtered, as a noise image needs.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    return vec4(Texel(tex, uv.y < 0.5 ? uv : uv * 0.31).rgb, 1.0);
}
