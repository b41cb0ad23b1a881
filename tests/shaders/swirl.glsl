#define PI 3.14159265
#define TURN(a) mat2(cos(a), sin(a), -sin(a), cos(a))

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 away = uv - .5;
    float angle = PI * (1. - smoothstep(0., .5, length(away)));
    return Texel(tex, TURN(angle) * away + .5) * (0.75 + 0.25 * cos(atan(away.y, away.x) * 4.));
}
