extern number threshold = 0.6;
extern number radius = 8.0;
extern number strength = 1.0;

// What is brighter than the threshold is blurred, as in blur.glsl, and added.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 reach = radius / vec2(textureSize(tex, 0));
    vec2 direction = vec2(1.0, 0.0);
    vec3 glow = vec3(0.0);
    for (number share = 0.5 / 24.0; share < 1.0; share += 1.0 / 24.0) {
        vec3 near = ghFetch(tex.ghUnit, uv + direction * reach * sqrt(1.0 - sqrt(1.0 - share))).rgb;
        glow += near * max(max(near.r, max(near.g, near.b)) - threshold, 0.0);
        direction = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888) * direction;
    }
    vec4 own = ghFetch(tex.ghUnit, uv);
    vec3 lit = min(own.rgb + glow * (strength / (24.0 * max(1.0 - threshold, 0.01))), 1.0);
    return ghStraight(vec4(lit, max(own.a, max(lit.r, max(lit.g, lit.b))))) * color;
}
