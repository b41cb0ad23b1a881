
layout(location = 0) in vec4 ghTint;
layout(location = 1) in vec2 ghPlace;
layout(location = 2) in vec2 ghScreen;
layout(location = 0) out vec4 ghColor;

// What the pixel's loops have cost so far.
int ghWork = 0;

void main() {
    love_PixelCoord = ghScreen;
    VaryingTexCoord = vec4(ghPlace, 0.0, 1.0);
    VaryingColor = ghStraight(ghTint);
    /* globals */
    vec4 ghResult = clamp(effect(VaryingColor, MainTex, ghPlace, ghScreen), 0.0, 1.0);
    ghColor = vec4((ghResult.rgb * (1.0 - ghFlash.a) + ghFlash.rgb) * ghResult.a, ghResult.a);
}
