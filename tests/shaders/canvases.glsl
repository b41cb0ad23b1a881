// With one canvas, only the first of `love_Canvases` is seen.
void effect() {
    love_Canvases[0] = vec4(VaryingTexCoord.xy, 0.5, 1.0);
    love_Canvases[1] = vec4(1.0);
}
