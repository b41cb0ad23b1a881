#version 450
#define PIXEL 1
#define number float
#define sampler2D Image
#define texture2D Texel
#define texture(image, uv) Texel(image, uv)
#define textureLod(image, uv, level) Texel(image, uv)
#define textureSize(image, level) ivec2((image).ghSize)
#define texelFetch(image, at, level) Texel(image, (vec2(at) + 0.5) / (image).ghSize)
#define gammaCorrectColor(color) (color)
#define unGammaCorrectColor(color) (color)
#define gl_FragCoord vec4(love_PixelCoord, 0.0, 1.0)

// naga reads Vulkan's GLSL, in which a uniform needs a binding, and these words are taken.
#define uniform layout(binding = 0) uniform
#define extern uniform
#define sample ghWord_sample
#define sampler ghWord_sampler
#define smooth ghWord_smooth
#define flat ghWord_flat
#define buffer ghWord_buffer
#define shared ghWord_shared
#define centroid ghWord_centroid
#define restrict ghWord_restrict

struct Image { int ghUnit; vec2 ghSize; };

// In the order of `Surroundings::words`.
uniform Image MainTex;
uniform vec4 love_ScreenSize;
uniform vec4 ghFlash;

vec2 love_PixelCoord;
vec4 VaryingTexCoord;
vec4 VaryingColor;

// Each back end has its own body for this, which gives a premultiplied colour.
vec4 ghFetch(int unit, vec2 uv) { return vec4(0.0); }

vec4 ghStraight(vec4 color) { return vec4(color.rgb * (1.0 / max(color.a, 0.000001)), color.a); }

vec4 Texel(Image image, vec2 uv) { return ghStraight(ghFetch(image.ghUnit, uv)); }
