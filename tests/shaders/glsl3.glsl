#pragma language glsl3
const float LEVELS[4] = float[](0.0, 0.5, 0.75, 0.25);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    ivec2 cell = ivec2(screen);
    vec4 pixel = texelFetch(tex, ivec2(textureSize(tex, 0).x - 1 - cell.x, cell.y), 0);
    switch (cell.x / 32) {
        case 0: pixel.r = LEVELS[(cell.x & 1) + 2 * (cell.y % 2)]; break;
        case 1: pixel.g = float((cell.x ^ cell.y) << 2) / 255.0; break;
        default: pixel.b = fwidth(uv.x * uv.x) * 40.0;
    }
    return vec4(pixel.rgb, 1.0);
}
