vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 share = screen / love_ScreenSize.xy;
    if (mod(floor(screen.x / 8.0) + floor(screen.y / 8.0), 2.0) == 0.0 && share.x > 0.5) discard;
    return vec4(share, fract(love_PixelCoord.y / 16.0), 0.25 + 0.75 * share.y);
}
