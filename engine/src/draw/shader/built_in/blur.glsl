extern number radius = 4.0;

// The samples lie on a sunflower's spiral, which covers a disc evenly. Each counts by its alpha, so that what is
// transparent does not darken an edge.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 reach = radius / vec2(textureSize(tex, 0));
    vec2 direction = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (number share = 0.5 / 24.0; share < 1.0; share += 1.0 / 24.0) {
        // More of them fall near the middle, as in a Gaussian blur.
        sum += ghFetch(tex.ghUnit, uv + direction * reach * sqrt(1.0 - sqrt(1.0 - share)));
        direction = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888) * direction;
    }
    return ghStraight(sum / 24.0) * color;
}
