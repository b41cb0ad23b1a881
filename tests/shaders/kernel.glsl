uniform vec2 texel = vec2(1.0 / 96.0, 1.0 / 64.0);

vec4 effect(vec4 color, sampler2D tex, vec2 uv, vec2 screen) {
    mat3 weights = mat3(0, -1, 0, -1, 5, -1, 0, -1, 0);
    vec3 sum = vec3(0);
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; x++) {
            vec3 sample = texture2D(tex, uv + vec2(x, y) * texel).rgb;
            sum += sample * weights[x + 1][y + 1];
        }
    return vec4(sum, 1);
}
