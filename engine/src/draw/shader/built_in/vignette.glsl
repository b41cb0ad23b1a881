extern number strength = 0.7;
extern number radius = 0.4;
extern vec4 color = vec4(0.0, 0.0, 0.0, 1.0);

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 screen) {
    vec4 pixel = Texel(tex, uv) * tint;
    // 0 in the middle of the screen, and 1 in its corners.
    number away = length(screen / love_ScreenSize.xy - 0.5) * 1.41421356;
    return vec4(mix(pixel.rgb, color.rgb, smoothstep(min(radius, 0.999), 1.0, away) * strength * color.a), pixel.a);
}
