// Globals, constants and uniforms with every kind of first value. Each SHOW is a stripe.
#define SHOW(value) if (int(screen.x) / 2 == count++) shown = vec3(value);
extern float amount = 0.75;
extern number a = 0.1, b = 2;
uniform highp vec3 ink = normalize(vec3(1, 2, 3)) * 0.5;
extern vec2 turned = mat2(0.0, 1.0, -1.0, 0.0) * vec2(0.2, -0.7);
extern float picked = 2 > 1 ? smoothstep(0.0, 1.0, 0.3) : 0.0;
extern float weights[3] = float[3](0.2, 0.4, 0.6);
extern float unsized[] = float[](0.9, 0.3);
extern bool flag = !false;
extern mat2 turn = mat2(0.5);
extern ivec2 cells = ivec2(3.9, -2);
struct Light { mediump vec2 at; mat2 shape; float power[2]; };
extern Light light = Light(vec2(0.25), mat2(0.1, 0.2, 0.3, 0.4), float[](0.5, 0.6));
varying vec2 unused;

const float PI = acos(-1.0), TAU = 2 * PI;
const int N = 2 + 1, M = N > 2 ? N * 2 : 1;
const vec3 MIXED = mix(vec3(0.1), vec3(0.9, 0.5, 0.3), 0.4).zyx;
const mat3 IDENTITY = mat3(0.5) * mat3(2.0);
const vec2 STEPS[] = vec2[](vec2(0.1, 0.2), vec2(0.3, 0.4), vec2(0.5));
const float SECOND = STEPS[1].y, FLOORED = fract(-0.3), FAR = distance(MIXED, vec3(0.0));
const bool IS_WIDE = all(lessThan(vec2(N), vec2(M))) && N != M;
const float ENDLESS = 1.0 / 0.0;
float sized[int(max(2.0, 3.0)) + STEPS.length()], plain = 0.35;
float byUse[];

float half_of(float x);
float level = amount > 0.5 ? 1.0 : 0.25;
float chained = level * amount, later = half_of(chained) /* ; */ + a;
vec2 texel = 1.0 / love_ScreenSize.xy;
vec3 pair[2] = vec3[](ink, ink.bgr);
bool both = flag && amount < b;
Light copy = light;
struct { float x; } unnamed;
struct Outer { Light inner; int id; } outer = Outer(light, 4);
int counter;

float half_of(float x) { return x / 2; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    int count = 0;
    vec3 shown = vec3(uv, 0.0);
    unnamed.x = 0.45;
    byUse[2] = 0.65;
    counter = 3;
    const float local = sqrt(0.5);
    SHOW(level) SHOW(chained) SHOW(later) SHOW(texel.y * 20.0) SHOW(pair[1]) SHOW(both) SHOW(b / 4.0) SHOW(ink)
    SHOW(vec3(turned, picked)) SHOW(weights[int(uv.y * 3.0)]) SHOW(unsized[1]) SHOW(turn[1][1])
    SHOW(vec3(cells, 1) * 0.2 + 0.4) SHOW(copy.shape[1].x) SHOW(outer.inner.power[1]) SHOW(outer.id * 0.1)
    SHOW(TAU / 10.0) SHOW(M * 0.1) SHOW(MIXED) SHOW(IDENTITY * ink) SHOW(STEPS[int(uv.y * 3.0)].xyx)
    SHOW(vec3(SECOND, FLOORED, FAR)) SHOW(IS_WIDE) SHOW(min(ENDLESS, 0.4)) SHOW(sized.length() * 0.1) SHOW(plain)
    SHOW(unnamed.x) SHOW(byUse[2]) SHOW(counter * 0.2) SHOW(local)
    return vec4(shown, 1);
}
