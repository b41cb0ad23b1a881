#define PIXEL 1
#define __VERSION__ 330
#define __FILE__ 0
#define GL_core_profile 1
#define LOVE_HIGHP_OR_MEDIUMP highp
#define number float
#define extern uniform
#define sampler2D Image
#define gammaToLinear gammaToLinearFast
#define linearToGamma linearToGammaFast
#define gammaCorrectColor
#define gammaCorrectColorFast
#define gammaCorrectColorPrecise
#define unGammaCorrectColor
#define unGammaCorrectColorFast
#define unGammaCorrectColorPrecise
#define gl_FragCoord vec4(love_PixelCoord, 0.5, 1.0)
#define love_PixelColor love_Canvases[0]

// `Texel` divides a colour by its alpha, or by `ghLeastAlpha` if that is more: 1 unless it is premultiplied.
struct Image { int ghUnit; vec2 ghSize; float ghLeastAlpha; };

// In the order of `Surroundings::words`.
uniform Image MainTex;
uniform vec4 love_ScreenSize;
uniform vec4 ghFlash;

// What each back end gives and takes, premultiplied.
vec4 ghTint, ghColor;
vec2 ghPlace, ghScreen;
// What the pixel's loops have cost so far.
int ghWork = 0;

const int gl_MaxDrawBuffers = 8, love_MaxCanvases = gl_MaxDrawBuffers;
const bool gl_FrontFacing = true;
const vec2 gl_PointCoord = vec2(0.0);
float gl_FragDepth;
vec2 love_PixelCoord;
vec4 VaryingTexCoord, VaryingColor, love_Canvases[love_MaxCanvases];

// Each back end has its own body for this, which gives the texture's colour as it is stored.
vec4 ghFetch(int unit, vec2 uv) { return vec4(0.0); }

vec4 ghStraight(vec4 color) { return vec4(color.rgb * (1.0 / max(color.a, 0.000001)), color.a); }

vec4 Texel(Image image, vec2 uv) {
    vec4 color = ghFetch(image.ghUnit, uv);
    return vec4(color.rgb * (1.0 / max(color.a, image.ghLeastAlpha)), color.a);
}

// An image has no mipmaps, so a bias, a level or a gradient changes nothing.
vec4 Texel(Image image, vec2 uv, float bias) { return Texel(image, uv); }
vec4 texture(Image image, vec2 uv) { return Texel(image, uv); }
vec4 texture(Image image, vec2 uv, float bias) { return Texel(image, uv); }
vec4 texture2D(Image image, vec2 uv) { return Texel(image, uv); }
vec4 texture2D(Image image, vec2 uv, float bias) { return Texel(image, uv); }
vec4 textureLod(Image image, vec2 uv, float level) { return Texel(image, uv); }
vec4 textureGrad(Image image, vec2 uv, vec2 across, vec2 down) { return Texel(image, uv); }
vec4 textureOffset(Image image, vec2 uv, ivec2 by) { return Texel(image, uv + vec2(by) / image.ghSize); }
vec4 textureOffset(Image image, vec2 uv, ivec2 by, float bias) { return textureOffset(image, uv, by); }
vec4 textureLodOffset(Image image, vec2 uv, float level, ivec2 by) { return textureOffset(image, uv, by); }
vec4 textureGradOffset(Image image, vec2 uv, vec2 across, vec2 down, ivec2 by) { return textureOffset(image, uv, by); }
vec4 texelFetch(Image image, ivec2 at, int level) { return Texel(image, (vec2(at) + 0.5) / image.ghSize); }
vec4 texelFetchOffset(Image image, ivec2 at, int level, ivec2 by) { return texelFetch(image, at + by, level); }
ivec2 textureSize(Image image, int level) { return ivec2(image.ghSize); }

#define GH_PROJECTED(T, w) \
    vec4 textureProj(Image image, T p) { return Texel(image, p.xy / p.w); } \
    vec4 textureProj(Image image, T p, float bias) { return textureProj(image, p); } \
    vec4 textureProjLod(Image image, T p, float level) { return textureProj(image, p); } \
    vec4 textureProjGrad(Image image, T p, vec2 across, vec2 down) { return textureProj(image, p); } \
    vec4 textureProjOffset(Image image, T p, ivec2 by) { return textureOffset(image, p.xy / p.w, by); } \
    vec4 textureProjOffset(Image image, T p, ivec2 by, float bias) { return textureProjOffset(image, p, by); } \
    vec4 textureProjLodOffset(Image image, T p, float level, ivec2 by) { return textureProjOffset(image, p, by); } \
    vec4 textureProjGradOffset(Image image, T p, vec2 across, vec2 down, ivec2 by) { return textureProjOffset(image, p, by); }
GH_PROJECTED(vec3, z)
GH_PROJECTED(vec4, w)

#define GH_GAMMA(T) \
    T gammaToLinearPrecise(T c) { return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, T(2.4)), step(0.04045, c)); } \
    T linearToGammaPrecise(T c) { return mix(c * 12.92, 1.055 * pow(max(c, 0.0), T(1.0 / 2.4)) - 0.055, step(0.0031308, c)); } \
    T gammaToLinearFast(T c) { return c * (c * (c * 0.305306011 + 0.682171111) + 0.012522878); } \
    T linearToGammaFast(T c) { return max(1.055 * pow(max(c, 0.0), T(1.0 / 2.4)) - 0.055, 0.0); }
GH_GAMMA(float)
GH_GAMMA(vec3)
vec4 gammaToLinearPrecise(vec4 c) { return vec4(gammaToLinearPrecise(c.rgb), c.a); }
vec4 linearToGammaPrecise(vec4 c) { return vec4(linearToGammaPrecise(c.rgb), c.a); }
vec4 gammaToLinearFast(vec4 c) { return vec4(gammaToLinearFast(c.rgb), c.a); }
vec4 linearToGammaFast(vec4 c) { return vec4(linearToGammaFast(c.rgb), c.a); }

// The built-in functions that naga has in no form, or only for vectors.
#define GH_MODF(T) T modf(T x, out T whole) { whole = trunc(x); return x - whole; }
GH_MODF(float) GH_MODF(vec2) GH_MODF(vec3) GH_MODF(vec4)
float dot(float a, float b) { return a * b; }
float normalize(float x) { return sign(x); }
float reflect(float ray, float normal) { return ray - 2.0 * ray * normal * normal; }
float refract(float ray, float normal, float ratio) { return refract(vec2(ray, 0.0), vec2(normal, 0.0), ratio).x; }
float faceforward(float normal, float ray, float side) { return ray * side < 0.0 ? normal : -normal; }

// These two are defined once the shader has been read.
void ghGlobals();
void ghEffect();

void ghRun() {
    love_PixelCoord = ghScreen;
    VaryingTexCoord = vec4(ghPlace, 0.0, 1.0);
    VaryingColor = ghStraight(ghTint);
    ghGlobals();
    ghEffect();
    vec4 result = clamp(love_PixelColor, 0.0, 1.0);
    ghColor = vec4((result.rgb * (1.0 - ghFlash.a) + ghFlash.rgb) * result.a, result.a);
}
