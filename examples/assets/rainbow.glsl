// Bands of colour that slide along. Change a number and save, and the running game shows it.
extern number time;
extern number width = 90.0;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    number turns = (screen.x + screen.y) / width - time * 0.5;
    vec3 band = 0.6 + 0.4 * cos(6.2831853 * (turns + vec3(0.0, 0.33, 0.67)));
    return Texel(tex, uv) * color * vec4(band, 1.0);
}
