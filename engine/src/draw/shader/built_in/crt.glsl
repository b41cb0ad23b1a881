extern number curve = 0.06;
extern number scanlines = 0.25;
extern number spacing = 3.0;
extern number fringe = 0.6;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 centred = uv * 2.0 - 1.0;
    centred *= 1.0 + curve * centred.yx * centred.yx;
    vec2 bent = centred * 0.5 + 0.5;

    vec2 shift = vec2(fringe / love_ScreenSize.x, 0.0);
    vec4 middle = Texel(tex, bent);
    vec3 picture = vec3(Texel(tex, bent + shift).r, middle.g, Texel(tex, bent - shift).b);

    number gap = 0.5 + 0.5 * cos(screen.y * (6.2831853 / spacing));
    vec2 inside = clamp((1.0 - abs(centred)) * love_ScreenSize.xy * 0.25, 0.0, 1.0);
    number glass = 1.0 - 0.12 * dot(centred, centred);
    return vec4(picture * ((1.0 + scanlines * (0.3 - gap)) * glass * inside.x * inside.y), middle.a) * color;
}
