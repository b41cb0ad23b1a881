#pragma language glsl3
// The preprocessor. Each SHOW is a stripe. Comments may hold anything: "é" it's $ @
#pragma optimize(on)
precision mediump float;
#define SHOW(value) if (int(screen.x) / 4 == count++) shown = vec3(value);
#define QUALITY 2
#define QUALITY 2
#define SQUARE(x) ((x) * (x))
#define TWICE(f, x) f(f(x))
#define GLUE(a, b) a ## b
#define NOTHING() 0.3
#define SPACED (0.2)
#define EMPTY
#define ZERO 0
#define LATE SQUARE
  #  define COMMENTED 0.1 /* this goes
  on */ + 0.5 // and ends
#
#if QUALITY > 2
const float GRADE = 0.9;
#elif QUALITY * 2 == 4 && defined(PIXEL) && !defined VERTEX && (__VERSION__ >= 300 || 0x10 >> 5)
const float GRADE = 0.6;
#  ifdef GL_ES
#    error not on a desktop
#  else
const float NESTED = 0.7;
#  endif
#else
const float GRADE = 0.3;
#endif
#if NEVER_DEFINED
this isn't code
#endif
#undef QUALITY
#ifndef QUALITY
#define QUALITY 0.8
#endif
#line 100

#ifdef VERTEX
vec4 position(mat4 transform, vec4 vertex) { return transform * vertex; }
#endif

#ifdef PIXEL
LOVE_HIGHP_OR_MEDIUMP vec4 effect(lowp vec4 color, Image tex, highp vec2 uv, mediump vec2 screen) {
    int count = 0;
    vec3 shown = vec3(uv, 0.0);
    float gain = 0.2, value1 = 0.55;
#define gain (gain + 0.1)
    SHOW(GRADE) SHOW(NESTED) SHOW(QUALITY) SHOW(TWICE(SQUARE, 0.5 + 0.4)) SHOW(GLUE(value, 1)) SHOW(NOTHING())
    SHOW(SPACED EMPTY) SHOW(LATE(uv.y)) SHOW(COMMENTED) SHOW(gain) SHOW(SQUARE(max(uv.y,
        0.5)))
    SHOW(vec3(.5, 1.e-1, 2.5E-1f)) SHOW(vec3(0x1F, 017, 9u) / 40.) SHOW(0xFFFFFFFFu == uint(-1))
    SHOW(ZERO > 0 ? count / ZERO : 1)
    return vec4(shown, 1.0);
}
#endif
