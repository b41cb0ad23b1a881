extern number level;
extern vec2 centre;
extern vec4 ink;
extern bool is_on;
extern int count;
extern vec3 ramp[3];
extern mat2 turn;
extern Image other;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec3 result = Texel(other, turn * uv).rgb * level;
    for (int i = 0; i < count; i++) result += ramp[i] * uv.x;
    return is_on && distance(screen, centre) < 15.25 ? ink : vec4(result, 1.0);
}
