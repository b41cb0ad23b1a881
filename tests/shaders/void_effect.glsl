// The other form of `effect`, and LÖVE's own variables and functions. Each SHOW is a stripe.
#define SHOW(value) if (int(love_PixelCoord.x) / 6 == count++) shown = vec3(value);
uniform Image MainTex;

vec4 read(Image texture, vec2 at) { return texture2D(texture, at); }

void effect() {
    int count = 0;
    vec4 own = read(MainTex, VaryingTexCoord.xy) * VaryingColor;
    vec3 shown = own.rgb, dark = own.rgb * VaryingTexCoord.y;
    SHOW(gammaToLinear(dark)) SHOW(linearToGamma(own)) SHOW(gammaToLinearPrecise(dark)) SHOW(linearToGammaPrecise(dark.g))
    SHOW(gammaCorrectColor(own)) SHOW(unGammaCorrectColorFast(dark)) SHOW(Texel(MainTex, VaryingTexCoord.ts, 0.0))
    SHOW(vec3(gl_FragCoord.xy / love_ScreenSize.xy, gl_FragCoord.w))
    love_PixelColor = vec4(shown, 1.0);
    if (count > 0) return;
    love_PixelColor.r = 0.0;
}
