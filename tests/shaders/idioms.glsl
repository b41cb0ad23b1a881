#pragma language glsl3
// What shaders from around the web tend to hold. Each SHOW is a stripe.
#define SHOW(value) if (int(screen.x) / 4 == count++) shown = vec3(value);
#define ROTATION(a) mat2(cos(a), -sin(a), sin(a), cos(a))
struct Ray { vec3 from, along; };
struct Hit { float far; int id; bool is_lit; };
const Hit MISS = Hit(1e9, -1, false), HITS[2] = Hit[](Hit(0.2, 1, true), MISS);
const mat4 BAYER = mat4(0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5) / 16.0;
const int LEAST = -2147483647 - 1;
const bvec2 FLAGS = bvec2(1, 0.0);
extern uvec2 seed = uvec2(7u, 9u);
extern bvec2 axes = bvec2(true, false);
extern mat3x2 wide = mat3x2(0.1, 0.2, 0.3, 0.4, 0.5, 0.6);
extern Hit known[2] = HITS;
vec3 glow = vec3(0);
float table[3];

Hit nearer(Hit a, Hit b) { return a.far < b.far ? a : b; }
void turn(inout vec2 p, float a) { p *= ROTATION(a); }
void fill(out float into[3], inout Hit hit) { for (int i = 0; i < 3; i++) into[i] = 0.3 * i; hit.id++; }
float ball(vec3 p) { glow += 0.01; turn(p.xz, 0.3); return length(p) - 1.; }
float mod289(float x) { return x - floor(x * (1.0 / 289.0)) * 289.0; }
vec3 mod289(vec3 x) { return x - floor(x * (1.0 / 289.0)) * 289.0; }
uint hash(uint x) { x ^= x >> 16; x *= 0x7feb352dU; x ^= x >> 15u; x <<= 1; return x; }
float main_(float input_, float output_) { return input_ * output_; }

Hit march(Ray ray) {
    float far = 0.;
    for (int i = 0; i < 24; ++i) {
        float step = ball(ray.from + ray.along * far);
        if (step < .01) return Hit(far, i, true);
        else if ((far += step) > 9.) break;
    }
    return MISS;
}

vec4 effect(vec4 color, Image texture_, vec2 uv, vec2 screen) {
    int count = 0, row = int(screen.y) / 8;
    vec3 shown = vec3(uv, 0.0);
    Hit hit = march(Ray(vec3(0, 0, -3), normalize(vec3(0, uv.y - 0.5, 1))));
    SHOW(vec3(hit.is_lit, hit.id / 24., min(hit.far, 4.) / 4.)) SHOW(glow) SHOW(nearer(HITS[row & 1], hit).id * 0.1)
    fill(table, hit);
    SHOW(table[row % 3]) SHOW(hit == MISS) SHOW(BAYER[int(screen.x) % 4][row % 4]) SHOW(known[row % 2].is_lit)
    SHOW(float(hash(uint(row) + seed.y) >> 24) / 255.) SHOW(vec3(FLAGS, axes[row & 1])) SHOW(wide[row % 3].xyx)
    SHOW(LEAST < row) SHOW(mod289(vec3(300 + row)) / 20.) SHOW(main_(uv.y, .5))
    SHOW(vec3(0.2, 0.5, 0.9)[row % 3]) SHOW(float[](0.1, 0.7)[row & 1]) SHOW((uv.yx * 2.).x) SHOW(int(uv.y > .5) + -uv.y)
    vec4 p = mix(vec4(uv.yy, -1., 2. / 3.), vec4(.3), step(uv.y, .5));
    SHOW(abs(fract(p.xxx + vec3(1, 2. / 3., 1. / 3.)) * 6. - 3.) - 1.)
    switch (row) { default: uv.y *= 0.5; }
    SHOW(uv.y)
    for (int i = 0; i < 3; i++) switch (i) { case 0: default: if (row > 3) continue; uv.y += 0.1; }
    SHOW(uv.y)
    return shown.x > 2. ? color : vec4(shown, 1);
}
